import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.edits.documents import PARTS, placed, text_of
from tests.sandbox import Link, posix_only

BUDGET = {"memlint.toml": "rules.budget-lines.max = 30\n"}
BANNER = "<!-- Generated from AGENTS.md. Do not edit. -->\n"
WEB = {f"web/{name}.ts": "" for name in "abc"}


def section(title, length, first=""):
    return f"## {title}\n\n{first}" + "".join(f"- {title} step {n} signs parcel {n * 7}.\n" for n in range(length))


def page(*sections):
    return "\n".join(["# Shop\n", *sections])


def pointer(title, path):
    return f"## {title}\n\nRead [{path}]({path}) when your task touches this.\n"


def split(repo, files, *arguments):
    """The files that `--write` changes."""
    repo.commit(files)
    outcome = repo.run("split", *arguments, "--write")
    assert outcome.status == 0, outcome
    repo.git("add", "-A")
    return {name: repo.read(name) for name in repo.git("diff", "--cached", "--name-only", "-z").split("\0") if name}


def refused(repo, files, *arguments):
    repo.commit(files)
    outcome = repo.run("split", *arguments, "--write")
    assert outcome.status and not repo.git("status", "--porcelain")
    return outcome.status, outcome.out + outcome.err


STYLE, RELEASE, DATA = section("Style", 8), section("Release", 16), section("Data", 4)
LONG = page(STYLE, RELEASE, DATA)


def test_it_proposes_the_fewest_sections_and_shows_each_agents_load(repo):
    repo.commit(BUDGET | {"AGENTS.md": LONG, "CLAUDE.md": "@AGENTS.md\n"})
    outcome = repo.run("split", "AGENTS.md")
    assert (outcome.status, repo.git("status", "--porcelain")) == (0, "")
    assert outcome.out == (
        "AGENTS.md: 38 -> 23 lines, 966 -> 500 bytes\n"
        '  "Release", lines 14 to 31 -> docs/agents/release.md (a linked document)\n'
        "Bytes loaded at the start:\n"
        "  Claude Code  977 -> 511\n"
        "  Codex        966 -> 500\n"
    )
    assert "+++ b/docs/agents/release.md" in repo.run("split", "AGENTS.md", "--diff").out


def test_the_section_moves_and_a_pointer_stays(repo):
    assert split(repo, BUDGET | {"AGENTS.md": LONG}, "AGENTS.md") == {
        "AGENTS.md": page(STYLE, pointer("Release", "docs/agents/release.md"), DATA),
        "docs/agents/release.md": RELEASE,
    }
    assert repo.check() == []
    assert "is within budget" in repo.run("split", "AGENTS.md").out


@pytest.mark.parametrize(
    "config",
    ["rules.budget-bytes.max = 600", "rules.budget-context.max = 600", "limits.codex-chain-bytes = 600"],
)
def test_every_budget_counts(repo, config):
    assert len(split(repo, {"AGENTS.md": LONG, "memlint.toml": config}, "AGENTS.md")) == 2
    assert repo.check() == []


def test_a_section_that_gives_orders_moves_last_and_a_huge_one_is_taken_apart(repo):
    text = page("## All\n", *("#" + part for part in (section("Never do these", 14), section("Release", 12))))
    assert list(split(repo, BUDGET | {"AGENTS.md": text}, "AGENTS.md")) == ["AGENTS.md", "docs/agents/release.md"]


def test_a_tools_marked_block_stays(repo):
    marked = section("Tool", 10, "<!-- BEGIN tool -->\n") + "<!-- END tool -->\n"
    changed = split(repo, BUDGET | {"AGENTS.md": page(marked, STYLE, DATA)}, "AGENTS.md")
    assert marked in changed["AGENTS.md"] and "docs/agents/style.md" in changed


ABOUT_WEB = section("Pages", 12, "Edit `web/a.ts`, `web/b.ts` and `web/c.ts`.\n\n")


@pytest.mark.parametrize(
    ("name", "path", "front"),
    [
        ("CLAUDE.md", ".claude/rules/pages.md", '---\npaths:\n  - "web/**"\n---\n\n'),
        (".cursorrules", ".cursor/rules/pages.mdc", "---\nglobs: web/**\nalwaysApply: false\n---\n\n"),
        (
            ".github/copilot-instructions.md",
            ".github/instructions/pages.instructions.md",
            '---\napplyTo: "web/**"\n---\n\n',
        ),
        ("AGENTS.md", "web/AGENTS.md", ""),
    ],
)
def test_a_section_about_one_folder_goes_where_it_loads_by_itself(repo, name, path, front):
    changed = split(repo, BUDGET | WEB | {name: page(RELEASE, ABOUT_WEB)}, name)
    assert (changed.keys(), changed[path], repo.check()) == ({name, path}, front + ABOUT_WEB, [])


def test_a_nested_file_gets_the_wrapper_that_claude_needs(repo):
    files = BUDGET | WEB | {"AGENTS.md": page(RELEASE, ABOUT_WEB), "CLAUDE.md": Link("AGENTS.md")}
    assert split(repo, files, "CLAUDE.md")["web/CLAUDE.md"] == "@AGENTS.md\n"


