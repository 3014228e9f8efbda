"""One settings file as one agent reads it: its faults, its hooks and servers, and the files that those launch."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from memlint.agents import spec as s
from memlint.agents.components import Component, LaunchedFile
from memlint.agents.components.shapes import Fault
from memlint.agents.reader import Reader
from memlint.agents.registry import AGENTS
from memlint.config_files import Keys, strings, table
from memlint.findings import Finding, Place
from memlint.wording import clip
from memlint.workspace.paths import folder_of, is_outside

if TYPE_CHECKING:
    from memlint.agents.components.hooks import Handler
    from memlint.agents.components.launching import Script

_EFFECTS = {
    s.ENTRY: "{} ignores it",
    s.EVENT: "{} runs none of this event's hooks",
    s.FILE: "{} takes nothing of this kind from the file",
    s.SETTINGS: "{} ignores the whole file",
    s.START: "{} does not start",
}


def is_obeyed(reader: Reader, agent: str, path: str) -> bool:
    """Whether the agent's main settings file, at this path, has no fault that voids it."""
    reading = SettingsReading(reader, agent, AGENTS[agent].settings_files[0], path, "")
    return not any(fault.costs in (s.SETTINGS, s.START) for fault in reading.faults)


class SettingsReading:
    """`folder` is the project's or, with `in_plugin`, the plugin's."""

    def __init__(
        self, reader: Reader, agent: str, row: s.SettingsFile, path: str, folder: str, in_plugin: bool = False
    ) -> None:
        self.reader, self.agent, self.row, self.path, self.folder = reader, agent, row, path, folder
        self.spec, self._in_plugin = AGENTS[agent], in_plugin
        self.config = reader.settings(path, row.syntax)
        self.title = row.editor or self.spec.title

    @cached_property
    def _server_format(self) -> s.ServerFormat | None:
        form = self.spec.servers if s.SERVER in self.row.holds else None
        if form and self.row.editor:
            # An editor is not held to what the command line refuses.
            return s.ServerFormat(self.row.servers_key, splits_command=True, only_strings=False)
        if form and self._in_plugin:
            # All plugins use one key, and none can stop the agent.
            return form._replace(key="mcpServers", may_be_unwrapped=True, entry_costs=s.ENTRY)
        return form

    @cached_property
    def _servers(self) -> dict[Keys, Any]:
        form, values = self._server_format, self.config.values
        if not values or (not form and "mcpServers" not in values):
            return {}
        from memlint.agents.components.servers import servers_in

        may_be_unwrapped = self.row.holds == (s.SERVER,) and not is_outside(self.path)
        return servers_in(values, form.key if form else "mcpServers", may_be_unwrapped)

    @cached_property
    def _handlers(self) -> "list[Handler]":
        if not self.spec.hooks or s.HOOK not in self.row.holds or "hooks" not in self.config.values:
            return []
        from memlint.agents.components.hooks import handlers_in

        return [h for h in handlers_in(self.config.get("hooks")) if h.event not in self.spec.hooks.other_keys]

    @cached_property
    def faults(self) -> list[Fault]:
        return list(self._find_faults()) if self.config.values else []

    def _find_faults(self) -> Iterator[Fault]:
        values, row, hooks = self.config.values, self.row, self.spec.hooks
        if s.SETTINGS in row.holds:
            from memlint.agents.components.instruction_settings import CHECKS

            yield from CHECKS[self.agent](self.reader, self.path, self.config)
        if hooks and s.HOOK in row.holds:
            if not values.keys().isdisjoint(("hooks", *hooks.events)):
                from memlint.agents.components.hooks import hook_faults

                yield from hook_faults(self.spec, hooks, values)
            for key in values.keys() - {*row.only_keys, *hooks.events} if row.only_keys else ():
                yield Fault((key,), f"`{clip(key)}` is not allowed here", "remove it", costs=s.SETTINGS)
        if form := self._server_format:
            from memlint.agents.components.servers import server_faults

            yield from server_faults(form, values, self._servers, "servers" in values and self._may_be_editors())
        elif self._servers and s.SETTINGS in row.holds and self.spec.servers:
            right = next(other.path for other in self.spec.settings_files if s.SERVER in other.holds)
            elsewhere = table(self.reader.settings(self.reader.files.join(self.folder, right)).get("mcpServers"))
            reason = f"{right} has the same servers" * all(keys[-1] in elsewhere for keys in self._servers)
            yield Fault(
                ("mcpServers",), "servers are not read from this file", f"move them to {right}", reason, s.ENTRY
            )

    def _may_be_editors(self) -> bool:
        """Visual Studio reads `.mcp.json` too, so that file alone is no sign of Claude Code."""
        if self.row.path != ".mcp.json" or self._in_plugin:
            return False
        claude = AGENTS["claude"]
        return not any(self.reader.files.listing.ending(name) for name in (*claude.signs, *claude.files))

    def findings(self) -> Iterator[Finding]:
        if error := self.config.error:
            effect = _EFFECTS[self.row.error_costs].format(self.title)
            place = Place(self.reader.files.real(self.path), self.config.error_line, 1, self.config.error_line, 1)
            message = f"the file is not valid {self.row.syntax.language} ({clip(error)}), so {effect}"
            yield Finding(place, message, "fix the syntax", subject="")
        for fault in self.faults:
            effect = f", so {_EFFECTS[fault.costs].format(self.title)}" if fault.costs else ""
            if fault.costs == s.FILE:
                effect = effect.replace(
                    "nothing of this kind", "no hooks" if self._is_of_hooks(fault) else "no servers"
                )
            place = self._place(fault.keys, fault.at_value)
            yield Finding(place, fault.message + effect, fault.help, doubtful=bool(fault.reason), reason=fault.reason)

    def _is_of_hooks(self, fault: Fault) -> bool:
        return fault.keys[0] in ("hooks", "version")

    def _place(self, keys: Keys, at_value: bool = False) -> Place:
        document = self.reader.document(self.path)
        assert document
        start, end = self.config.value_span(keys) if at_value else self.config.key_span(keys)
        if not end:
            # A YAML file has no places, so its word is searched for.
            value = self.config.get(str(keys[0]))
            word = str(value[int(keys[1])] if keys[1:] and isinstance(value, list) else value)
            found = re.search(rf"(?<![\w./-]){re.escape(word)}(?![\w/-])", document.text)
            start, end = found.span() if found else (0, 0)
        return document.place(start, end)

    @cached_property
    def _losses(self) -> dict[Keys, str]:
        """What is lost, as the keys above it, and the first cause."""
        losses: dict[Keys, str] = {}
        entries = {*(handler.keys for handler in self._handlers), *self._servers}
        for fault in self.faults:
            if fault.costs in (s.SETTINGS, s.START):
                keys: Keys = ()
            elif fault.costs in (s.FILE, s.EVENT):
                keys = (
                    ("hooks", *fault.keys[1 : 1 + (fault.costs == s.EVENT)]) if self._is_of_hooks(fault) else fault.keys
                )
            elif fault.costs or fault.keys[0] == "hooks":
                inside = (fault.keys[:length] for length in range(1, len(fault.keys) + 1))
                keys = next((k for k in inside if k in entries), fault.keys[: 3 if "matcher" in fault.keys else None])
            else:
                continue
            losses.setdefault(keys, f"{fault.message} (line {self._place(fault.keys).line})")
        return losses

    def _why_dropped(self, keys: Keys) -> str:
        causes = (self._losses.get(keys[:length]) for length in range(len(keys) + 1))
        return next(filter(None, causes), "")

    def _entries(self) -> Iterator[tuple[str, str, Keys, dict[str, Any], str]]:
        """The kind, name, keys and values of each hook and server, and why it is dropped."""
        hooks, form = self.spec.hooks, self._server_format
        is_off = hooks and self.config.get(hooks.off_switch) is True
        for event, keys, values in self._handlers:
            yield s.HOOK, event, keys, values, self._why_dropped(keys) or "a setting turns hooks off" * bool(is_off)
        for keys, values in self._servers.items():
            switch = form and form.off_switch
            is_off = switch and values.get(switch[0]) is switch[1]
            if form or self._why_dropped(keys):
                yield (
                    s.SERVER,
                    str(keys[-1]),
                    keys,
                    values,
                    self._why_dropped(keys) or "it is turned off" * bool(is_off),
                )

    def components(self) -> Iterator[Component]:
        if (error := self.config.error) and not {s.HOOK, s.SERVER}.isdisjoint(self.row.holds):
            place = Place(self.reader.files.real(self.path), self.config.error_line)
            yield Component(
                self.row.holds[-1], "all", place, f"the file is not valid {self.row.syntax.language} ({error})"
            )
        for kind, name, keys, _, dropped in self._entries():
            yield Component(kind, clip(name), self._place(keys), dropped)

    def launched_files(self) -> Iterator[LaunchedFile]:
        """For the hooks and servers that are taken up."""
        entries = [entry for entry in self._entries() if not entry[-1]]
        for key in self.spec.command_settings if s.SETTINGS in self.row.holds else ():
            entries += [(s.HOOK, "", (key,), table(self.config.get(key)), "")] * (key in self.config.values)
        for kind, name, keys, values, _ in entries:
            what = f"the MCP server `{clip(name)}`" if kind == s.SERVER else "the hook" if name else f"`{keys[0]}`"
            for script in self._scripts(kind, values):
                if (path := self._resolve(script.path, values.get("cwd"))) is not None:
                    written = script.path.lstrip("\x01\x02/") if script.path < " " else script.path
                    yield LaunchedFile(self._place_of(written, keys, values), written, path, what, script.is_program)

    def _scripts(self, kind: str, values: dict[str, Any]) -> "Iterator[Script]":
        from memlint.agents.components import launching

        marks = dict.fromkeys(self.spec.project_variables, launching.PROJECT)
        marks |= dict.fromkeys(self.spec.plugin_variables, launching.PLUGIN)
        for key in ("command", "bash", "powershell"):
            words = [
                launching.with_marks(word, marks) for word in strings(values.get(key)) + strings(values.get("args"))
            ]
            if isinstance(values.get(key), str) and words:
                is_line = len(words) == 1 and (kind == s.HOOK or " " in words[0])
                yield from launching.scripts_in_line(words[0]) if is_line else launching.scripts_in_words(words)

    def _resolve(self, path: str, cwd: object) -> str | None:
        """None if it depends on a folder that is not known."""
        from memlint.agents.components.launching import PLUGIN, PROJECT

        files = self.reader.files
        if path.startswith(("/", "~/")) or path[1:3] == ":/":
            return path
        if self._in_plugin or path[0] == PLUGIN:
            return files.join(self.folder, path[2:]) if self._in_plugin and path[:2] == PLUGIN + "/" else None
        if path[0] != PROJECT and cwd not in (None, ".", "${workspaceFolder}"):
            return None
        below = path.removeprefix(PROJECT + "/")
        # Cursor's hooks once started from their own file's folder, and `git rev-parse` gives the root.
        choices = [files.join(folder, below) for folder in (self.folder, "")]
        choices += [files.join(folder_of(self.path), below)] * (not self.spec.version)
        found = next((choice for choice in choices if files.exists(choice)), choices[0])
        return None if is_outside(found) or below < " " else found

    def _place_of(self, written: str, keys: Keys, values: dict[str, Any]) -> Place:
        """The path itself, and no more of its line."""
        document = self.reader.document(self.path)
        assert document
        arguments = ((*keys, "args", at) for at in range(len(strings(values.get("args")))))
        for inner in (*((*keys, key) for key in ("command", "bash", "powershell") if key in values), *arguments):
            if (at := document.text.find(written, *self.config.value_span(inner))) >= 0:
                return document.place(at, at + len(written))
        return self._place(keys)
