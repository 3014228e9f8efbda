"""Paths in prose, code spans, lists, tables and trees."""

import pytest

SHOP = dict.fromkeys(
    [
        *(f"src/shop/{name}.py" for name in ("cart", "price", "stock", "tax")),
        "src/admin/refund.py",
        "docs/release.md",
        "docs/adr/0007-cents.md",
        "tools/seed.sh",
    ],
    "x\n",
) | {".gitignore": "reports/\n*.gen.py\nuploads/*\n"}


def lint(repo, text, name="AGENTS.md"):
    return repo.lint(SHOP | {name: text + "\n"}, "--hints", only="stale-path")


@pytest.mark.parametrize(
    ("text", "dead", "live"),
    [
        ("Prices are set in `{}`.", "src/shop/rates.py", "src/shop/price.py"),
        ("Prices are set in {}.", "src/shop/rates.py", "src/shop/price.py"),
        ("Prices are set in `{}:12-20`.", "src/shop/rates.py", "src/shop/price.py"),
        ("Prices are set in `{}::total`.", "shop/rates.py", "shop/price.py"),
        ("Prices are set in `{}`.", "/src/shop/rates.py", "/src/shop/price.py"),
        ("The models are `{}`.", "src/*.py", "src/*/*.py"),
        ("The models are `{}`.", "src/shop/{rates,fees}.py", "src/shop/{cart,tax}.py"),
        ("The reason is in `{}`.", "docs/adr/0008", "docs/adr/0007"),
        ("Import from `{}`.", "src/shop/rates", "src/shop/price"),
        ("Billing is in `{}`.", "src/billing/", "src/shop/"),
        ("Never edit `{}`.", "docs/terms.md", "docs/release.md"),
        ("Add the route to `{}`.", "src/shop/routes.py", "src/shop/cart.py"),
        ("Read `@{}` first.", "docs/terms.md", "docs/release.md"),
        ("See `{}`.", "guides/rates.md", "docs/release.md"),
        ("See {} for the rules.", "CLAUDE.md", "AGENTS.md"),
        ("Switches are in `{}`.", "src/shop/feature_flags.py", "src/shop/new_feature.py"),
        ("Charts are drawn by `{}`.", "src/shop/bar_chart.py", "src/shop/foo_chart.py"),
        ("- `{}`: bills", "src/billing/", "src/shop/"),
        ("Print only in `{}` and `tools/`.", "scripts/", "docs/"),
        ("Start with `{}`.", "./serve.sh", "./seed.sh"),
        ("价格逻辑位于{}，请先阅读。", "src/shop/rates.py", "src/shop/price.py"),
        ("发布流程见 `{}`。", "docs/发布.md", "docs/release.md"),
    ],
)
def test_a_claim_is_checked(repo, text, dead, live):
    assert lint(repo, text.format(dead)) == ["AGENTS.md:1 stale-path"]
    assert lint(repo, text.format(live)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Keep src/docs apart, and mind CI/CD, `async/await`, `origin/main` and Node.js.",
        "Call `/v1/orders`, and read `~/.shop/config.toml` and `/etc/shop/shop.conf`.",
        "Name it `src/shop/<model>.py`, `src/shop/my_model.py` or `docs/NNNN-title.md`.",
        "Open `reports/sales.md`, `src/shop/api.gen.py`, `uploads/` and `dist/shop.js`.",
        "`src/shop/rates.py` was removed.",
        "There is no `src/shop/rates.py`.",
        "Use `src/shop/price.py`, not `src/shop/rates.py`.",
        "~~Prices are set in `src/shop/rates.py`.~~",
        "`src/billing/` is planned.",
        "Read `docs/notes.md` if present.",
        "The handbook is `../handbook/pages/shop.md`.",
        "`src/shop/rates.py` 已删除。",
        "原 `src/shop/rates.py` 过大。",
        "<!-- Prices are set in src/shop/rates.py. -->",
        '```python\nopen("src/shop/rates.py")\n```',
    ],
)
def test_what_is_no_claim_is_left_alone(repo, text):
    assert lint(repo, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "One file for each model, e.g. `src/shop/rates.py`.",
        "Create `src/shop/rates.py`.",
        "Mind `rates.py`.",
        "Mind `server/rates.py`.",
        "Keep `docs/images/` small.",
        "The keys are in `.cursor/mcp.json`.",
        "每个模型一个文件，例如 `src/shop/rates.py`。",
    ],
)
def test_a_weak_suspicion_is_a_hint(repo, text):
    assert lint(repo, text) == ["AGENTS.md:1 stale-path (hint)"]


@pytest.mark.parametrize(("heading", "mark"), [("Conventions", ""), ("Example", " (hint)")])
def test_a_heading_can_cast_doubt(repo, heading, mark):
    assert lint(repo, f"## {heading}\n\n- `src/shop/rates.py`") == [f"AGENTS.md:3 stale-path{mark}"]


