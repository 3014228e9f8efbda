#!/usr/bin/env bash
# Runs memlint with the Action's inputs, which arrive as environment variables.
set -euo pipefail

# As many commits as memlint looks back.
HISTORY_COMMITS=5000
git_log=$RUNNER_TEMP/memlint-git.log
: >"$git_log"

# One annotation of level $1, with the message $2 and what git has complained of.
annotate() {
  local text
  text=$(echo "$2" && tr -d '\r' <"$git_log" | awk '!seen[$0]++')
  text=${text//%/%25}
  echo "::$1::${text//$'\n'/%0A}"
}

fail() {
  annotate error "$1"
  exit 2
}

# In a container job another user owns the checkout, and git refuses to read it. Older versions of git take an
# exception only from a global config, so this step gets a global config of its own, which includes the user's.
trust_checkout() {
  local root config=$RUNNER_TEMP/memlint-config/git/config
  root=$(pwd -P)
  while [ -n "$root" ] && [ ! -e "$root/.git" ]; do root=${root%/*}; done
  [ -n "$root" ] || return 0
  mkdir -p "${config%/*}" && : >"$config"
  git config --file "$config" include.path "${GIT_CONFIG_GLOBAL:-${HOME:-}/.gitconfig}"
  git config --file "$config" safe.directory "$root"
  export GIT_CONFIG_GLOBAL=$config XDG_CONFIG_HOME=$RUNNER_TEMP/memlint-config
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
  git fetch --quiet --no-tags --no-recurse-submodules "$@" 2>>"$git_log" && return
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
    GIT_CONFIG_VALUE_0="Authorization: basic $(printf 'x-access-token:%s' "$FETCH_TOKEN" | base64 | tr -d '\n')" \
    git fetch --quiet --no-tags --no-recurse-submodules "$@" 2>>"$git_log"
}

# memlint reads old versions of files, so commits without their contents are not enough.
fetch_history() {
  local options=()
  [ "$(git rev-parse --is-shallow-repository)" != true ] || options+=("--deepen=$HISTORY_COMMITS")
  [ "$(git config --bool remote.origin.promisor)" != true ] || options+=(--refetch --no-filter --no-auto-gc)
  [ ${#options[@]} = 0 ] || fetch "${options[@]}" origin "$(git rev-parse HEAD)"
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
git rev-parse --git-dir >/dev/null 2>&1 || trust_checkout
git rev-parse --git-dir >/dev/null 2>>"$git_log" || fail "memlint needs git and a checkout made with it"

arguments=(--tracked --no-cache --format github "--fail-on=$FAIL_ON")
if [ -n "$CONFIG" ]; then arguments+=("--config=$CONFIG"); fi
if is_true hints "$HINTS"; then arguments+=(--hints); fi
if is_true only-new "$ONLY_NEW"; then
  since=$(starting_point) || fail "only-new found no commit to compare with; check out with fetch-depth: 0"
  arguments+=("--since=$since")
fi
if is_true fetch-history "$FETCH_HISTORY"; then
  : >"$git_log"
  fetch_history || annotate warning "the history could not be fetched, so memlint finds less; check out with fetch-depth: 0"
fi
unset FETCH_TOKEN

scripts="$RUNNER_TEMP/memlint-venv/bin"
[ -d "$scripts" ] || scripts="$RUNNER_TEMP/memlint-venv/Scripts"
PYTHONIOENCODING=utf-8 exec "$scripts/memlint" "${arguments[@]}"
