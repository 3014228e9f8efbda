"""`memlint hook`: answers the after-edit hook of Claude Code, Codex or Gemini CLI.

To these agents status 2 means "block", and can replace the tool's result. So findings go back as added context with
status 0, and a failure of memlint's own is status 1, which only tells the user.
"""

import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from memlint.agents.roles import PROSE_SUFFIXES, role_of
from memlint.cli import CLEAN, complain
from memlint.cli.arguments import narrowing, request_for, whole_path
from memlint.engine import session
from memlint.engine.cache import CacheFolder, digest
from memlint.errors import UsageError
from memlint.findings import Finding
from memlint.workspace.git import find_root
from memlint.workspace.opening import home_folder, root_for_audit, root_of
from memlint.workspace.paths import from_system, is_within

_FAILED = 1
_EVENTS = ("PostToolUse", "AfterTool")
_PATCHED = r"(?m)^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+?)\s*$"
# Claude Code saves longer feedback to a file, and so does Codex from about 2,500 tokens.
_MOST_CHARACTERS = 6_000
_USAGE = """usage: memlint hook

Answers an agent's after-edit hook. It reads the event as JSON on standard input, and tells the agent of the findings in
the files that it has just edited, and of the instructions that its edits to code have made untrue. Register it for
PostToolUse (Claude Code, Codex) or AfterTool (Gemini CLI)."""


def main(arguments: list[str]) -> int:
    if arguments or sys.stdin.isatty():
        asked = arguments in (["--help"], ["-h"])
        print(_USAGE, file=sys.stdout if asked else sys.stderr)
        return CLEAN if asked else _FAILED
    try:
        event = _read_event()
        feedback = _feedback(sorted(_findings(event), key=lambda finding: finding.severity))
    except (UsageError, OSError) as error:
        complain(str(error))
        return _FAILED
    if feedback:
        answer = {"hookEventName": event["hook_event_name"], "additionalContext": feedback}
        print(json.dumps({"hookSpecificOutput": answer}))
    return CLEAN


def _read_event() -> dict[str, Any]:
    try:
        event = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        raise UsageError("`memlint hook` expects an agent's hook event, as one JSON object on standard input")
    return event


def _edited(given: dict[str, Any]) -> list[str]:
    if isinstance(path := given.get("file_path"), str):
        return [path]
    # Codex names no path; its patch does.
    command = given.get("command")
    parts = command if isinstance(command, list) else [command]
    return [path for part in parts for path in re.findall(_PATCHED, str(part))]


def _findings(event: dict[str, Any]) -> Iterator[Finding]:
    given = event.get("tool_input")
    is_read = "read" in str(event.get("tool_name")).lower()
    if event.get("hook_event_name") not in _EVENTS or not isinstance(given, dict) or is_read:
        return
    cwd = str(event.get("cwd") or ".")
    edited = [from_system(os.path.abspath(os.path.join(cwd, path))) for path in _edited(given)]
    for (root, is_personal), paths in _repositories(cwd, edited, is_shell="command" in given).items():
        request = request_for(root)._replace(user=is_personal)
        report = session.report(request)
        if report.failures:
            raise UsageError("\n".join(report.failures))
        present = [path for path in paths if os.path.isfile(path)]
        own = list(filter(narrowing(request, present), report.findings)) if present else []
        caused = [finding for finding in report.findings if finding.caused_by_change]
        yield from dict.fromkeys([*own, *(() if is_personal else _untold(root, str(event.get("session_id")), caused))])


def _repositories(cwd: str, edited: list[str], is_shell: bool) -> dict[tuple[str, bool], list[str]]:
    """The edited files by their root, which may be a worktree inside the agent's, and by whether they are personal."""
    here = root_for_audit(root_of(cwd))
    # A shell command does not say what it changed.
    runs: dict[tuple[str, bool], list[str]] = {(here, False): []} if is_shell and not edited and find_root(here) else {}
    for path in edited:
        whole = whole_path(path)
        is_inside, own = is_within(whole, here), find_root(os.path.dirname(whole))
        # An agent keeps its memory in the home folder, so an edit there is checked as with `--user`.
        is_personal = not is_inside and (not own or whole.startswith(f"{home_folder()}/."))
        if role_of(path) or (not is_personal and (own or path.lower().endswith(PROSE_SUFFIXES))):
            runs.setdefault((from_system(own) if own and not is_personal else here, is_personal), []).append(path)
    return runs


def _untold(root: str, session_id: str, caused: list[Finding]) -> list[Finding]:
    """Each is told once, after the edit that caused it, and not again after every later edit."""
    folder = CacheFolder(root)
    keys = [digest(repr((session_id, f.rule, f.place.path, f.subject)).encode()) for f in caused]
    told = folder.load("told") or []
    if keys != told:
        folder.save("told", keys)
    return [finding for finding, key in zip(caused, keys, strict=True) if key not in told]


def _feedback(findings: list[Finding]) -> str:
    if not findings:
        return ""
    from memlint.report.terminal import brief
    from memlint.report.text import inert

    lines, room = list[str](), _MOST_CHARACTERS
    for finding in findings:
        line = f"- {brief(finding)}" + (f" ({inert(finding.help)})" if finding.help else "")
        if (room := room - len(line.encode())) < 0:
            lines.append(f"- and {len(findings) - len(lines):,} more, which `memlint` lists")
            break
        lines.append(line)
    return "\n".join(["After your edit, memlint finds these faults in the agent instructions:", *lines])
