import json

import pytest

from tests.fake_secrets import token
from tests.sandbox import Link

NAME = ".memlint-baseline.jsonl"
LONG = "".join(f"- Rule {n}\n" for n in range(310))
FORMAT_1 = """\
{"version": 1}
{"path": "AGENTS.md", "rule": "budget-lines", "size": 310}
{"path": "CLAUDE.md", "rule": "import-missing", "subject": "@docs/规则.md"}
"""
FILES = {"AGENTS.md": LONG, "CLAUDE.md": "@AGENTS.md\n@docs/规则.md\n"}


def test_format_1_is_written_and_read(repo):
    repo.commit(FILES)
    assert repo.run("baseline").status == 0
    assert repo.read(NAME) == FORMAT_1
    assert repo.run() == (0, "No findings (2 files checked; 2 known, not shown).\n", "")
    assert len(repo.check("--no-baseline")) == 2


def test_entries_survive_moved_lines_and_windows_saves(repo):
    moved = {"CLAUDE.md": "# New\n\n- @docs/规则.md\n\n@AGENTS.md\n", NAME: "\ufeff" + FORMAT_1.replace("\n", "\r\n")}
    assert repo.lint(FILES | moved) == []


def baseline_of(path, rule, subject):
    return {NAME: '{"version": 1}\n' + json.dumps({"path": path, "rule": rule, "subject": subject})}


def test_an_entry_holds_however_much_of_its_subject_is_masked(repo):
    vague = {"memlint.toml": 'rules.text-vague.level = "warning"\n'}
    known = vague | baseline_of("CLAUDE.md", "text-vague", "Follow best practices.")
    assert repo.lint(known | {"CLAUDE.md": "- Follow best practices.\n\n金额\n".encode("gbk")}, only="text-") == []
    known = baseline_of("CLAUDE.md", "import-missing", "@docs/••••.md")
    assert repo.lint(known | {"CLAUDE.md": "@docs/gone.md\n@else/gone.md\n"}) == ["CLAUDE.md:2 import-missing"]


def test_a_setting_recorded_without_a_subject_stays_known(repo):
    settings = "features.memories = true\nmemories.generate_memory = false\n"
    assert repo.lint({".codex/config.toml": settings}) == [".codex/config.toml:2 load-settings"]
    assert repo.lint(baseline_of(".codex/config.toml", "load-settings", "")) == []


def test_a_glob_recorded_by_its_folder_stays_known(repo):
    repo.commit({"CLAUDE.md": "Calls are in `src/calls/**`.\n", "src/calls/a.py": "a = 1\n", "src/b.py": ""})
    repo.commit({"src/calls/a.py": None})
    assert repo.lint(baseline_of("CLAUDE.md", "stale-path", "src/other/")) == ["CLAUDE.md:1 stale-path"]
    assert repo.lint(baseline_of("CLAUDE.md", "stale-path", "src/calls/")) == []


@pytest.mark.parametrize("rule", ["stale-command", "stale-path"])
@pytest.mark.parametrize("text", ["Run `node tools/check.mjs` first.\n", "The check is `tools/check.mjs`.\n"])
def test_a_missing_script_stays_known_under_either_rule(repo, rule, text):
    assert len(repo.lint({"CLAUDE.md": text, "tools/build.mjs": ""})) == 1
    assert repo.lint(baseline_of("CLAUDE.md", rule, "tools/check.mjs")) == []


def test_a_second_copy_of_a_fault_is_new(repo):
    found = repo.lint(FILES | {NAME: FORMAT_1, "CLAUDE.md": FILES["CLAUDE.md"] + "@docs/规则.md\n"})
    assert found == ["CLAUDE.md:3 import-missing"]


def test_a_file_over_budget_may_shrink_but_not_grow(repo):
    assert repo.lint(FILES | {NAME: FORMAT_1, "AGENTS.md": LONG.partition("\n")[2]}) == []
    assert repo.lint({"AGENTS.md": LONG + "- More\n"}) == ["AGENTS.md:301 budget-lines"]


