"""The GitHub workflow that runs memlint."""

import json
from collections.abc import Iterator
from typing import Any

import yaml

from memlint.edits.setup.origin import Origin
from memlint.edits.setup.scripts import runs_memlint
from memlint.edits.setup.yaml_edits import MISSHAPEN
from memlint.workspace.tree import Workspace

FOLDER = ".github/workflows"
FILE_NAME = f"{FOLDER}/memlint.yml"
SOURCE_VARIABLE = "MEMLINT_SOURCE"
_START = """\
name: memlint

on: [push, pull_request]

permissions:
  contents: read

jobs:
  memlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
"""
# The Action fetches history itself.
_INSTALL_AND_RUN = """\
          fetch-depth: 0
      - run: pipx run --spec "${{SOURCE:?set the repository variable {variable}}}" memlint --tracked --format github
        env:
          SOURCE: {source}
"""


def existing_workflow(files: Workspace) -> str | None:
    paths = (f"{FOLDER}/{name}" for name in files.children(FOLDER) if name.endswith((".yml", ".yaml")))
    return next((path for path in paths if path == FILE_NAME or _runs_memlint(files.read(path) or b"")), None)


def _runs_memlint(data: bytes) -> bool:
    """Comments, in YAML or in a script, and titles run nothing. Nor does a workflow that GitHub cannot read."""
    try:
        commands = _commands(yaml.safe_load(data)) if b"memlint" in data else ()
        return any(runs_memlint(text) for text in commands if isinstance(text, str))
    except MISSHAPEN:
        return False


def _commands(workflow: Any) -> Iterator[object]:
    for job in workflow["jobs"].values():
        for step in (job, *job.get("steps", ())):
            yield from (step.get("uses"), step.get("run"), *(step.get("with") or {}).values())


def new_workflow(origin: Origin | None) -> bytes:
    if origin and origin.action:
        return f"{_START}      - uses: {origin.action}\n".encode()
    source = json.dumps(origin.requirement) if origin else f"${{{{ vars.{SOURCE_VARIABLE} }}}}"
    return (_START + _INSTALL_AND_RUN.format(variable=SOURCE_VARIABLE, source=source)).encode()
