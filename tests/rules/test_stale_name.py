import pytest

from memlint.references.names.definitions import definition_in, is_source
from tests.fake_secrets import letters

WARNED, HINTED = ["AGENTS.md:1 stale-name"], ["AGENTS.md:1 stale-name (hint)"]
PRICE = "def compute_total(order):\n    return order.net\n"


def after_change(repo, text, before, after, *, commit=False):
    repo.commit({"AGENTS.md": text + "\n", **before})
    repo.write(after)
    repo.commit() if commit else repo.git("add", "-A")
    return repo.check("--hints", only="stale-name")


@pytest.mark.parametrize(
    ("path", "kind", "name", "definition", "use"),
    [
        ("a.py", "function", "add_tax", "async def add_tax(a):", "    add_tax(a)"),
        ("a.py", "variable", "tax_router", "tax_router = Router()", "    tax_router = Router()"),
        ("a.py", "member", "tax_rate", "    tax_rate: int = 3", "        tax_rate=3,"),
        ("a.py", "environment variable", "TAX_RATE", 'a = os.getenv("TAX_RATE")', "# os.getenv('TAX_RATE')"),
        ("a.ts", "function", "addTax", "  const addTax = async (a) => {", "import { addTax } from 'tax'"),
        ("a.ts", "function", "addTax", "  async addTax(a: Order): Promise<void> {", "  addTax('a', () => {"),
        ("a.ts", "type", "TaxRate", "export type TaxRate = number", "  type TaxRate,"),
        ("a.ts", "member", "taxRate", "  taxRate?: number;", "  taxRate: 3,"),
        ("a.js", "constant", "TAX_RATE", "export const TAX_RATE = 3", "  TAX_RATE,"),
        ("a.js", "environment variable", "TAX_RATE", "f(process.env.TAX_RATE)", "f(TAX_RATE)"),
        ("a.go", "function", "AddTax", "func (o *Order) AddTax() int {", "\treturn o.AddTax()"),
        ("a.go", "member", "ErrNoTax", '\tErrNoTax = errors.New("no tax")', "\treturn ErrNoTax"),
        ("a.rs", "type", "TaxRate", "pub(crate) struct TaxRate {", "use tax::TaxRate;"),
        ("a.rs", "member", "NoTax", "    NoTax(String),", "    Error::NoTax(a) => 1,"),
        ("a.rb", "function", "add_tax", "  def self.add_tax(a)", "  add_tax a"),
        ("a.php", "function", "addTax", "    public function addTax($a)", "    $this->addTax($a);"),
        ("A.java", "function", "addTax", "    static List<Order> addTax(int a) {", "        return addTax(a);"),
        ("A.cs", "member", "TaxRate", "    public int TaxRate { get; set; }", "    var a = order.TaxRate;"),
        ("A.kt", "function", "addTax", "fun Order.addTax(): Int =", "  order.addTax()"),
        ("A.swift", "type", "TaxRate", "protocol TaxRate {", "let a: TaxRate"),
        ("a.c", "function", "add_tax", "static int *add_tax(int a)", "    a = add_tax(a);"),
        ("a.h", "constant", "TAX_RATE", "#define TAX_RATE 3", "#ifdef TAX_RATE"),
        ("a.dart", "function", "addTax", "  Future<void> addTax() async {", "  await addTax();"),
        ("a.sh", "function", "add_tax", "add_tax() {", "add_tax 3"),
        ("a.sql", "type", "tax_rates", "CREATE TABLE IF NOT EXISTS tax_rates (", "SELECT * FROM tax_rates"),
        (".env.example", "environment variable", "TAX_RATE", "# TAX_RATE=3", "A=$TAX_RATE"),
    ],
)
def test_a_definition_is_told_from_a_use(path, kind, name, definition, use):
    assert is_source(path)
    assert (definition_in(path, definition, name), definition_in(path, use, name)) == (kind, "")


