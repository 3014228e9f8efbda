"""`memlint hook` as the real agents call it: its feedback must reach the model. Opt-in: see docs/recording.md."""

import json
import re
import shlex

import pytest

from tests.agents import cases
from tests.agents.real import claude, codex, gemini
from tests.agents.real.mock_model import Call
from tests.agents.real.running import Stage, needs, text_of
from tests.sandbox import SCRIPTS

DEAD, LIVE = "@docs/gone.md\n", "@docs/style.md\n"


def staged(agent, root, settings, event, matcher):
    hook = {"type": "command", "command": shlex.join([str(SCRIPTS / "memlint"), "hook"])}
    hooks = json.dumps({"hooks": {event: [{"matcher": matcher, "hooks": [hook]}]}})
    files = {f"repo/{settings}": hooks, "repo/docs/style.md": "Be brief.\n"}
    case = {"agent": agent, "cwd": "repo", "files": files}
    cases.lay_out(case, root)
    return Stage(case, root)


def rules_told(request):
    """The rules in the feedback that the model got."""
    feedback = text_of(request).partition("memlint found faults")[2].partition("\n\n")[0]
    return re.findall(r"(?m)^- .*?\b((?:budget|import|load|memory|stale)-[a-z-]+)", feedback)


def claude_writes(root, path, text):
    stage = staged("claude", root, ".claude/settings.json", "PostToolUse", "Edit|Write")
    return claude.converse(stage, [Call("Write", {"file_path": str(path), "content": text})], "--allowedTools", "Write")


@needs("claude")
@pytest.mark.parametrize(("text", "rules"), [(DEAD, ["import-missing"]), (LIVE, [])])
def test_claude_hears_of_a_dead_import(root, text, rules):
    assert rules_told(claude_writes(root, root / "repo/CLAUDE.md", text)) == rules


@needs("claude")
@pytest.mark.parametrize(("lines", "rules"), [(201, ["budget-truncated"]), (200, [])])
def test_claude_hears_that_its_memory_is_cut(root, lines, rules):
    index = cases.path_of("home/.claude/projects/{project}/memory/MEMORY.md", root)
    assert rules_told(claude_writes(root, index, "".join(f"- Fact {n}\n" for n in range(lines)))) == rules


@needs("codex")
@pytest.mark.parametrize(
    ("text", "is_approved", "rules"), [(DEAD, True, ["import-missing"]), (LIVE, True, []), (DEAD, False, [])]
)
def test_codex_hears_of_a_dead_import_once_the_hook_is_approved(root, text, is_approved, rules):
    stage = staged("codex", root, ".codex/hooks.json", "PostToolUse", "apply_patch")
    if is_approved:
        codex.approve_hooks(stage)
    call = Call("apply_patch", f"*** Begin Patch\n*** Add File: AGENTS.md\n+{text}*** End Patch\n")
    # Codex offers `apply_patch` only to a model that it knows.
    request = codex.converse(stage, [call], "--sandbox", "workspace-write", "--model", "gpt-5.5")
    assert (root / "repo/AGENTS.md").exists(), text_of(request["input"])[-900:]
    assert rules_told(request) == rules


@needs("gemini")
@pytest.mark.parametrize(("text", "rules"), [(DEAD, ["import-missing"]), (LIVE, [])])
def test_gemini_hears_of_a_dead_import(root, text, rules):
    stage = staged("gemini", root, ".gemini/settings.json", "AfterTool", "write_file|replace")
    path = root / "repo/GEMINI.md"
    call = Call("write_file", {"file_path": str(path), "content": text})
    request = gemini.converse(stage, [call], "--approval-mode", "auto_edit")
    assert path.exists(), text_of(request["contents"])[-900:]
    assert rules_told(request) == rules
