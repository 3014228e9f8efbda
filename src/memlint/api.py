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
from memlint.language import cue_roles
from memlint.language.audience import (
    has_cue,
    is_boilerplate,
    is_for_one_agent,
    is_import_list,
    is_pointer,
    is_upkeep_note,
    one_agent_parts,
    plain_text,
    substance_of,
    title_of,
)
from memlint.language.banners import banner_of, forbids_edits, sources_named
from memlint.language.choosing import BAN_CUES, SETTING_CUES, acts_in, areas_of, may_set, qualifiers_of, settings_in
from memlint.language.comparison import Comparison, Text, compare, has_news
from memlint.language.cue_words import CLAUSE_ENDS, Words, clause_around, plays, roles_in, skip, words_of
from memlint.language.differing import differing_part, shared_start
from memlint.language.path_shapes import (
    LONGEST_PATH,
    PAGE_SUFFIXES,
    SOURCE_SUFFIXES,
    has_filler,
    is_build_output,
    is_file_name,
    is_made_by_tools,
    is_stand_in,
    is_tool_convention,
    name_words,
    path_in,
)
from memlint.language.phrases import paragraphs_with
from memlint.language.presence import (
    ABSENT,
    ASSERTED,
    DOUBTED,
    PRESENCE_REACH,
    TO_COME,
    UNSTATED,
    introduces,
    presence_here,
    presence_of_command,
    presence_of_link,
    presence_of_path,
)
from memlint.language.reading import Reading, letters_of
from memlint.language.retiring import Change, changes_in, is_firm
from memlint.language.sameness import AGENT_NAMES, Holdings, gist_of, plain_words
from memlint.language.shell import SHELL_LANGUAGES, ShellWord, shell_commands
from memlint.language.stance import EXEMPTS, RECOMMENDS, is_struck, setting_of, stance_at, word_at
from memlint.markdown import front_matter
from memlint.markdown.blocks import (
    CODE,
    COMMENT,
    DEFINITION,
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
from memlint.markdown.markers import Marked, marked_stretches
from memlint.markdown.suppressions import Suppression, suppressions_of
from memlint.project.justfiles import just_recipes
from memlint.project.makefiles import make_targets
from memlint.project.manifests import Manifests
from memlint.project.mise import mise_tasks
from memlint.project.rivals import (
    COMMANDS,
    EVERYDAY,
    MANY_PURPOSED,
    PACKAGE_MANAGER,
    SYNONYMS,
    TEST_RUNNER,
    Job,
    jobs_by_tool,
    known_tools,
)
from memlint.project.scripts import package_scripts, python_scripts
from memlint.project.taskfiles import taskfile_tasks
from memlint.project.tasks import Tasks, table_at
from memlint.project.toolset import Toolset
from memlint.secrets import is_secret_file
from memlint.view.repo import Repo, Retired, Source
from memlint.view.rule import Options
from memlint.wording import clip, count, nearest, series
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, is_within, name_of, relative_to, suffix_of
from memlint.workspace.tree import Workspace

__all__ = [
    "ABSENT",
    "AGENTS",
    "AGENT_NAMES",
    "ALWAYS",
    "ASSERTED",
    "BAN_CUES",
    "CLAUSE_ENDS",
    "CODE",
    "CODE_SPAN",
    "COMMANDS",
    "COMMENT",
    "DEFINITION",
    "DOUBTED",
    "ERROR",
    "EVERYDAY",
    "EXEMPTS",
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
    "LONGEST_PATH",
    "MANY_PURPOSED",
    "MATCHING",
    "MEMORY",
    "NOTE",
    "ON_REQUEST",
    "OTHER",
    "PACKAGE_MANAGER",
    "PAGE_SUFFIXES",
    "PARAGRAPH",
    "PLUGIN_IDS",
    "PRESENCE_REACH",
    "PROSE",
    "PROSE_SUFFIXES",
    "RECOMMENDS",
    "ROW",
    "RULE",
    "SETTING_CUES",
    "SHELL_LANGUAGES",
    "SKILL",
    "SOURCE_SUFFIXES",
    "SYNONYMS",
    "TEST_RUNNER",
    "TO_COME",
    "UNSTATED",
    "WARNING",
    "Block",
    "Change",
    "Comment",
    "Comparison",
    "Context",
    "Cut",
    "Document",
    "Edit",
    "Finding",
    "Holdings",
    "Import",
    "Inline",
    "Job",
    "Loaded",
    "Manifests",
    "Marked",
    "Mention",
    "NearMiss",
    "Options",
    "Place",
    "Reading",
    "Related",
    "Repo",
    "Retired",
    "Scope",
    "Settings",
    "ShellWord",
    "Skipped",
    "Source",
    "Station",
    "Suppression",
    "Tasks",
    "Text",
    "Toolset",
    "Words",
    "Workspace",
    "acts_in",
    "areas_of",
    "banner_of",
    "blanked",
    "cells_of",
    "changes_in",
    "claude_text",
    "clause_around",
    "clip",
    "compare",
    "context",
    "count",
    "cue_roles",
    "differing_part",
    "folder_of",
    "forbids_edits",
    "front_matter",
    "gist_of",
    "globs",
    "has_cue",
    "has_filler",
    "has_news",
    "introduces",
    "is_boilerplate",
    "is_build_output",
    "is_file_name",
    "is_firm",
    "is_for_one_agent",
    "is_import_list",
    "is_made_by_tools",
    "is_memory_folder",
    "is_outside",
    "is_pointer",
    "is_secret_file",
    "is_stand_in",
    "is_struck",
    "is_tool_convention",
    "is_upkeep_note",
    "is_within",
    "jobs_by_tool",
    "just_recipes",
    "known_tools",
    "letters_of",
    "limits",
    "lines_of",
    "make_targets",
    "marked_stretches",
    "may_set",
    "memory_cut",
    "mise_tasks",
    "name_of",
    "name_words",
    "near_miss",
    "nearest",
    "one_agent_parts",
    "opencode_matches",
    "package_scripts",
    "paragraphs_with",
    "path_in",
    "plain_text",
    "plain_words",
    "plays",
    "presence_here",
    "presence_of_command",
    "presence_of_link",
    "presence_of_path",
    "python_scripts",
    "qualifiers_of",
    "relative_to",
    "roles_in",
    "scope_of",
    "series",
    "setting_of",
    "settings_in",
    "shared_start",
    "shell_commands",
    "skip",
    "sources_named",
    "stance_at",
    "substance_of",
    "suffix_of",
    "suppressions_of",
    "table_at",
    "taskfile_tasks",
    "title_of",
    "word_at",
    "words_of",
]
