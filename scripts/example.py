"""Runs memlint on `examples/shop`, in a `.venv` that it sets up. Arguments go to memlint."""

import sys

from environment import run

if __name__ == "__main__":
    status = run(".", "memlint", "--root", "examples/shop", *sys.argv[1:])
    # The example has faults on purpose, so finding them is success.
    sys.exit(0 if status == 1 else status)
