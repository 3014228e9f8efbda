"""Sizes past which memlint refuses, so that no input can hold up a commit."""

FILE_BYTES = 4 * 1024 * 1024
FRONT_MATTER_CHARACTERS = 16_384
# A quote counts one level and a list two.
NESTING = 100
# For one agent in one session.
IMPORTS = 20_000
GLOB_CHARACTERS = BRACE_PATTERNS = 1_000
LINK_HOPS = 40
# A longer or deeper path is taken to name nothing.
PATH_CHARACTERS, PATH_SEGMENTS = 4_096, 64
# Without git's listing, and below a folder of rules or memory.
WALKED_ENTRIES = 300_000
# History is read this far back: in commits, and in versions of one document, and in versions of all manifests together.
HISTORY_COMMITS, HISTORY_VERSIONS, HISTORY_MANIFEST_VERSIONS = 5_000, 400, 2_000
# The old definitions of names are sought at this many commits, in a repository of at most this many files.
HISTORY_SEARCHES, HISTORY_FILES = 40, 20_000
# In one file. The rest of a file with more is not checked, and a finding says so.
MISSING_PATHS = 2_000
