"""Links, anchors, help and fixes."""

import pytest

PAGES = {
    "docs/release.md": '# Release\n\n## 2. Tag & push\n\n## 发布步骤\n\n<a id="undo"></a>\n',
    "docs/style guide.md": "x\n",
    "src/price.py": "RATE = 3\n",
}


@pytest.mark.parametrize(
    ("dead", "live"),
    [
        ("docs/terms.md", "docs/release.md"),
        ("price.py", "src/price.py#L3"),
        ("/docs/terms.md", "/pricing/terms.md"),
        ("docs/terms%20guide.md", "docs/style%20guide.md"),
        ("docs/release.md#tag-only", "docs/release.md#2-tag--push"),
        ("docs/release.md#回滚", "docs/release.md#发布步骤"),
        ("docs/release.md#redo", "docs/release.md#undo"),
        ("#till", "#shop"),
        ("mdc:src/rates.py", "mdc:src/price.py"),
        ("./terms.md", "https://example.org/terms.md"),
    ],
)
def test_a_link_is_checked(repo, dead, live):
    files = PAGES | {"AGENTS.md": f"# Shop\n\nRead [this]({dead}).\n\nRead [that]({live}).\n"}
    assert repo.lint(files, "--hints", only="stale-") == ["AGENTS.md:3 stale-path"]


def test_a_link_definition_is_checked(repo):
    files = PAGES | {"AGENTS.md": "Read [a] and [b].\n\n[a]: docs/terms.md\n[b]: docs/release.md\n"}
    assert repo.lint(files, only="stale-") == ["AGENTS.md:3 stale-path"]


def test_a_sample_link_is_a_hint(repo):
    files = {"AGENTS.md": "Link like this. Example: [terms](docs/terms.md)\n"}
    assert repo.lint(files, "--hints", only="stale-") == ["AGENTS.md:1 stale-path (hint)"]


@pytest.mark.parametrize("folder", ["memory", ".claude/agent-memory/planner"])
def test_only_the_links_of_a_memory_are_checked(repo, folder):
    index = "- [Tides](tides.md): `src/tides.py`\n- [Fares](fares.md): the table was removed\n"
    files = PAGES | {f"{folder}/MEMORY.md": index, f"{folder}/tides.md": "x\n"}
    assert repo.lint(files, only="stale-") == [f"{folder}/MEMORY.md:2 stale-path"]


def test_a_memory_in_the_home_folder_is_checked_on_request(repo):
    repo.commit({"CLAUDE.md": "Store cents.\n"})
    slug = "".join(letter if letter.isalnum() else "-" for letter in str(repo.root.resolve()))
    folder = f"~/.claude/projects/{slug}/memory"
    repo.write({f"{folder}/MEMORY.md": "- [Tides](tides.md)\n- [Fares](fares.md)\n", f"{folder}/tides.md": "x\n"})
    repo.write({"~/.claude/CLAUDE.md": "See [the terms](docs/terms.md).\n"})
    assert repo.check(only="stale-") == []
    assert repo.check("--user", only="stale-") == [f"{folder}/MEMORY.md:2 stale-path"]


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        ("AGENTS.md", "See `{}:3`.\n", "./src/price.py", "./src/tariff.py"),
        ("AGENTS.md", "价格见{}。\r\n", "src/price.py", "src/tariff.py"),
        ("AGENTS.md", "See [prices]({}#L1).\n", "/src/price.py", "/src/tariff.py"),
        ("docs/AGENTS.md", "See [prices]({}).\n", "../src/price.py", "../src/tariff.py"),
        (".cursor/rules/a.mdc", "See [prices](mdc:{}).\n", "src/price.py", "src/tariff.py"),
        ("AGENTS.md", "See `{}`.\n", "Docs/Release.md", "docs/release.md"),
        ("AGENTS.md", "See [style]({}).\n", "docs/Style%20Guide.md", "docs/style%20guide.md"),
    ],
)
def test_a_fix_keeps_the_style(repo, name, text, old, new):
    repo.commit(PAGES | {name: text.format(old)})
    repo.git("mv", "src/price.py", "src/tariff.py")
    repo.run("--fix")
    assert repo.read(name) == text.format(new)
    assert repo.check(only="stale-path") == []


def test_a_label_that_repeats_the_target_is_fixed_with_it(repo):
    repo.commit(PAGES | {"AGENTS.md": "See [`docs/Release.md`](docs/Release.md).\n"})
    repo.run("--fix")
    assert repo.read("AGENTS.md") == "See [`docs/release.md`](docs/release.md).\n"


def test_a_name_that_moves_out_of_its_place_in_a_tree_is_not_rewritten(repo):
    tree = "```\nsrc/\n├── cart.py\n├── price.py\n└── tax.py\n```\n"
    repo.commit(PAGES | {"AGENTS.md": tree, "src/cart.py": "a\n", "src/tax.py": "b\n"})
    repo.git("mv", "src/price.py", "docs/price.py")
    repo.commit()
    assert [finding["help"] for finding in repo.findings("--fix", only="stale-")] == ["it is now `docs/price.py`"]
    assert repo.read("AGENTS.md") == tree
