"""Runs the tests, in a `.venv` that it sets up. Arguments go to pytest."""

import sys

from environment import run

if __name__ == "__main__":
    sys.exit(run(".[dev]", "pytest", "-n", "auto", *sys.argv[1:]))
