"""Sets up `.venv` with nothing but Python."""

import os
import subprocess
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
SCRIPTS = PROJECT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(requirement: str, program: str, *arguments: str) -> int:
    """Installs the checkout as editable, then runs one of the environment's programs at the project's root."""
    if not SCRIPTS.exists():
        venv.create(SCRIPTS.parent, with_pip=True)
    install = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", requirement]
    subprocess.run(install, cwd=PROJECT, check=True)
    return subprocess.run([SCRIPTS / program, *arguments], cwd=PROJECT).returncode
