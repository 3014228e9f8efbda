#!/usr/bin/env bash
# Runs memlint with the Action's inputs, which arrive as environment variables.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 2
}

is_true() {
  case "$2" in
    true) return 0 ;;
    false) return 1 ;;
    *) fail "the input $1 must be true or false" ;;
  esac
}

# The checkout's own credentials are tried first. The token goes to GitHub alone, and not on a command line.
fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "$@" 2>/dev/null && return
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
    GIT_CONFIG_VALUE_0="Authorization: basic $(printf 'x-access-token:%s' "$FETCH_TOKEN" | base64 | tr -d '\n')" \
    git fetch --quiet --no-tags --no-recurse-submodules "$@" 2>/dev/null
}

# Fetches just enough history for a merge base of HEAD and $1, a commit or a branch, and prints it.
merge_base_with() {
  local depth base
  git merge-base --end-of-options "$1" HEAD 2>/dev/null && return
  for depth in --depth=2 --depth=100 --unshallow; do
    [ "$(git rev-parse --is-shallow-repository)" = true ] || depth=--quiet
    fetch "$depth" origin "$1" "$(git rev-parse HEAD)" || return
    base=$(head -n 1 "$(git rev-parse --git-path FETCH_HEAD)" | cut -f 1)
    git merge-base "$base" HEAD 2>/dev/null && return
  done
  return 1
}

starting_point() {
  if [ -n "$PULL_REQUEST_BASE" ]; then
    # The default checkout is a merge into the base branch as it is now, which can be newer than the event says.
    if [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ] && [[ "$GITHUB_REF" == refs/pull/*/merge ]]; then
      PULL_REQUEST_BASE=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
    fi
    merge_base_with "$PULL_REQUEST_BASE"
  else
    # A new branch has no previous commit, and a forced push may have dropped it.
    { [[ "$PREVIOUS_COMMIT" == *[1-9a-f]* ]] && merge_base_with "$PREVIOUS_COMMIT"; } ||
      merge_base_with "refs/heads/$DEFAULT_BRANCH"
  fi
}

export GIT_TERMINAL_PROMPT=0
arguments=(--tracked --no-cache --format github "--fail-on=$FAIL_ON")
if is_true hints "$HINTS"; then arguments+=(--hints); fi
if is_true only-new "$ONLY_NEW"; then
  since=$(starting_point) || fail "only-new found no commit to compare with; check out with fetch-depth: 0"
  arguments+=("--since=$since")
fi
unset FETCH_TOKEN

scripts="$RUNNER_TEMP/memlint-venv/bin"
[ -d "$scripts" ] || scripts="$RUNNER_TEMP/memlint-venv/Scripts"
PYTHONIOENCODING=utf-8 exec "$scripts/memlint" "${arguments[@]}"
