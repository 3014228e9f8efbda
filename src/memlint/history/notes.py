"""What history keeps between runs."""

from typing import Any, Protocol


class Notes(Protocol):
    """Values are plain data and hold no text of a file. Losing one costs only time."""

    def load(self, name: str) -> Any: ...

    def save(self, name: str, value: Any, paths: str = "") -> None:
        """`paths` are those that the value newly holds. If one holds a secret, nothing is written."""


class NotesInMemory:
    def __init__(self) -> None:
        self._values: dict[str, Any] = {}

    def load(self, name: str) -> Any:
        return self._values.get(name)

    def save(self, name: str, value: Any, paths: str = "") -> None:
        self._values[name] = value
