"""Adds the hook to `.pre-commit-config.yaml` and leaves every other byte alone."""

import json
import re
from textwrap import indent

import yaml

from memlint.edits.fixing import edited
from memlint.edits.setup.origin import Origin
from memlint.errors import UsageError
from memlint.findings import Edit
from memlint.markdown.document import Document, normalised

FILE_NAME = ".pre-commit-config.yaml"
_LOCAL_HOOK = """\
- repo: local
  hooks:
    - id: memlint
      name: memlint
      entry: memlint --tracked
      language: system
      always_run: true
      pass_filenames: false
      stages: [pre-commit, pre-merge-commit, manual]
"""


def with_hook(data: bytes, origin: Origin | None) -> bytes | None:
    """None if the hook is there already."""
    text, document = normalised(data), Document(FILE_NAME, data)
    entry = _LOCAL_HOOK
    if origin:
        entry = f"- repo: {_scalar(origin.url)}\n  rev: {_scalar(origin.rev)}\n  hooks:\n    - id: memlint\n"
    try:
        if document.not_utf8_at is not None or document.too_large:
            raise UsageError(f"{FILE_NAME} is not UTF-8 text, so nothing was written")
        before = yaml.safe_load(text) or {}
        if any(hook["id"] == "memlint" for repo in before.get("repos") or () for hook in repo.get("hooks") or ()):
            return None
        start, end, new = _insertion(text, entry)
        after = edited(document, [Edit(document.place(start, end), new)])
        if yaml.safe_load(normalised(after))["repos"] == yaml.safe_load(entry) + (before.get("repos") or []):
            return after
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        pass
    raise UsageError(f"{FILE_NAME} is not a config that the hook can be added to, so nothing was written")


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"[\w./@:+-]+", text) and yaml.safe_load(text) == text else json.dumps(text)


def _insertion(text: str, entry: str) -> tuple[int, int, str]:
    """The entry goes first in `repos`, where no comment can belong to it."""
    top = yaml.compose(text)
    key, repos = next((pair for pair in (top.value if top else ()) if pair[0].value == "repos"), (None, None))
    if not key or not repos:
        return len(text), len(text), "\n" * (text[-1:] not in ("", "\n")) + "repos:\n" + indent(entry, "  ")
    start, end = repos.start_mark.index, repos.end_mark.index
    if not repos.value:
        return text.index(":", key.end_mark.index) + 1, end, "\n" + indent(entry, "  ").rstrip("\n")
    if repos.flow_style:
        return start + 1, start + 1, json.dumps(yaml.safe_load(entry)[0]) + ", "
    next_line = text.index("\n", key.end_mark.index) + 1
    return next_line, next_line, indent(entry, " " * repos.start_mark.column)
