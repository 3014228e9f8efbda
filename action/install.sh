#!/usr/bin/env bash
# Installs memlint from the Action's own checkout, apart from the job's Python packages.
set -euo pipefail
cd "$RUNNER_TEMP"

for python in python3 python python3.1{4,3,2,1} "${RUNNER_TOOL_CACHE:-.}"/Python/3.1[1-9]*/*/{bin/python,python.exe} ""; do
  if [ -z "$python" ]; then
    echo "::error::memlint needs Python 3.11 or later; run actions/setup-python before it"
    exit 2
  fi
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then break; fi
done

"$python" -m venv memlint-venv
scripts=memlint-venv/bin
[ -d "$scripts" ] || scripts=memlint-venv/Scripts
if ! log=$("$scripts/python" -m pip install --disable-pip-version-check "$GITHUB_ACTION_PATH" 2>&1); then
  echo "$log"
  exit 2
fi
