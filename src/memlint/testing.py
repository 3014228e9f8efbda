"""Runs one rule on a small repository, for the tests of a plugin."""

import os
import tempfile
import time
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from memlint.engine.checking import check
from memlint.engine.config import load_config
from memlint.engine.request import Request
from memlint.engine.rules import rule_of
from memlint.findings import Finding
from memlint.workspace.opening import start_opening
from memlint.workspace.paths import from_system
from memlint.workspace.stores import Disk


def findings_of(module: ModuleType, files: Mapping[str, str], **options: Any) -> list[Finding]:
    """What the rule in `module` reports for these files, hints included. Keywords set the rule's options."""
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files.items():
            os.makedirs(os.path.join(folder, os.path.dirname(path)), exist_ok=True)
            with open(os.path.join(folder, path), "w", encoding="utf-8", newline="") as file:
                file.write(text)
        root, rule = from_system(os.path.realpath(folder)), rule_of(module, plugin="")
        workspace = start_opening(Disk(root))()
        config = load_config(workspace)._replace(rules={rule.id: rule}, layers=((None, {rule.id: options}),))
        return check(workspace, config, Request(root, time.strftime("%Y-%m-%d"), hints=True)).findings