@pytest.mark.parametrize("commit", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Totals come from `compute_total()`.",
        "Call `price.compute_total(order)` once.",
        "总额由 compute_total 计算。",
        "| `compute_total` | the sum |",
    ],
)
def test_a_removed_function_is_reported(repo, text, commit):
    assert after_change(repo, text, {"price.py": PRICE}, {"price.py": "RATE = 1\n"}, commit=commit) == WARNED


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Call `compute_total()`.", PRICE, {"total.py": PRICE}),
        ("Call `compute_total()`.", PRICE, {"jobs.yml": "run: compute_total\n"}),
        ("See `compute_total`.", PRICE, {"compute_total.py": "A = 1\n"}),
        ("Call `compute_total()`.", "from tax import compute_total\n", {}),
        ("Never call `compute_total()`.", PRICE, {}),
        ("`compute_total()` was removed.", PRICE, {}),
        ("Call `save(compute_total)`.", PRICE, {}),
        ("Call `compute_total()`.", PRICE, {"AGENTS.md": "Do call `compute_total()`.\n"}),
        ("Set `SHOP_TAX_RATE`.", "os.environ['SHOP_TAX_RATE']\n", {"a.py": "class Settings:\n    tax_rate: int\n"}),
        ("Pass `--dry-run`.", "p.add_argument('--dry-run')\n", {"a.py": "def main(dry_run: bool): ...\n"}),
        ("Pass `--no-verify`.", "run(['git', 'commit', '--no-verify'])\n", {}),
    ],
)
def test_what_still_holds_is_left_alone(repo, text, before, after):
    assert after_change(repo, text, {"price.py": before}, {"price.py": "RATE = 1\n", **after}) == []


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        ("Set `SHOP_TAX_RATE`.", "os.environ['SHOP_TAX_RATE']", WARNED),
        ("Set `OPENAI_API_KEY`.", "os.environ['OPENAI_API_KEY']", HINTED),
        ("Run `shop --dry-run`.", "p.add_argument('-n', '--dry-run')", WARNED),
        ("Run `shop --dry-run`.", "def main(dry_run: bool = typer.Option(False)): ...", WARNED),
        ("Run `npm publish --dry-run`.", "p.add_argument('--dry-run')", []),
        ("Send `/reset-cart`.", "@bot.command('reset-cart')", WARNED),
        ("Subclass `Scheduler`.", "class Scheduler: ...", WARNED),
        ("Use verbs, e.g. `compute_total`.", PRICE, HINTED),
    ],
)
def test_other_kinds_of_name(repo, text, code, expected):
    assert after_change(repo, text, {"a.py": code + "\n"}, {"a.py": "RATE = 1\n"}) == expected


def test_a_variable_that_gave_way_to_another_is_stale_although_its_field_stays(repo):
    code = "tax_rate = os.environ['%s']\n"
    assert after_change(repo, "Set `TAX_RATE`.", {"a.py": code % "TAX_RATE"}, {"a.py": code % "VAT"}) == WARNED


def test_a_comment_that_the_change_leaves_hides_nothing(repo):
    after = {"price.py": "# Replaces compute_total.\nRATE = 1\n"}
    assert after_change(repo, "Call `compute_total()`.", {"price.py": PRICE}, after) == WARNED


def test_a_block_of_code_counts_unless_it_defines_the_name_for_itself(repo):
    text = "```python\ncompute_total(order)\n```\n\n```python\ndef compute_total(cart): ...\n```"
    found = after_change(repo, text, {"price.py": PRICE}, {"price.py": None})
    assert found == ["AGENTS.md:2 stale-name", "AGENTS.md:6 stale-name (hint)"]


def test_in_a_linked_document_a_span_counts_and_a_sample_does_not(repo):
    before = {"price.py": PRICE, "docs/price.md": "Call `compute_total()`.\n\n```python\ncompute_total(a)\n```\n"}
    found = after_change(repo, "Read [this](docs/price.md).", before, {"price.py": None})
    assert found == ["docs/price.md:1 stale-name"]


