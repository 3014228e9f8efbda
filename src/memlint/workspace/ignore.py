"""The repository's own `.gitignore` files. git is not asked, as it would add this machine's excludes."""

from collections.abc import Callable

from memlint.workspace.globs import gitignore_verdict, steps


class IgnoreRules:
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._patterns: dict[str, list[str]] = {}
        self._verdicts: dict[tuple[str, bool], bool] = {}

    def cover(self, path: str, is_folder: bool) -> bool:
        return any(self.exclude(step, is_folder or step != path) for step in steps(path))

    def exclude(self, path: str, is_folder: bool) -> bool:
        """The verdict on this path itself, whatever holds for the folders above it. The nearest file decides."""
        if (path, is_folder) not in self._verdicts:
            prefixes = ["", *(f"{step}/" for step in steps(path)[:-1])]
            verdicts = (gitignore_verdict(self._of(at), path[len(at) :], is_folder) for at in reversed(prefixes))
            self._verdicts[path, is_folder] = next((said for said in verdicts if said is not None), False)
        return self._verdicts[path, is_folder]

    def _of(self, prefix: str) -> list[str]:
        if prefix not in self._patterns:
            lines = (self._read(f"{prefix}.gitignore") or b"").decode("utf-8-sig", "replace").splitlines()
            self._patterns[prefix] = [line.rstrip() for line in lines if line.strip() and not line.startswith("#")]
        return self._patterns[prefix]
