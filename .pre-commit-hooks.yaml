- id: memlint
  name: memlint
  description: Checks CLAUDE.md, AGENTS.md and the other files that coding agents treat as memory.
  entry: memlint --tracked
  language: python
  # Deleting any file can break an instruction, and pre-commit never passes deleted files.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
