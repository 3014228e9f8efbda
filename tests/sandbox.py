"""A repository on disk, and ways to run memlint in it."""

import io
import json
import subprocess
import sys
import sysconfig
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from memlint.cli import main

PROJECT = Path(__file__).parents[1]
SCRIPTS = Path(sysconfig.get_path("scripts"))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX names, modes or signals")


class Link(NamedTuple):
    """In the place of a file's text: a symbolic link."""

    target: str


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Sandbox:
    def __init__(self, folder):
        self.root, self.home, self.cache = folder / "repo", folder / "home", folder / "cache"
        self.root.mkdir(exist_ok=True)
        self.home.mkdir(exist_ok=True)
        self.environment = {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "XDG_CACHE_HOME": str(self.cache),
            "GIT_CONFIG_NOSYSTEM": "1",
            **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{who}_EMAIL": "test@example.invalid" for who in ("AUTHOR", "COMMITTER")},
        }

    def path(self, name):
        return self.home / name[2:] if name.startswith("~/") else self.root / name

    def write(self, files):
        """Each value is text, bytes, a `Link`, or None to delete. A name may start with `~/`."""
        for name, content in files.items():
            path = self.path(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None or path.is_symlink() or (isinstance(content, Link) and path.exists()):
                path.unlink()
            if isinstance(content, Link):
                path.symlink_to(Path(content.target), (path.parent / content.target).is_dir())
            elif content is not None:
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return self.path(name).read_bytes().decode()

    def git(self, *arguments, cwd=""):
        done = subprocess.run(["git", *arguments], cwd=self.root / cwd, capture_output=True, check=True)
        return done.stdout.decode().strip()

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Change")

    def run(self, *arguments, cwd="", stdin=""):
        """Runs the command in this process, which is quick."""
        out, err, given = io.StringIO(), io.StringIO(), io.TextIOWrapper(io.BytesIO(stdin.encode()))
        with chdir(self.path(cwd)), redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", given):
            status = main(list(arguments))
        return Outcome(status, out.getvalue(), err.getvalue())

    def json(self, *arguments, cwd=""):
        outcome = self.run(*arguments, "--format", "json", cwd=cwd)
        assert outcome.status in (0, 1), outcome.err
        return json.loads(outcome.out)

    def findings(self, *arguments, only="", cwd=""):
        """The findings as in the JSON report. `only` is a prefix of rule ids, or a tuple of prefixes."""
        return [finding for finding in self.json(*arguments, cwd=cwd)["findings"] if finding["rule"].startswith(only)]

    def check(self, *arguments, only="", cwd=""):
        """Each finding as "PATH:LINE RULE", with " (hint)" after a hint."""
        return [
            f"{finding['path']}:{finding['line']} {finding['rule']}{' (hint)' * (finding['severity'] == 'hint')}"
            for finding in self.findings(*arguments, only=only, cwd=cwd)
        ]

    def lint(self, files, *arguments, only=""):
        """Commits the files, then `check`."""
        self.commit(files)
        return self.check(*arguments, only=only)
