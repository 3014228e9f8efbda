"""All that a rule may use. `docs/writing-a-rule.md` describes each name."""

from typing import TYPE_CHECKING

from memlint import decisions, drift, limits
from memlint.agents import context as outcomes
from memlint.agents import roles
from memlint.agents.context import Context, Loaded
from memlint.agents.memory import memory_cut
from memlint.agents.registry import AGENTS
from memlint.drift.sameness import plain_words
from memlint.findings import ERROR, HINT, WARNING, Edit, Finding, Place, Related
from memlint.markdown import blocks
from memlint.markdown.blocks import Block
from memlint.markdown.document import Document
from memlint.markdown.markers import marked_stretches
from memlint.markdown.suppressions import suppressions_of
from memlint.references import checks as references
from memlint.secrets import is_secret_file
from memlint.text.phrases import paragraphs_with
from memlint.view.faults import front_matter_faults, settings_faults
from memlint.view.imports import ImportAttempt, import_attempts
from memlint.view.repo import Repo, Source
from memlint.view.rule import Options
from memlint.wording import clip, count, nearest, series
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, name_of, relative_to, suffix_of

if TYPE_CHECKING:
    from memlint.text.stance import Stance

__all__ = [
    "AGENTS",
    "ERROR",
    "HINT",
    "WARNING",
    "Block",
    "Context",
    "Document",
    "Edit",
    "Finding",
    "ImportAttempt",
    "Loaded",
    "Options",
    "Place",
    "Related",
    "Repo",
    "Source",
    "blocks",
    "clip",
    "count",
    "decisions",
    "drift",
    "folder_of",
    "front_matter_faults",
    "globs",
    "import_attempts",
    "is_outside",
    "is_secret_file",
    "limits",
    "marked_stretches",
    "memory_cut",
    "name_of",
    "nearest",
    "outcomes",
    "paragraphs_with",
    "plain_words",
    "references",
    "relative_to",
    "roles",
    "series",
    "settings_faults",
    "stance_of",
    "suffix_of",
    "suppressions_of",
]


def stance_of(document: Document, start: int, end: int) -> "Stance":
    """What the text says of the name between two offsets.

    `kind` is "asserted", "forbidden", "example", "planned", "gone" or "elsewhere". `is_plain` is false where the
    wording only suggests it.
    """
    # The lexicon is slow to load, and most runs never need it.
    from memlint.text import stance

    return stance.stance_of(document, start, end)
