"""Adds the hook to `.pre-commit-config.yaml`."""

from typing import Any

from memlint.edits.setup import yaml_edits
from memlint.edits.setup.origin import Origin
from memlint.edits.setup.scripts import HOOKS, checks_the_index
from memlint.edits.setup.yaml_edits import scalar
from memlint.errors import UsageError

_TYPES = "default_install_hook_types"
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


def with_hook(data: bytes, origin: Origin | None) -> bytes:
    """Also lists the merge hook among those that `pre-commit install` installs, so that every clone gets it."""
    entry = _LOCAL_HOOK
    if origin:
        entry = f"- repo: {scalar(origin.url)}\n  rev: {scalar(origin.rev)}\n  hooks:\n    - id: memlint\n"
    try:
        config = yaml_edits.load(FILE_NAME, data)
        if not _entries(config):
            data = yaml_edits.with_added(FILE_NAME, data, ("repos",), entry)
        if missing := [hook for hook in HOOKS if hook not in (config.get(_TYPES) or ())]:
            data = yaml_edits.with_added(FILE_NAME, data, (_TYPES,), "".join(f"- {hook}\n" for hook in missing))
    except yaml_edits.MISSHAPEN:
        raise UsageError(f"{FILE_NAME} is not a config that the hook can be added to, so nothing was written") from None
    return data


def skipped_stages(data: bytes) -> list[str]:
    """The git hooks in which the config's own `stages` keep memlint from running."""
    config, running = yaml_edits.load(FILE_NAME, data), set[str]()
    for repo, hook in _entries(config):
        inherited = config.get("default_stages") if repo.get("repo") == "local" else None
        # Before pre-commit 3.2, the stages were spelled without "pre-".
        running |= {str(stage).removeprefix("pre-") for stage in hook.get("stages") or inherited or HOOKS}
    return [hook for hook in HOOKS if hook.removeprefix("pre-") not in running]


def missing_settings(data: bytes) -> list[str]:
    """What an entry that was written by hand needs, to check all that is staged in every commit."""
    lacks = []
    for repo, hook in _entries(yaml_edits.load(FILE_NAME, data)):
        # Any other entry inherits these from memlint's `.pre-commit-hooks.yaml`.
        is_local = repo.get("repo") == "local"
        command = " ".join(map(str, ["memlint", hook.get("entry", "--tracked"), *(hook.get("args") or ())]))
        has = {
            "`always_run: true`": hook.get("always_run", not is_local),
            "`pass_filenames: false`": not hook.get("pass_filenames", is_local),
            "`--tracked`": checks_the_index(command),
        }
        lacks.append([setting for setting, is_set in has.items() if not is_set])
    return min(lacks, key=len)


def _entries(config: Any) -> list[tuple[Any, Any]]:
    hooks = ((repo, hook) for repo in config.get("repos") or () for hook in repo.get("hooks") or ())
    return [(repo, hook) for repo, hook in hooks if hook["id"] == "memlint"]
