"""The check for each kind of reference. Each takes the repository and yields findings."""

from memlint.references.commands import undefined_commands
from memlint.references.dependencies import dropped_dependencies
from memlint.references.names import removed_names
from memlint.references.paths import missing_command_files, missing_paths, unmatched_scopes
from memlint.references.versions import changed_versions

__all__ = [
    "changed_versions",
    "dropped_dependencies",
    "missing_command_files",
    "missing_paths",
    "removed_names",
    "undefined_commands",
    "unmatched_scopes",
]
