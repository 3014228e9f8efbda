"""Skills, subagents, commands, hooks and MCP servers: which of them an agent takes up, going by its spec."""

from typing import NamedTuple

from memlint.findings import Place


class Component(NamedTuple):
    # One of the kinds in `spec.py`.
    kind: str
    name: str
    place: Place
    # Why the agent does not take it up, or "".
    dropped: str = ""


class LaunchedFile(NamedTuple):
    """A file that must be there for a hook or a server to run."""

    # Where the settings file names it, and how.
    place: Place
    written: str
    # From the root; as written if it is absolute or starts with `~`.
    path: str
    # Such as "the hook".
    what: str
    # It is the program, and not a script that is given to one.
    is_program: bool = False

    @property
    def is_elsewhere(self) -> bool:
        return self.path.startswith(("/", "~/")) or self.path[1:3] == ":/"
