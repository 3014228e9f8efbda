"""All that a rule may use."""

from memlint import limits
from memlint.agents import context as outcomes
from memlint.agents import roles
from memlint.agents.context import Context, Loaded
from memlint.agents.memory import memory_cut
from memlint.agents.registry import AGENTS
from memlint.agents.roles import INSTRUCTIONS
from memlint.decisions import conflicting_choices, end_dates, replaced_tools, retired_citations, retired_mentions
from memlint.drift import copied_files, hidden_files, repeated_statements, stale_mirrors
from memlint.drift.sameness import plain_words
from memlint.findings import ERROR, HINT, WARNING, Edit, Finding, Place, Related
from memlint.markdown import blocks
from memlint.markdown.blocks import Block
from memlint.markdown.document import Document
from memlint.markdown.inlines import Inline
from memlint.markdown.markers import marked_stretches
from memlint.references.commands import undefined_commands
from memlint.references.dependencies import dropped_dependencies
from memlint.references.names import removed_names
from memlint.references.paths import missing_command_files, missing_paths, unmatched_scopes
from memlint.references.versions import changed_versions
from memlint.secrets import is_secret_file
from memlint.text.phrases import paragraphs_with
from memlint.view.faults import front_matter_faults, settings_faults
from memlint.view.imports import ImportAttempt, import_attempts
from memlint.view.repo import Repo, Source
from memlint.view.rule import Options
from memlint.wording import clip, count, nearest, series
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, is_within, name_of, relative_to, suffix_of
from memlint.workspace.tree import Workspace

__all__ = [
    "AGENTS",
    "ERROR",
    "HINT",
    "INSTRUCTIONS",
    "WARNING",
    "Block",
    "Context",
    "Document",
    "Edit",
    "Finding",
    "ImportAttempt",
    "Inline",
    "Loaded",
    "Options",
    "Place",
    "Related",
    "Repo",
    "Source",
    "Workspace",
    "blocks",
    "changed_versions",
    "clip",
    "conflicting_choices",
    "copied_files",
    "count",
    "dropped_dependencies",
    "end_dates",
    "folder_of",
    "front_matter_faults",
    "globs",
    "hidden_files",
    "import_attempts",
    "is_outside",
    "is_secret_file",
    "is_within",
    "limits",
    "marked_stretches",
    "memory_cut",
    "missing_command_files",
    "missing_paths",
    "name_of",
    "nearest",
    "outcomes",
    "paragraphs_with",
    "plain_words",
    "relative_to",
    "removed_names",
    "repeated_statements",
    "replaced_tools",
    "retired_citations",
    "retired_mentions",
    "roles",
    "series",
    "settings_faults",
    "stale_mirrors",
    "suffix_of",
    "undefined_commands",
    "unmatched_scopes",
]
