"""What a rule module provides, and how it reads its options."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from memlint.findings import Finding

if TYPE_CHECKING:
    from memlint.view.repo import Repo


class Options(Protocol):
    """Gives one of the rule's options as it holds for a file, overrides and defaults applied."""

    def __call__(self, name: str, path: str = "") -> Any: ...


class Rule(NamedTuple):
    """Read from a module's `ID`, `LEVEL`, docstring and `check`, and its optional upper-case names for the rest."""

    id: str
    level: str
    page: str
    check: "Callable[[Repo, Options], Iterable[Finding]]"
    # A JSON Schema for each option, with its `default`.
    options: Mapping[str, Mapping[str, Any]]
    # Rules whose findings have the same cause: on the same file or pair of files, and on the same line.
    explains: tuple[str, ...]
    explains_on_line: tuple[str, ...]
    # The plugin that it comes from, or "".
    plugin: str

    @property
    def summary(self) -> str:
        return " ".join(self.page.partition("\n\n")[0].split())