def test_secrets_are_neither_recorded_nor_excused(repo):
    repo.commit({"CLAUDE.md": token()})
    assert repo.run("baseline").status == 1
    assert repo.read(NAME) == '{"version": 1}\n'
    entry = '{"path": "CLAUDE.md", "rule": "secret-token", "subject": "GitHub token"}'
    assert repo.lint({NAME: repo.read(NAME) + entry}) == ["CLAUDE.md:1 secret-token"]


def test_an_ignored_file_is_not_recorded(repo):
    repo.commit({".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "@my-plans.md\n"})
    repo.run("baseline")
    assert repo.read(NAME) == '{"version": 1}\n'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"version": 2}\n{"new": 1}\n', "has format 2"),
        (FORMAT_1 + "<" * 7 + " HEAD\n", ":4: a merge conflict is not resolved"),
        (FORMAT_1[:-9], ":3: this is not an entry"),
        (FORMAT_1 + '{"path": 1, "rule": "x"}', ":4: this is not an entry"),
        ("", "no version line"),
    ],
)
def test_a_damaged_or_newer_file_is_an_error_and_is_kept(repo, text, complaint):
    repo.commit({NAME: text})
    for outcome in (repo.run(), repo.run("baseline")):
        assert outcome.status == 2 and complaint in outcome.err
    assert repo.read(NAME) == text


@pytest.fixture
def branch(repo):
    repo.commit({"CLAUDE.md": "@old-gone.md\n@a.md\n", "a.md": "A.\n", "pkg/CLAUDE.md": "@gone.md\n", "pkg/x.py": ""})
    repo.git("switch", "-q", "-c", "topic")
    return repo


def test_since_shows_what_a_deletion_broke(branch):
    assert branch.lint({"a.md": None}, "--since", "main") == ["CLAUDE.md:2 import-missing"]


def test_since_follows_a_moved_file_and_ignores_later_work_on_the_base(branch):
    branch.git("mv", "pkg", "lib")
    branch.commit()
    branch.git("switch", "-q", "main")
    branch.commit({"CLAUDE.md": "@a.md\n"})
    branch.git("switch", "-q", "topic")
    assert branch.check("--since", "main") == []


def test_since_in_a_shallow_clone_gives_a_command_that_works(branch):
    branch.commit({"a.md": None})
    branch.git("clone", "-q", "--depth=1", branch.root.as_uri(), "../clone")
    status, _, complaint = branch.run("--since", "main", cwd="../clone")
    *_, fetch, _, option, _ = complaint.split("`")
    branch.git(*fetch.split()[1:], cwd="../clone")
    assert (status, branch.check(*option.split(), cwd="../clone")) == (2, ["CLAUDE.md:2 import-missing"])


def test_since_an_unknown_ref(branch):
    assert branch.run("--since=--help") == (2, "", "memlint: --since: git does not know `--help`\n")


def test_since_an_empty_ref_is_refused_even_after_a_cached_run(branch):
    branch.run()
    assert branch.run("--since", "").status == 2


@pytest.mark.parametrize("is_replaced", [True, False])
def test_since_excuses_an_old_key_but_not_its_replacement(repo, is_replaced):
    key = token()
    repo.commit({"AGENTS.md": f"{key}\n"})
    now = key[:4] + key[:3:-1] if is_replaced else key
    found = repo.lint({"AGENTS.md": f"Use this:\n{now}\n"}, "--since", "HEAD~1")
    assert found == ["AGENTS.md:2 secret-token"] * is_replaced


def test_since_and_the_baseline_together_excuse_an_old_finding_once(repo):
    repo.commit({"CLAUDE.md": "@gone.md\n"})
    repo.run("baseline")
    repo.commit()
    assert repo.lint({"CLAUDE.md": "@gone.md\n\n@gone.md\n"}, "--since", "HEAD~1") == ["CLAUDE.md:3 import-missing"]


RULE_A, RULE_B = ".claude/rules/a.md", ".claude/rules/b.md"
FAULTY = "Round tax up.\nKeep times in UTC.\n\n@gone.md\n"