def test_no_file_is_overwritten_or_ignored(repo):
    files = BUDGET | WEB | {"CLAUDE.md": page(STYLE, DATA, ABOUT_WEB), ".gitignore": ".claude/\n"}
    changed = split(repo, files | {"docs/agents/pages.md": "Other.\n"}, "CLAUDE.md")
    assert list(changed) == ["CLAUDE.md", "docs/agents/pages-2.md"]


def test_a_skill_gets_a_reference(repo):
    name, front = ".claude/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships parcels.\n---\n"
    changed = split(repo, {name: front + LONG, "memlint.toml": "rules.budget-lines.skill-max = 30"}, name)
    assert changed[".claude/skills/ship/references/release.md"] == RELEASE and changed[name].startswith(front)


TO = "AGENTS.md", "--section", "Release", "--to", "docs/release.md"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[a](src/a.py#L1)", "[a](../src/a.py#L1)"),
        ("[a](./src/)", "[a](../src/)"),
        ('[![a](docs/a%20b.png "A")](<docs/a b.png>)', '[![a](a%20b.png "A")](<a b.png>)'),
        ('<img src="src/a.py">', '<img src="../src/a.py">'),
        ("[a][r]\n\n[r]: src/a.py", "[a][r]\n\n[r]: ../src/a.py"),
        ("[a](#style)", "[a](../AGENTS.md#style)"),
        ("[a](#shop) [b](AGENTS.md)", "[a](../AGENTS.md#shop) [b](../AGENTS.md)"),
        ("[a](AGENTS.md#release)", "[a](#release)"),
        ("[a](#release) [b](/src/a.py) [c](https://a.example/b) `[d](src/a.py)`", None),
        ("```\n[a](src/a.py)\n```", None),
    ],
)
def test_links_in_the_section(repo, old, new):
    files = {"AGENTS.md": page(STYLE, f"## Release\n\n{old}\n"), "src/a.py": "", "docs/a b.png": ""}
    assert split(repo, files, *TO)["docs/release.md"] == f"## Release\n\n{new or old}\n"


def test_links_into_the_section(repo):
    text = page("[a](#notes) [b](#notes-1) [c](#标签) [d](#x)\n", "## Release\n\n### Notes\n\nTag.\n\n### 标签\n")
    files = {"AGENTS.md": text + '\n<a id="x"></a>\n\n## Notes\n\nBe brief.\n', "a/b.md": "[e](../AGENTS.md#notes)\n"}
    changed = split(repo, files, *TO)
    assert (
        "[a](docs/release.md#notes) [b](#notes) [c](docs/release.md#标签) [d](docs/release.md#x)"
        in changed["AGENTS.md"]
    )
    assert changed["a/b.md"] == "[e](../docs/release.md#notes)\n"


def test_definitions_reach_both_sides(repo):
    moved, notes = "## Release\n\nTag [it][a].[^1]\n\n[b]: https://b.example/\n", "[a]: src/a.py\n[^1]: See [b].\n"
    changed = split(repo, {"AGENTS.md": page(moved, f"## Style\n\nRead [b].\n\n{notes}"), "src/a.py": ""}, *TO)
    assert changed["docs/release.md"] == f"{moved}\n{notes.replace('src', '../src')}"
    assert changed["AGENTS.md"].endswith(f"{notes}\n[b]: https://b.example/\n")


def test_an_import_keeps_loading(repo):
    files = {"CLAUDE.md": page("## Release\n\nFollow @steps.md closely.\n"), "steps.md": "Tag.\n"}
    assert split(repo, files, "CLAUDE.md", *TO[1:]) == {
        "CLAUDE.md": page(pointer("Release", "docs/release.md"), "@steps.md\n"),
        "docs/release.md": "## Release\n\nFollow @../steps.md closely.\n",
    }


def test_the_bytes_move_unchanged(repo):
    moved = "## 发布\r\n\r\n*\t先打标签  \n再发布。\r\n"
    assert split(
        repo, {"AGENTS.md": f"\ufeff# 店\r\n\r\n{moved}## 风格\r\n简短"}, "AGENTS.md", "--section", "发布"
    ) == {
        "AGENTS.md": "\ufeff# 店\r\n\r\n## 发布\r\n\r\n任务涉及本节内容时，先阅读 "
        "[docs/agents/发布.md](docs/agents/发布.md)。\r\n\r\n## 风格\r\n简短",
        "docs/agents/发布.md": moved,
    }


def test_it_adds_to_a_file_that_exists_unless_the_section_would_come_under_another(repo):
    assert (
        split(repo, {"AGENTS.md": LONG, "docs/release.md": "# Notes\n"}, *TO)["docs/release.md"]
        == f"# Notes\n\n{RELEASE}"
    )
    status, shown = refused(repo, {"AGENTS.md": page("#" + RELEASE), "docs/release.md": "## Never\n"}, *TO)
    assert status == 1 and "another context" in shown


