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
from memlint.errors import UsageError
from memlint.findings import Finding
from memlint.workspace.paths import from_system, is_within

_FAILED = 1
_EVENTS = ("PostToolUse", "AfterTool")
_SETTINGS = ("/.claude/settings", "/.codex/config.toml", "/.gemini/settings.json", "/opencode.json")
_PATCHED = r"(?m)^\*\*\* (?:Add File|Update File|Move to): (.+?)\s*$"
# Claude Code saves longer feedback to a file, and so does Codex from about 2,500 tokens.
_MOST_CHARACTERS = 6_000
_USAGE = """usage: memlint hook

Answers an agent's after-edit hook. It reads the event as JSON on standard input, and tells the agent of the findings in
the files that it has just edited. Register it for PostToolUse (Claude Code, Codex) or AfterTool (Gemini CLI)."""


def main(arguments: list[str]) -> int:
    if arguments or sys.stdin.isatty():
        asked = arguments in (["--help"], ["-h"])
        print(_USAGE, file=sys.stdout if asked else sys.stderr)
        return CLEAN if asked else _FAILED
    try:
        event = _read_event()
        cwd = str(event.get("cwd") or ".")
        edited = [from_system(os.path.abspath(os.path.join(cwd, path))) for path in _edited(event)]
        relevant = [path for path in edited if _may_reach_a_prompt(path) and os.path.isfile(path)]
        feedback = _feedback(cwd, relevant) if relevant else ""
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


def _edited(event: dict[str, Any]) -> list[str]:
    given = event.get("tool_input")
    is_read = "read" in str(event.get("tool_name")).lower()
    if event.get("hook_event_name") not in _EVENTS or not isinstance(given, dict) or is_read:
        return []
    if isinstance(path := given.get("file_path"), str):
        return [path]
    # Codex names no path; its patch does.
    command = given.get("command")
    return [
        path
        for part in (command if isinstance(command, list) else [command])
        for path in re.findall(_PATCHED, str(part))
    ]


def _may_reach_a_prompt(path: str) -> bool:
    return path.lower().endswith(PROSE_SUFFIXES) or bool(role_of(path)) or any(part in path for part in _SETTINGS)


def _findings(cwd: str, edited: list[str]) -> Iterator[Finding]:
    """Each file is checked in its own repository, which may be a worktree inside the agent's, or another."""
    from memlint.cli.arguments import narrowing, request_for, whole_path
    from memlint.engine import session
    from memlint.workspace.git import find_root
    from memlint.workspace.opening import home_folder, root_for_audit, root_of

    here = root_for_audit(root_of(cwd))
    runs: dict[tuple[str, bool], list[str]] = {}
    for path in edited:
        whole = whole_path(path)
        is_inside, own = is_within(whole, here), find_root(os.path.dirname(whole))
        # An agent keeps its memory in the home folder, so an edit there is checked as with `--user`.
        is_personal = not is_inside and (not own or whole.startswith(f"{home_folder()}/."))
        if not is_personal or role_of(path):
            runs.setdefault((from_system(own) if own and not is_personal else here, is_personal), []).append(path)
    for (root, is_personal), paths in runs.items():
        request = request_for(root)._replace(user=is_personal)
        report = session.report(request)
        if report.failures:
            raise UsageError("\n".join(report.failures))
        yield from filter(narrowing(request, paths), report.findings)


def _feedback(cwd: str, edited: list[str]) -> str:
    from memlint.report.terminal import brief
    from memlint.report.text import inert

    lines, room = list[str](), _MOST_CHARACTERS
    findings = sorted(_findings(cwd, edited), key=lambda finding: finding.severity)
    for finding in findings:
        line = f"- {brief(finding)}" + (f" ({inert(finding.help)})" if finding.help else "")
        if (room := room - len(line.encode())) < 0:
            lines.append(f"- and {len(findings) - len(lines):,} more, which `memlint` lists")
            break
        lines.append(line)
    return (
        "\n".join(["memlint found faults in the agent instructions that you have just edited:", *lines])
        if lines
        else ""
    )
