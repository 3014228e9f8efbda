import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.workspace import globs
from memlint.workspace.ignore import IgnoreRules
from memlint.workspace.listing import Listing
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace

PATHS = ["a/b/c.py", "a/b/d.md", "a/c.py", "a.py", "b/a/c.py", "c.py", "ab/x"]
PIECES = st.sampled_from(["a", "b", "*", "**", "*.py", "?", "[ab]", "[!a]", "c.py", "a*"])
LINES = st.builds(
    lambda start, pieces, end: start + "/".join(pieces) + end,
    st.sampled_from(["", "", "/", "!"]),
    st.lists(PIECES, min_size=1, max_size=3),
    st.sampled_from(["", "", "/", " "]),
)


@settings(max_examples=150)
@given(st.lists(LINES, max_size=4), st.lists(LINES, max_size=2))
def test_ignore_rules_agree_with_git(repo, top, nested):
    texts = {".gitignore": "\n".join(top).encode(), "a/.gitignore": "\n".join(nested).encode()}
    repo.write(texts | dict.fromkeys(PATHS, ""))
    by_git = subprocess.run(["git", "check-ignore", *PATHS], capture_output=True, text=True).stdout.split()
    assert [path for path in PATHS if IgnoreRules(texts.get).cover(path, False)] == by_git


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("*.py", "a.py c.py"), ("a/**/*.{py,md}", "a/b/c.py a/c.py a/b/d.md"), ("**/a/*", "a/c.py b/a/c.py"), ("a", "")],
)
def test_globs(pattern, expected):
    assert list(Listing("".join(f"{path}\0" for path in PATHS).encode()).matching(pattern)) == expected.split()


def test_patterns_that_would_take_for_ever():
    assert globs.expand_braces("{a,b}" * 40) == ()
    assert not globs.matches("**/" * 50 + "*a" * 50 + "b", "a/" * 60 + "a" * 200)


def test_tails_are_the_same_before_and_after_the_index_is_built():
    listing = Listing("".join(f"{path}\0" for path in PATHS).encode())
    answers = {(*listing.ending("a/c.py"), "|", *listing.ending("b")) for _ in range(50)}
    assert answers == {("a/c.py", "b/a/c.py", "|", "a/b", "b")}


def test_letter_case_comes_from_git_on_a_disk_that_ignores_it(repo):
    class Folding(Disk):
        def kind(self, path):
            return super().kind(path.lower())

    repo.write({"style.md": ""})
    listing = Listing(b"Style.md\0")
    files = Workspace(repo.root.as_posix(), Folding(repo.root.as_posix()), listing, listing, False, None)
    assert [files.exists(name) for name in ("Style.md", "style.md", "STYLE.md")] == [True, False, False]