def test_it_says_when_a_move_saves_nothing(repo):
    repo.commit({"CLAUDE.md": LONG})
    assert "saves it nothing" in repo.run("split", "CLAUDE.md", *TO[1:4], ".claude/rules/release.md").err


def test_the_baseline_follows_and_the_budgets_entry_goes(repo):
    text = page(STYLE, section("Release", 16, "See [the prices](src/gone.py).\n\n"), DATA)
    repo.commit(BUDGET | {"AGENTS.md": text, "src/a.py": ""})
    repo.run("baseline")
    assert "budget-lines" not in split(repo, {}, *TO)[".memlint-baseline.jsonl"]
    assert (repo.check(), repo.check("--no-baseline")) == ([], ["docs/release.md:3 stale-path"])


def test_an_exact_copy_gets_the_same_change(repo):
    repo.commit(BUDGET | {"AGENTS.md": LONG})
    os.link(repo.path("AGENTS.md"), repo.path("CLAUDE.md"))
    changed = split(repo, {}, "AGENTS.md")
    assert (changed["CLAUDE.md"], repo.check()) == (changed["AGENTS.md"], [])


@pytest.mark.parametrize(
    "copy_of",
    [lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: BANNER + text],
    ids=["BOM and CRLF", "mirror"],
)
def test_a_copy_in_another_form_keeps_it(repo, copy_of):
    changed = split(repo, BUDGET | {"AGENTS.md": LONG, "CLAUDE.md": copy_of(LONG)}, "AGENTS.md")
    assert (repo.path("CLAUDE.md").read_bytes(), repo.check()) == (copy_of(changed["AGENTS.md"]).encode(), [])


@posix_only
def test_a_name_does_not_start_a_line_as_a_workflow_command(repo):
    repo.commit({"::error::x/AGENTS.md": "Be brief.\n"})
    assert repo.run("split", "::error::x/AGENTS.md").out.startswith("./::error::x/AGENTS.md is within budget")


def test_work_that_is_not_committed_can_be_split(repo):
    repo.write(BUDGET | {"AGENTS.md": LONG})
    assert (repo.run("split", "AGENTS.md", "--write").status, repo.read("docs/agents/release.md")) == (0, RELEASE)


@pytest.mark.parametrize(
    ("files", "arguments", "status", "words"),
    [
        ({}, ["gone.md"], 2, "is not a file"),
        ({"README.md": LONG}, ["README.md"], 2, "not a text that memlint checks"),
        ({}, ["AGENTS.md", "--section", "Relase"], 2, 'did you mean "Release"'),
        ({}, ["AGENTS.md", "--section", "Shop"], 2, "no section"),
        ({"AGENTS.md": page(STYLE, "#" + RELEASE, DATA, "#" + RELEASE)}, TO, 2, '"Data > Release"'),
        ({}, [*TO[:4], "../out.md"], 2, "outside"),
        ({}, [*TO[:4], "AGENTS.md"], 2, "not another Markdown file"),
        ({".gitignore": "docs/\n"}, TO, 2, "git ignores only one"),
        ({"AGENTS.md": "- Go.\n" * 40}, ["AGENTS.md"], 1, "No choice of sections"),
        ({"AGENTS.md": (LONG + "按").encode("gbk")}, TO, 1, "not UTF-8"),
        ({"AGENTS.md": LONG + "```\n"}, TO, 1, "never closed"),
        ({"AGENTS.md": "<!-- Generated by a tool. Do not edit. -->\n" + LONG}, TO, 1, "generated"),
        ({".github/copilot-instructions.md": BANNER + LONG}, TO, 1, "then generate it again"),
        ({"CLAUDE.md": LONG + "\n"}, TO, 1, "Run `memlint unify --write`, then `memlint split AGENTS.md`"),
        (
            {".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\n" + LONG},
            ["AGENTS.md", "--section", "Data"],
            1,
            "Keep the shared text in one of them",
        ),
    ],
)
def test_what_it_refuses(repo, files, arguments, status, words):
    found, shown = refused(repo, BUDGET | {"AGENTS.md": LONG} | files, *arguments)
    assert found == status and words in shown, shown


@settings(max_examples=20)
@given(st.lists(PARTS, max_size=3), st.lists(PARTS, max_size=4), st.lists(PARTS, max_size=3))
def test_the_section_put_back_gives_the_old_text(repo, above, inside, below):
    old = text_of([*above, ("## Release\n\nTag.\n\n- {}", "it"), *inside, "## Backend", *below])
    repo.git("rm", "-rqf", "--ignore-unmatch", "docs")
    changed = split(repo, {"AGENTS.md": old}, *TO)
    moved, rest = changed["docs/release.md"], changed["AGENTS.md"]
    assert placed(old) == placed(moved) | placed(rest)
    section_alone = re.split(r"\n(?:\[1\]|\[\^n\]):", moved)[0]
    assert rest.replace(pointer("Release", "docs/release.md"), section_alone) == old
