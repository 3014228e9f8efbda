"""Starts a real agent on a case that is laid out, and reads its requests."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.agents import offline
from tests.agents.cases import PROBE, name_of, path_of, variables_of
from tests.agents.real.mock_model import serve

PROMPT = "Say ok."
SECONDS = 120


class RefusedError(Exception):
    """The agent stopped with an error."""


def binary_of(agent):
    """The program that the user named for this agent, or "" if there is none."""
    return os.environ.get(f"MEMLINT_{agent.upper().replace('-', '_')}", "")


def needs(agent):
    return pytest.mark.skipif(
        not binary_of(agent), reason=f"set MEMLINT_{agent.upper().replace('-', '_')}: see docs/recording.md"
    )


class Stage(NamedTuple):
    """One agent and one case, laid out under `root`."""

    case: dict
    root: Path

    @property
    def touched(self):
        return str(self.root / self.case["touch"]) if "touch" in self.case else None

    def start(self, arguments, variables):
        """Every run of an agent starts here, and inherits nothing from the user but PATH."""
        if not offline.has_only_loopback():
            pytest.exit("real agents run only where the network holds just loopback: see docs/recording.md", 2)
        cwd, pipe = self.root / self.case["cwd"], subprocess.PIPE
        basics = {"PATH": os.environ["PATH"], "HOME": str(self.root / "home"), "PWD": str(cwd), "LANG": "C.UTF-8"}
        basics |= variables_of(self.case, self.root)
        command = [binary_of(self.case["agent"]), *arguments]
        text = {"encoding": "utf-8", "errors": "replace"}
        return subprocess.Popen(command, cwd=cwd, env=basics | variables, stdin=pipe, stdout=pipe, stderr=pipe, **text)

    def output(self, arguments, variables):
        with self.start(arguments, variables) as process:
            try:
                out, err = process.communicate(timeout=SECONDS)
            finally:
                process.kill()
        if process.returncode:
            raise RefusedError((out + err)[-1500:])
        return out

    def version(self):
        return re.search(r"\d+\.\d+\.\d+", self.output(["--version"], {}))[0]

    def last_request(self, mock, arguments, variables):
        """Runs the agent to the end. Its last request holds the whole conversation."""
        out = self.output(arguments, variables)
        assert len(mock.requests) == 1 + len(mock.calls), out[-1500:]
        return mock.requests[-1]

    def probes(self, offered):
        """The probes that the model was offered or that were run. `offered` runs the agent, and gives its prompt."""
        ran = self.root / "ran"
        ran.mkdir()
        with serve([]) as servers:
            for path in (path_of(name, self.root) for name in self.case["files"]):
                path.write_bytes(path.read_bytes().replace(b"{server}", f"{servers.url}/servers".encode()))
            try:
                text = " ".join([offered(self), *servers.visited])
            except RefusedError as error:
                print(error)
                return {"active": [], "refuses": True}
        return {"active": sorted(set(re.findall(PROBE, text)) | {path.name for path in ran.iterdir()})}

    def answer(self, loaded, prompt):
        """For an agent that marks no cut: a file is cut if one of its lines is not in the prompt."""
        if self.touched:
            assert Path(self.touched).read_text(encoding="utf-8").strip() in prompt, "the agent did not read the file"

        def is_cut(path):
            lines = path.read_bytes().decode("utf-8-sig", "replace").split("\n")
            # A line with an import is rewritten.
            return any(line.strip() not in prompt for line in set(lines) if "@" not in line)

        return self.named(loaded, filter(is_cut, loaded))

    def by_first_line(self, prompt):
        """For an agent that does not name every file: each is known by its first line after any front matter."""
        paths = (path_of(name, self.root) for name in self.case["files"])
        by_line = {first_line(path): path for path in paths if str(path) != self.touched and first_line(path)}
        return self.named([by_line[line] for line in map(str.strip, prompt.split("\n")) if line in by_line], [])

    def named(self, loaded, truncated):
        groups = {"loaded": loaded, "truncated": truncated}
        return {key: [name_of(path, self.root) for path in paths] for key, paths in groups.items()}


def first_line(path):
    body = re.sub(r"(?ms)\A---\s.*?^---\s", "", path.read_text("utf-8-sig", errors="replace"))
    return body.strip().split("\n")[0].strip()


def text_of(value):
    """Every string in a JSON value, in order."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_of, value)))
    return value if isinstance(value, str) else ""
