"""A line is accused only if it stood there while the thing existed, and less history never accuses more."""

import pytest

from memlint.history.evidence import History
from memlint.markdown.document import Document
from memlint.workspace.opening import start_opening
from memlint.workspace.stores import Disk

LINE = "- Prices are in `src/price.py`, by `net_price`.\n"
START = {"AGENTS.md": LINE, "src/price.py": "def net_price(): pass\n", ".nvmrc": "18\n"}
BREAK = {"src/price.py": None, ".nvmrc": "22\n"}


def accusers(root, name="AGENTS.md", staged=False):
    """What is blamed for the path, the name and the version, on the document's last line."""
    files = start_opening(Disk(root.as_posix()), tracked_only=True, staged=staged)()
    document = Document(name, files.read(name))
    line = len(document.lines)
    history = History(files)
    mentions = [(document, line, word) for word in history.absent(["net_price"])]
    named = history.name_removals(mentions, lambda path: True, lambda path, text, word: f"def {word}" in text)
    found = [
        history.path_removal(document, line, "price.py"),
        next(iter(named.values()), None),
        history.ended(document, line, lambda state: state.read(".nvmrc") == b"18\n", [".nvmrc"]),
    ]
    return [removal and removal.label for removal in found]


def commit(repo, files):
    repo.commit(files)
    return f"commit {repo.git('rev-parse', 'HEAD')[:7]}"


def test_the_pending_change_is_named(repo):
    repo.commit(START)
    repo.write(BREAK)
    assert accusers(repo.root) == ["an uncommitted change"] * 3
    repo.git("add", "-A")
    repo.write(START)
    assert accusers(repo.root, staged=True) == ["the staged change"] * 3


@pytest.mark.parametrize(
    ("later", "name"),
    [
        ({"AGENTS.md": "# Shop\n\n" + LINE}, "AGENTS.md"),
        ({"AGENTS.md": "\ufeff" + LINE.replace("- ", "*   ").replace("\n", "\r\n")}, "AGENTS.md"),
        ({"AGENTS.md": "@CLAUDE.md\n", "CLAUDE.md": LINE}, "CLAUDE.md"),
        ({"AGENTS.md": LINE.replace("\n", " <!-- memlint-ignore stale-path: soon back -->\n")}, "AGENTS.md"),
    ],
    ids=["shifted", "formatted", "moved", "ignored"],
)
@pytest.mark.parametrize("is_committed", [True, False])
def test_an_old_commit_is_named_however_the_line_has_travelled(repo, later, name, is_committed):
    repo.commit(START)
    repo.commit({".nvmrc": "18\n", "other.txt": "a\n"})
    label = commit(repo, BREAK)
    repo.commit({".nvmrc": "24\n"})
    repo.write(later)
    repo.commit() if is_committed else repo.git("add", "-A")
    assert accusers(repo.root, name) == [label] * 3


@pytest.mark.parametrize("when", ["with", "after", "now"])
def test_a_line_that_is_not_older_than_the_removal_is_not_accused(repo, when):
    repo.commit(START | {"AGENTS.md": "# Shop\n"})
    line = {"AGENTS.md": "# Shop\n" + LINE}
    repo.commit(BREAK | (line if when == "with" else {}))
    repo.write(line) if when == "now" else repo.commit(line)
    assert accusers(repo.root) == [None] * 3


def test_a_line_from_a_branch_that_still_had_the_thing_is_accused(repo):
    repo.commit(START | {"AGENTS.md": "# Shop\n"})
    repo.git("branch", "topic")
    label = commit(repo, BREAK)
    repo.git("switch", "-q", "topic")
    repo.commit({"AGENTS.md": "# Shop\n" + LINE})
    repo.git("merge", "-q", "--no-edit", "main")
    assert accusers(repo.root) == [label] * 3


def test_a_definition_is_followed_to_the_file_that_lost_it(repo):
    repo.commit(START)
    repo.commit({"src/price.py": "A = 1\n", "src/net.py": START["src/price.py"]})
    label = commit(repo, {"src/net.py": "B = 1\n"})
    assert accusers(repo.root) == [None, label, None]


@pytest.mark.parametrize("option", ["--depth=1", "--depth=2", "--depth=3", "--filter=blob:none", "--filter=tree:0"])
def test_less_history_accuses_no_more(repo, option):
    repo.commit({"other.txt": "a\n"})
    repo.commit(START)
    repo.commit({"other.txt": "b\n"})
    label = commit(repo, BREAK)
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", option, repo.root.as_uri(), str(repo.home / "clone"))
    packs = sorted((repo.home / "clone/.git/objects/pack").iterdir())
    assert set(accusers(repo.home / "clone")) <= {None, label}
    assert sorted((repo.home / "clone/.git/objects/pack").iterdir()) == packs


def test_git_settings_change_nothing(repo, monkeypatch):
    repo.commit(START)
    label = commit(repo, BREAK)
    repo.git("config", "i18n.logOutputEncoding", "UTF-16")
    repo.git("replace", "--graft", "HEAD")
    monkeypatch.setenv("GIT_ICASE_PATHSPECS", "1")
    assert accusers(repo.root) == [label] * 3


def test_a_name_counts_in_a_file_that_git_does_not_diff(repo):
    repo.commit(START)
    repo.commit({"src/price.py": "A = 1\n", "src/net.py": START["src/price.py"], ".gitattributes": "* -diff\n"})
    assert accusers(repo.root) == [None] * 3
