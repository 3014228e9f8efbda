#!/usr/bin/env bash
# Installs memlint from the Action's own checkout, and the plugins, apart from the job's Python packages.
# With -I, Python imports nothing from the current folder, which is the repository to be checked.
set -euo pipefail

for python in python3 python python3.1{4,3,2,1} "${RUNNER_TOOL_CACHE:-.}"/Python/3.1[1-9]*/*/{bin/python,python.exe} ""; do
  if [ -z "$python" ]; then
    echo "::error::memlint needs Python 3.11 or later; run actions/setup-python before it"
    exit 2
  fi
  if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then break; fi
done

requirements=("$GITHUB_ACTION_PATH")
while read -r plugin; do
  [ -z "$plugin" ] || requirements+=("$plugin")
done <<<"$PLUGINS"

venv=$RUNNER_TEMP/memlint-venv
"$python" -I -m venv "$venv"
scripts=$venv/bin
[ -d "$scripts" ] || scripts=$venv/Scripts
if ! log=$("$scripts/python" -I -m pip install --disable-pip-version-check -- "${requirements[@]}" 2>&1); then
  echo "$log"
  exit 2
fi
