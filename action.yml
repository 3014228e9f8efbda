name: memlint
description: Checks CLAUDE.md, AGENTS.md and the other files that coding agents treat as memory.
branding:
  icon: check-square
  color: blue

inputs:
  fail-on:
    description: The lowest level that fails the step, `warning` or `error`.
    default: warning
  only-new:
    description: Set to `true` to report only what the pull request or push adds.
    default: "false"
  hints:
    description: Set to `true` to show hints as notices.
    default: "false"
  config:
    description: A config file to use in place of the repository's, as a path from the working directory.
    default: ""
  plugins:
    description: Plugins to install beside memlint, one pip requirement on each line.
    default: ""
  fetch-history:
    description: Set to `false` to leave a shallow or partial checkout as it is. memlint then finds less.
    default: "true"
  working-directory:
    description: The folder that the repository is checked out in.
    default: .

runs:
  using: composite
  steps:
    - name: Install memlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PLUGINS: ${{ inputs.plugins }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Run memlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        ONLY_NEW: ${{ inputs.only-new }}
        HINTS: ${{ inputs.hints }}
        CONFIG: ${{ inputs.config }}
        FETCH_HISTORY: ${{ inputs.fetch-history }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PREVIOUS_COMMIT: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        FETCH_TOKEN: ${{ github.token }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
