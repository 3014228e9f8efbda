import errno
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.errors import UsageError
from memlint.workspace import writing
from memlint.workspace.opening import unlisted
from memlint.workspace.stores import Disk
from tests.sandbox import SCRIPTS, Link, posix_only


def opened(root):
    return unlisted(root.as_posix(), Disk(root.as_posix()))


def state(root):
    """Each name below the folder with its mode, and for a file its bytes and number of hard links."""
    found = {path.relative_to(root).as_posix(): (path, path.lstat()) for path in root.rglob("*")}
    return {
        name: (status.st_mode, path.is_file() and (path.read_bytes(), status.st_nlink))
        for name, (path, status) in found.items()
    }


def failing(calls, error):
    """Patches the ways to the disk so that the calls with these numbers raise."""
    made = []

    def wrap(real):
        def call(*arguments):
            made.append(real)
            if len(made) in calls:
                raise error
            return real(*arguments)

        return call

    class Disk:
        """Stands in for the `os` module."""

        def __getattr__(self, name):
            return wrap(getattr(os, name)) if name in ("replace", "mkdir", "chmod") else getattr(os, name)

    return patch.multiple(writing, create=True, os=Disk(), open=wrap(open))


NAMES = ["plain.md", "script.md", "link.md", "hard.md", "new.md", "new/folder/deep.md"]


@posix_only
@settings(max_examples=200)
@given(
    st.dictionaries(st.sampled_from(NAMES), st.binary(max_size=12), min_size=1),
    st.integers(1, 30),
    st.sampled_from([OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()]),
)
def test_all_or_nothing_wherever_it_fails(changes, call, error):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        for name in ("plain.md", "script.md", "target.md", "hard.md"):
            (root / name).write_text(f"Old {name}")
        (root / "script.md").chmod(0o751)
        (root / "link.md").symlink_to("target.md")
        os.link(root / "hard.md", root / "twin.md")
        before = state(root)
        try:
            with failing({call}, error):
                writing.write(opened(root), changes)
        except (UsageError, type(error)):
            assert state(root) == before
            return
        after = state(root)
        assert {name: (root / name).read_bytes() for name in changes} == changes
        assert {name: after[name][0] for name in before} == {name: mode for name, (mode, _) in before.items()}
        assert after["twin.md"] == after["hard.md"] and after["twin.md"][1][1] == 2
        assert after.keys() - before.keys() - {"new", "new/folder"} == changes.keys() - before.keys()


def test_a_write_that_cannot_be_undone_keeps_the_old_text(repo):
    repo.write({"a.md": "Old a.", "b.md": "Old b."})
    installs, real = [], os.replace

    def only_once(*paths):
        installs.append(paths)
        if len(installs) > 1:
            raise OSError(errno.EIO, "Input/output error")
        real(*paths)

    with patch("os.replace", only_once), pytest.raises(UsageError, match=r"the old text of a\.md is in") as raised:
        writing.write(opened(repo.root), {"a.md": b"New a.", "b.md": b"New b."})
    assert Path(str(raised.value).partition(" is in ")[2]).read_text() == "Old a."


def test_an_interrupt_waits_and_the_file_that_gains_text_comes_first(repo):
    repo.write({"a.md": "Text to move."})
    order, real = [], os.replace

    def interrupted(draft, target):
        signal.raise_signal(signal.SIGINT)
        order.append(os.path.basename(target))
        real(draft, target)

    with patch("os.replace", interrupted), suppress(KeyboardInterrupt):
        writing.write(opened(repo.root), {"a.md": b"", "b.md": b"Text to move."})
        order.append("not interrupted")
    assert (order, repo.read("a.md"), repo.read("b.md")) == (["b.md", "a.md"], "", "Text to move.")


@posix_only
def test_a_limit_on_file_size(repo):
    repo.commit({"CLAUDE.md": "".join(f"- Shelf {n} holds the atlases of year {n * 7}.\n" for n in range(90))})
    command = ["sh", "-c", 'ulimit -f 1; exec "$0" "$1" unify --write', sys.executable, SCRIPTS / "memlint"]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True)
    assert (done.returncode, repo.git("status", "--porcelain")) == (2, "")
    assert "nothing was changed" in done.stderr


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("locked.md", "is read-only"),
        ("edited.md", "is not the file that was checked"),
        ("twin.md", "one file under two names"),
        ("folder", "is not a file"),
        ("away/new.md", "leads out of"),
        (".git/config", "leads out of"),
    ],
)
def test_one_file_that_must_not_be_written_stops_all(repo, name, reason):
    repo.write(dict.fromkeys(["a.md", "locked.md", "edited.md", "folder/a.md"], "Old.") | {"away": Link("../home")})
    repo.path("locked.md").chmod(0o444)
    os.link(repo.path("a.md"), repo.path("twin.md"))
    files = opened(repo.root)
    files.read("edited.md")
    repo.write({"edited.md": "Newer."})
    before = state(repo.root.parent)
    with pytest.raises(UsageError, match=reason):
        writing.write(files, {"a.md": b"New.", name: b"Other."})
    assert state(repo.root.parent) == before