def test_a_sure_rename_is_named_and_fixed(repo):
    after = {"price.py": PRICE.replace("compute_total", "order_sum")}
    after_change(repo, "Call `compute_total()`, as `compute_total` is exact.", {"price.py": PRICE}, after)
    assert {finding["help"] for finding in repo.findings(only="stale-")} == {"it is now `order_sum`, in `price.py`"}
    repo.run("--fix")
    assert repo.read("AGENTS.md") == "Call `order_sum()`, as `order_sum` is exact.\n"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("export_data", "def export_data(a):\n    write(a)\n", "def import_data(a):\n    read(a)\n"),
        ("MAX_SIZE", "MAX_SIZE = 3\n", "MIN_SIZE = 3\n"),
    ],
)
def test_a_look_alike_is_no_rename(repo, name, before, after):
    assert after_change(repo, f"Use `{name}`.", {"a.py": before}, {"a.py": after}) == WARNED
    assert repo.findings(only="stale-")[0]["help"] == "name what took its place, or remove the mention"


COMMAND = {".claude/commands/open-pr.md": "Push the branch, and open a pull request with a summary of its commits.\n"}
SKILL = {".claude/skills/logs/SKILL.md": "---\nname: logs\ndescription: Reads the logs.\n---\nRead the logs.\n"}
SUBAGENT = {".claude/agents/test-runner.md": "---\nname: test-runner\ndescription: Runs tests.\n---\nRun them.\n"}


@pytest.mark.parametrize(
    ("text", "files", "left", "expected"),
    [
        ("Run `/open-pr main`.", COMMAND, {}, WARNED),
        ("Use the `logs` skill.", SKILL, {}, WARNED),
        ("Run `/logs`.", SKILL, {}, WARNED),
        ("Hand it to the `test-runner` agent.", SUBAGENT, {}, WARNED),
        ("Look in `logs`.", SKILL, {}, []),
        ("Run `/open-pr`.", COMMAND, {".claude/skills/open-pr/SKILL.md": "Open it.\n"}, []),
        ("Use the `logs` skill.", SKILL, {".gitignore": ".claude/skills/\n"}, []),
        ("Run `/review`.", {".claude/commands/review.md": "Review.\n"}, {}, []),
        ("Run `/open-pr`.", {"docs/commands/open-pr.md": "# Opening\n"}, {}, []),
    ],
)
def test_deleted_commands_skills_and_subagents(repo, text, files, left, expected):
    assert after_change(repo, text, files, dict.fromkeys(files) | left) == expected


def test_a_renamed_command_is_fixed(repo):
    repo.commit({"AGENTS.md": "Run `/open-pr`.\n", **COMMAND})
    repo.git("mv", ".claude/commands/open-pr.md", ".claude/commands/ship.md")
    repo.run("--fix")
    assert repo.read("AGENTS.md") == "Run `/ship`.\n"


def test_a_key_that_looks_like_a_name_is_not_cached(repo):
    key = letters(24, 1)
    assert (
        after_change(
            repo, f"Call `compute_total`.\n\nThe value is `{key}`.", {"src/price.py": PRICE}, {"src/price.py": ""}
        )
        == WARNED
    )
    assert not any(key.encode() in path.read_bytes() for path in repo.cache.rglob("*") if path.is_file())


@pytest.mark.parametrize(("own", "expected"), [("async def compute_total(a):", HINTED), (PRICE, WARNED)])
def test_a_file_may_define_the_name_for_itself(repo, own, expected):
    text = f"Call `compute_total()`.\n\n```python\n{own}\n```"
    assert after_change(repo, text, {"src/price.py": PRICE}, {"src/price.py": "A = 1\n"})[:1] == expected


def test_code_that_moved_into_a_submodule_is_not_gone(repo):
    repo.commit({"AGENTS.md": "Call `compute_total()`.\n", "lib/price.py": PRICE})
    repo.git("rm", "-rq", "lib")
    assert repo.check("--staged", "--hints", only="stale-name") == WARNED
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.git('rev-parse', 'HEAD')},lib")
    assert repo.check("--staged", "--hints", only="stale-name") == HINTED


@pytest.mark.parametrize(("name", "is_log"), [("activeContext", True), ("tasks/totals", True), ("techContext", False)])
def test_the_logs_of_a_memory_bank_tell_of_the_past(repo, name, is_log):
    before = {"src/price.py": PRICE, f"memory-bank/{name}.md": "Totals come from `compute_total()`.\n"}
    found = after_change(repo, "Read `memory-bank/` first.", before, {"src/price.py": "A = 1\n"})
    assert found == ([] if is_log else [f"memory-bank/{name}.md:1 stale-name"])
