"""The form of what is known about an agent. Each fills it in under `specs/`, and other code reads the rows."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from memlint.config_files import JSON, Syntax

# The kinds of thing that an agent takes up besides instructions. The first three are also roles of files.
SKILL, SUBAGENT, COMMAND, HOOK, SERVER = "skill", "subagent", "command", "hook", "server"
# What one malformed entry takes with it: nothing, its event's hooks, its file's hooks or servers, all settings in the
# file, or the agent's start.
ENTRY, EVENT, FILE, SETTINGS, START = "entry", "event", "file", "settings", "start"
# How front matter is parsed. Each but the first and last tries strict YAML, and on a failure: puts odd values in
# quotes; does so for fewer values; or reads `key: value` lines.
STRICT_YAML, REQUOTED_YAML, COLONS_QUOTED, YAML_OR_LINES, TOML_FILE = "strict", "requoted", "colons", "lines", "toml"
NUMBER = (int, float)
# For each key, the Python type or types that its value must have. A dot leads into a table.
Types = Mapping[str, Any]
_NONE: Types = MappingProxyType({})


class Layout(NamedTuple):
    """Which instruction files load, for an agent that needs no loader of its own.

    Each string is one slot. In a slot, `|` parts choices, of which the first that exists wins, and `+` joins names.
    `FOLDER/*SUFFIX` stands for the files in a folder, at any depth if `recursive`.
    """

    user: tuple[str, ...] = ()
    root: tuple[str, ...] = ()
    # For each folder below the root down to the current one and, if `on_demand`, on to a file that is read.
    nested: tuple[str, ...] = ()
    on_demand: bool = False
    recursive: bool = True
    # Whether the front matter of a rule decides when it applies.
    scopes: bool = True
    # The folder where the session starts takes the place of the root.
    from_cwd: bool = False
    # Files are sent in the order of their names, and these paths go by other names.
    sort_names: Mapping[str, str] | None = None
    # A settings file, and its key that lists more files and folders.
    listed_in: tuple[str, str] | None = None
    # Whether `@` imports are followed, by Gemini CLI's rules.
    imports: bool = False
    # Pairs of a part of a path and the cap on characters for it. The first that fits holds.
    caps: tuple[tuple[str, str], ...] = ()
    nested_cap: str | None = None
    total_cap: str | None = None
    # The shares of the cap that are kept from the start and from the end of a longer file.
    keeps: tuple[float, float] = (1, 0)


class RuleFormat(NamedTuple):
    """Folders of rules, and the front matter that says when a rule applies."""

    folders: tuple[str, ...]
    suffixes: tuple[str, ...] = (".md",)
    # The keys that may hold its patterns; the first is the usual one.
    pattern_keys: tuple[str, ...] = ()
    # A key that picks a mode. Its first value means always, its second by pattern; each maps to a key that it needs.
    mode_key: str = ""
    modes: Mapping[str, str] = _NONE
    # Whether a file with another suffix in the first folder is a mistake worth a report.
    wrong_suffix_matters: bool = False


class MemoryFolder(NamedTuple):
    folder: str
    # How many folders lie between this one and one memory. With two, the second is called `memory`.
    depth: int
    # It belongs to one machine.
    personal: bool


class PromptFormat(NamedTuple):
    """Where the agent finds skills, subagents or commands, and what makes it drop one."""

    kind: str
    # In the project, and in the home folder.
    folders: tuple[str, ...]
    user_folders: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = (".md",)
    # Whether it also looks in subfolders.
    recursive: bool = True
    # None if it is not known to drop any.
    parser: str | None = None
    # False if front matter that is missing or does not parse costs only what it says.
    needs_front_matter: bool = True
    byte_order_mark: bool = True
    required: tuple[str, ...] = ()
    # A settings file beside the folder, a table in it, and the key by which an entry there names a file. Such a file
    # needs none of the required keys.
    declared_by: tuple[str, str, str] | None = None
    # Whether an empty value counts as a missing one.
    refuses_empty: bool = True
    types: Types = _NONE
    longest: Mapping[str, int] = _NONE
    # A pattern for `name`, and the same in words.
    name_form: tuple[str, str] | None = None
    # If given, any other key drops the file.
    only_keys: tuple[str, ...] = ()
    # Whether `tools` may name only the agent's own tools.
    checks_tools: bool = False
    # Whether two of one name leave only one, and whether that is the user's and not the project's.
    unique_names: bool = False
    user_wins: bool = False
    most_bytes: int | None = None


class SettingsFile(NamedTuple):
    """A file of settings, hooks or servers. In `path`, `*` stands for any file below a folder."""

    path: str
    # HOOK, SERVER or SETTINGS: what the agent takes from it.
    holds: tuple[str, ...]
    syntax: Syntax = JSON
    # Its place in the home folder, if it has one.
    user_path: str = ""
    # What a syntax error costs.
    error_costs: str = SETTINGS
    # If given, any other key at its top makes the agent ignore the file.
    only_keys: tuple[str, ...] = ()
    # The key that holds its servers, if not the agent's usual one.
    servers_key: str = ""
    # Read in the folder where a session starts, and not at the root.
    from_cwd: bool = False
    # The name of the editor that reads it, if the agent's command line does not.
    editor: str = ""


class HookFormat(NamedTuple):
    events: tuple[str, ...]
    # The events whose `matcher` picks a tool.
    tool_events: tuple[str, ...]
    # Each type of handler, with the keys of which it needs one.
    handlers: Mapping[str, tuple[str, ...]]
    default_type: str | None = None
    # Whether an event lists groups, `{"matcher": ..., "hooks": [...]}`, handlers, or either.
    grouped: tuple[bool, ...] = (True,)
    types: Types = _NONE
    matcher_types: tuple[type, ...] = (str, type(None))
    # What each kind of fault costs: in a handler, in a matcher, an event that holds no list, a handler with no group.
    handler_costs: str = ENTRY
    matcher_costs: str = ENTRY
    event_costs: str = ENTRY
    ungrouped_costs: str = ENTRY
    # Any fault under one of these events costs all settings in the file.
    guard_events: tuple[str, ...] = ()
    # Keys beside the events that are none.
    other_keys: tuple[str, ...] = ()
    # The agent whose events it is known to adopt, release by release.
    follows: str = ""
    # The only `version` that a file may state.
    version: int | None = None
    timeout_in_milliseconds: bool = False
    refuses_zero_timeout: bool = False
    # Whether a comma in a matcher parts names, as `|` does.
    comma_lists: bool = False
    # A setting that turns all hooks off.
    off_switch: str = ""


class ServerFormat(NamedTuple):
    key: str = "mcpServers"
    address_keys: tuple[str, ...] = ("url",)
    # The values of `type` for a local and for a remote server; none if it is not looked at.
    local_types: tuple[str, ...] = ()
    remote_types: tuple[str, ...] = ()
    remote_needs_type: bool = False
    types: Types = MappingProxyType({"command": str, "args": list, "env": dict})
    # Whether a number in `args` or `env` is refused.
    only_strings: bool = True
    # Whether an entry is merged, key by key, with the user's entry of that name.
    merges: bool = False
    # Whether `command` may hold its arguments too.
    splits_command: bool = False
    # Whether the servers may stand at the top of the file.
    may_be_unwrapped: bool = False
    entry_costs: str = ENTRY
    # A key and its value that turn a server off.
    off_switch: tuple[str, bool] | None = None


class Spec(NamedTuple):
    title: str
    # What shows at the root that it is in use, besides its instruction files. `+` joins names that must all exist.
    signs: tuple[str, ...] = ()
    # The release that was observed.
    version: str | None = None
    # With none, it has a module of its own under `loaders/`.
    layout: Layout | None = None
    # For such a module: whether reading a file brings in the instructions of its folder.
    on_demand: bool = True
    # The folders that are its own in a project, and the instruction files. The first file is the usual one.
    folders: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    # Its instruction files in the home folder, if they have no such place in a project.
    user_files: tuple[str, ...] = ()
    # How to make it read a file of another name, which stands for `{}`.
    how_to_point: str = ""
    # The key of its first settings file that gives instruction files further names.
    names_setting: str = ""
    rules: RuleFormat | None = None
    memory: tuple[MemoryFolder, ...] = ()
    # Paths that people write by mistake, each with the one that is read. A folder ends in `/`.
    mistakes: Mapping[str, str] = _NONE
    # A path in the home folder, a variable that moves it, and its place below the variable's value. The first wins.
    moved_by: tuple[tuple[str, str, str], ...] = ()
    prompts: tuple[PromptFormat, ...] = ()
    settings_files: tuple[SettingsFile, ...] = ()
    hooks: HookFormat | None = None
    servers: ServerFormat | None = None
    # The usual tools that a matcher may name, and whether another agent's name is sure to be none of its own.
    tools: tuple[str, ...] = ()
    tools_are_complete: bool = False
    # What its hooks and servers write for the project's folder, and for a plugin's.
    project_variables: tuple[str, ...] = ()
    plugin_variables: tuple[str, ...] = ()
    plugin_manifest: str = ""
    # Settings besides hooks and servers whose `command` is a line of shell.
    command_settings: tuple[str, ...] = ()

    @property
    def loads_nested(self) -> bool:
        return self.layout.on_demand if self.layout else self.on_demand
