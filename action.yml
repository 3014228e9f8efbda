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
  working-directory:
    description: The folder that the repository is checked out in.
    default: .

runs:
  using: composite
  steps:
    - name: Install memlint
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Run memlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        ONLY_NEW: ${{ inputs.only-new }}
        HINTS: ${{ inputs.hints }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PREVIOUS_COMMIT: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        FETCH_TOKEN: ${{ inputs.only-new == 'true' && github.token || '' }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
