"""All that a rule may use."""

from memlint import limits
from memlint.agents import claude_text, context
from memlint.agents.claude_settings import PLUGIN_IDS
from memlint.agents.context import Context, Cut, Import, Loaded, Mention, Skipped
from memlint.agents.memory import memory_cut
from memlint.agents.near_misses import NearMiss, near_miss
from memlint.agents.opencode import opencode_matches
from memlint.agents.registry import AGENTS
from memlint.agents.scopes import ALWAYS, MATCHING, ON_REQUEST, Scope, scope_of
from memlint.agents.settings import Settings
from memlint.agents.stations import (
    IMPORTED,
    INSTRUCTIONS,
    MEMORY,
    NOTE,
    OTHER,
    PROSE_SUFFIXES,
    RULE,
    SKILL,
    Station,
    is_memory_folder,
)
from memlint.findings import ERROR, HINT, WARNING, Edit, Finding, Place, Related
from memlint.markdown import front_matter
from memlint.markdown.blocks import (
    CODE,
    COMMENT,
    FENCE,
    HEADER,
    HEADING,
    HTML,
    INDENTED,
    PARAGRAPH,
    PROSE,
    ROW,
    Block,
    cells_of,
    lines_of,
)
from memlint.markdown.document import Comment, Document
from memlint.markdown.inlines import CODE_SPAN, IMAGE, INLINE_COMMENT, LINK, Inline, blanked
from memlint.markdown.suppressions import Suppression, suppressions_of
from memlint.secrets import is_secret_file
from memlint.view.repo import Repo, Retired, Source
from memlint.view.rule import Options
from memlint.wording import clip, count, nearest, series
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, is_within, name_of, relative_to, suffix_of
from memlint.workspace.tree import Workspace

__all__ = [
    "AGENTS",
    "ALWAYS",
    "CODE",
    "CODE_SPAN",
    "COMMENT",
    "ERROR",
    "FENCE",
    "HEADER",
    "HEADING",
    "HINT",
    "HTML",
    "IMAGE",
    "IMPORTED",
    "INDENTED",
    "INLINE_COMMENT",
    "INSTRUCTIONS",
    "LINK",
    "MATCHING",
    "MEMORY",
    "NOTE",
    "ON_REQUEST",
    "OTHER",
    "PARAGRAPH",
    "PLUGIN_IDS",
    "PROSE",
    "PROSE_SUFFIXES",
    "ROW",
    "RULE",
    "SKILL",
    "WARNING",
    "Block",
    "Comment",
    "Context",
    "Cut",
    "Document",
    "Edit",
    "Finding",
    "Import",
    "Inline",
    "Loaded",
    "Mention",
    "NearMiss",
    "Options",
    "Place",
    "Related",
    "Repo",
    "Retired",
    "Scope",
    "Settings",
    "Skipped",
    "Source",
    "Station",
    "Suppression",
    "Workspace",
    "blanked",
    "cells_of",
    "claude_text",
    "clip",
    "context",
    "count",
    "folder_of",
    "front_matter",
    "globs",
    "is_memory_folder",
    "is_outside",
    "is_secret_file",
    "is_within",
    "limits",
    "lines_of",
    "memory_cut",
    "name_of",
    "near_miss",
    "nearest",
    "opencode_matches",
    "relative_to",
    "scope_of",
    "series",
    "suffix_of",
    "suppressions_of",
]