def test_a_path_that_is_planned_on_one_line_is_doubted_on_another(repo):
    assert lint(repo, "`src/billing/` is planned.\n\nBills are in `src/billing/`.") == ["AGENTS.md:3 stale-path (hint)"]


@pytest.mark.parametrize(("last", "found"), [("rates.py", True), ("refund.py", True), ("tax.py", False)])
def test_a_list_is_held_to_the_folder_of_its_heading(repo, last, found):
    items = "".join(f"- `{name}`: a model\n" for name in ("cart.py", "price.py", "stock.py", last))
    assert lint(repo, f"## Shop (`src/shop/`)\n\n{items}") == ["AGENTS.md:6 stale-path"] * found


@pytest.mark.parametrize(("last", "found"), [("rates.py", True), ("refund.py", False)])
def test_a_table_is_judged_by_its_other_rows(repo, last, found):
    rows = "".join(f"| `{name}` | a model |\n" for name in ("cart.py", "price.py", "stock.py", last))
    assert lint(repo, f"| File | Job |\n|---|---|\n{rows}") == ["AGENTS.md:6 stale-path"] * found


def test_a_nested_file_starts_from_its_folder(repo):
    text = "See `shop/cart.py` and `../docs/release.md`.\n\nSee `../../src/shop/cart.py` and `../docs/terms.md`."
    assert lint(repo, text, "src/AGENTS.md") == ["src/AGENTS.md:3 stale-path"]


@pytest.mark.parametrize("top", ["shop-app/", "."])
def test_a_tree_is_checked_down_to_the_first_missing_name(repo, top):
    tree = f"""```
{top}
├── docs/
│   ├── release.md
│   └── terms.md
├── reports/
└── src/
    ├── billing/
    │   └── bill.py
    ├── search/   # planned
    └── shop/     # models (cart.py, rates.py)
```"""
    assert lint(repo, tree) == [
        "AGENTS.md:5 stale-path",
        "AGENTS.md:8 stale-path",
        "AGENTS.md:11 stale-path",
    ]


def test_an_indented_tree_may_start_anywhere(repo):
    assert lint(repo, "```\nshop/\n  cart.py\n  tax.py\n  rates.py\n```") == ["AGENTS.md:5 stale-path"]


def test_a_tree_of_something_else_is_left_alone(repo):
    assert lint(repo, "```\nbackup/\n├── docs/\n├── orders.csv\n└── users.csv\n```") == []


def test_a_file_that_is_deleted_but_still_tracked_is_missing(repo):
    assert lint(repo, "See `docs/release.md`.") == []
    repo.write({"docs/release.md": None})
    assert repo.check(only="stale-") == ["AGENTS.md:1 stale-path"]


@pytest.mark.parametrize(
    "text",
    [
        "## Layout\n\n| Path | Use |\n|---|---|\n| `src/` | All |\n| `├─shop/` | Shop |\n| `└─admin/` | Staff |",
        "`src/handlers/` is empty. Keep code out of the folder `src/handlers/`.",
        "Finished notes are in `docs/archive/`.",
    ],
)
def test_drawing_marks_and_empty_folders_are_no_dead_paths(repo, text):
    assert [found for found in lint(repo, text) if "hint" not in found] == []


@pytest.mark.parametrize(
    "text",
    [
        "## Folders\n\n- `src/pages/`: pages\n- `src/store/`: state\n- `src/styles/`: themes\n- `src/types/`: types",
        "```\nsrc/\n├── shop/   # bundles xterm.js\n├── admin/\n└── (Phase 3)\n    └── later/\n```",
        "## Layout\n\n- `src/` — Discord.py commands\n- `docs/` — guides",
        "```\nsrc/\n├── shop/      ← a copy of the old\n│                docs/ (do not edit)\n└── admin/\n```",
        "```\n┌────────┐\n│ src/\n│  ├── shop/\n│  ├── admin/\n│  └── docs/\n```",
        "Releases are tagged as `src/shop/v1.x.x`.",
        "```\nsrc/\n├── shop/\n│   ├── order.py\n│   └── basket.py\n└── admin/\n    └── panel.py\n```",
        "```ts\nsrc\n  /**\n   */\n  shop\n  admin\n  async list() {\n    go()\n  }\n```",
        "### 删除的死代码\n\n- `src/shop/rates.py`",
        "Put parts in [the page's folder](src/shop/xx/parts/).",
    ],
)
def test_plans_and_remarks_are_no_dead_paths(repo, text):
    assert [found for found in lint(repo, text) if "hint" not in found] == []


def test_a_crate_and_its_file_may_leave_out_src(repo):
    files = {"crates/infra/src/shell.rs": "", "AGENTS.md": "See `infra/shell.rs`.\n\nSee `infra/gone.rs`.\n"}
    assert repo.lint(files) == ["AGENTS.md:3 stale-path"]
