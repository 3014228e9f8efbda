"""Stages a change in a copy of `examples/shop`, and runs memlint on it as the hook would. Arguments go to memlint."""

import shutil
import subprocess
import sys
import tempfile

from environment import PROJECT, run

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as shop:
        shutil.copytree(PROJECT / "examples/shop", shop, dirs_exist_ok=True)
        git = ["git", "-C", shop, "-c", "user.name=Example", "-c", "user.email=example@example.invalid"]
        subprocess.run([*git, "init", "-q"], check=True)
        subprocess.run([*git, "add", "-A"], check=True)
        subprocess.run([*git, "commit", "-q", "--no-verify", "--no-gpg-sign", "-m", "Start"], check=True)
        subprocess.run([*git, "apply", "--index", PROJECT / "examples/shop.patch"], check=True)
        status = run(".", "memlint", "--root", shop, "--staged", "--no-cache", *sys.argv[1:])
    # The change has faults on purpose, so finding them is success.
    sys.exit(0 if status == 1 else status)