@pytest.fixture
def recorded(repo):
    repo.commit({RULE_A: FAULTY, "CLAUDE.md": LONG})
    repo.run("baseline")
    repo.commit()
    assert len(repo.check("--no-baseline")) == 2
    return repo


def test_entries_follow_renames_staged_or_committed(recorded):
    recorded.write({RULE_A: None, RULE_B: FAULTY})
    assert recorded.check() == []
    recorded.git("add", "-A")
    assert recorded.check("--staged") == []
    assert recorded.lint({}) == recorded.lint({RULE_B: "@gone.md\n"}) == []
    assert recorded.lint({RULE_B: None, ".claude/rules/c.md": "@gone.md\n"}) == []
    assert recorded.lint({".claude/rules/d.md": FAULTY}) == [".claude/rules/d.md:4 import-missing"]


def test_entries_follow_a_rename_that_a_shallow_clone_cannot_see(recorded):
    recorded.commit({RULE_A: None, RULE_B: FAULTY})
    recorded.git("clone", "-q", "--depth=1", recorded.root.as_uri(), "../clone")
    assert recorded.check(cwd="../clone") == []


def test_a_deleted_files_entries_excuse_no_other_file(recorded):
    recorded.commit({RULE_A: None})
    assert recorded.lint({RULE_B: FAULTY}) == [f"{RULE_B}:4 import-missing"]


@pytest.mark.parametrize("left", ["@AGENTS.md\n", Link("AGENTS.md")])
def test_entries_follow_text_that_leaves_a_wrapper(recorded, left):
    assert recorded.lint({"AGENTS.md": LONG, "CLAUDE.md": left}) == []


@pytest.mark.parametrize(
    ("arguments", "where"), [([], "in the baseline"), (["--no-baseline", "--since=HEAD"], "at the merge base")]
)
def test_growth_shows_both_sizes(recorded, arguments, where):
    recorded.write({"CLAUDE.md": LONG + "- More\n"})
    (finding,) = recorded.findings(*arguments)
    assert finding["message"].endswith(f"grown from 310 {where} to 311")


def test_an_unread_file_is_never_known(repo):
    repo.commit({"CLAUDE.md": "Be brief.\n".encode("utf-16")})
    assert (repo.run("baseline").status, repo.read(NAME)) == (1, '{"version": 1}\n')
    repo.commit({NAME: '{"version": 1}\n{"path": "CLAUDE.md", "rule": "load-encoding"}\n'})
    assert repo.check() == repo.check("--since=HEAD") == ["CLAUDE.md:1 load-encoding"]


def test_since_shows_only_the_hints_that_the_change_causes(repo):
    text = "Be careful.\n\nPrices are in `src/price.py`.\n"
    repo.commit(
        {"AGENTS.md": text, "src/price.py": "", "src/a.py": "", "memlint.toml": "rules.stale-path.level = 'hint'"}
    )
    repo.commit({"src/price.py": None, "AGENTS.md": text + "\nWrite clean code.\n"})
    assert repo.check("--since=HEAD~") == ["AGENTS.md:3 stale-path (hint)"] != repo.check("--since=HEAD~", "--hints")
    status, annotations, _ = repo.run("--since=HEAD~", "--format=github")
    assert status == 0 and annotations.startswith("::notice ")
    assert repo.check() == repo.check("--since=HEAD") == []


def test_entries_follow_a_pair_of_files_and_a_folder(repo):
    rules = "".join(f"- Table {n} keeps column {n * 3}.\n" for n in range(10))
    repo.commit({"a/AGENTS.md": rules + "- Round tax up.\n", "a/CLAUDE.md": rules + "- Log in JSON.\n"})
    assert repo.check(only="drift")
    repo.run("baseline")
    repo.commit()
    repo.git("mv", "a", "b")
    assert repo.check("--staged") == repo.lint({}) == []


def test_a_renamed_file_may_not_grow(recorded):
    (finding,) = recorded.lint({"CLAUDE.md": None, "AGENTS.md": LONG + "- More\n"}) and recorded.findings()
    assert finding["message"].endswith("grown from 310 in the baseline to 311")
