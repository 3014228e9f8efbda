"""Front matter that makes an agent drop or misread a file."""

import re
from collections.abc import Iterator, Mapping

from memlint.agents import claude_text
from memlint.agents.components.prompts import Drop, key_place, misplaced_front_matter, parsed, why_dropped, yaml_error
from memlint.agents.components.rule_scopes import rule_faults, tolerated
from memlint.agents.registry import AGENTS
from memlint.agents.roles import COMMAND, IMPORTED, INSTRUCTIONS, RULE, SKILL, SUBAGENT
from memlint.agents.spec import REQUOTED_YAML
from memlint.findings import Finding, Place
from memlint.markdown.document import Document
from memlint.markdown.front_matter import TEXT
from memlint.view.components import PromptReader, prompt_readers
from memlint.view.repo import Repo, Source
from memlint.wording import clip, series
from memlint.workspace.paths import folder_of, name_of

# From the Agent Skills specification.
_LONGEST = {"name": 64, "description": 1_024, "compatibility": 500}
_CLAUDE_LISTING = 1_536
_NAMED = "another file sends the agent to it by name"
_FORGIVEN = "the agents that read it forgive this"


def faults_in(repo: Repo, source: Source) -> Iterator[Finding]:
    document = source.document
    parts = {name: repo.file_roles[name] for name in source.names if name in repo.file_roles}
    agents = {file_role.owner for file_role in parts.values() if file_role.role == RULE}.intersection(repo.agents)
    if agents and (drop := misplaced_front_matter(document)):
        yield _finding(drop, "it is ignored")
        return
    for agent in sorted(filter(None, agents)):
        yield from rule_faults(document, agent)
    if source.role in (SKILL, SUBAGENT, COMMAND):
        readers = [reader for name, file_role in parts.items() for reader in prompt_readers(repo, name, file_role)]
        if readers or not all(file_role.near_miss for file_role in parts.values()):
            yield from _in_prompt(repo, source, readers)
    elif "claude" in source.agents and source in repo.texts:
        yield from _swallowed(document)


def _finding(drop: Drop, effect: str, reason: str = "") -> Finding:
    reason = drop.reason or reason
    message = f"{drop.cause}, so {effect}"
    return Finding(drop.place, message, drop.help, doubtful=bool(reason), reason=reason, subject=drop.subject)


def _swallowed(document: Document) -> Iterator[Finding]:
    """Claude Code drops everything between a ruler on line 1 and the next, whatever it is."""
    start, end, _ = claude_text.front_extent(document)
    lost = document.text[start:end]
    if lost.strip() and not re.match(r"(?:\s*+#.*+)*+\s*+[\w-]+:", lost):
        message = f"Claude Code takes lines 1 to {document.line_at(end)} for front matter and does not send them"
        yield Finding(document.line_place(1), message, "remove the `---` on line 1")


def _in_prompt(repo: Repo, source: Source, readers: list[PromptReader]) -> Iterator[Finding]:
    document, chosen = source.document, repo.selection.agents
    counted = [reader for reader in readers if reader.agent in repo.agents or (reader.is_owner and chosen is None)]
    dropped = _dropped(repo, source, counted)
    if dropped and not dropped.doubtful:
        yield dropped
        return
    owners = [reader for reader in readers if reader.is_owner]
    for_claude = any(reader.agent == "claude" for reader in owners) or (source.published and source.role != SKILL)
    parser = REQUOTED_YAML if for_claude else next((r.form.parser for r in owners if r.form.parser), REQUOTED_YAML)
    # What an agent does with a command or subagent whose front matter it cannot parse is known for Claude Code alone.
    is_judged = source.role == SKILL or (for_claude and source.owner == "claude" and source.path.endswith(".md"))
    if is_judged and not (dropped and source.role == SUBAGENT and not source.published):
        read, reason = parsed(document, parser), _why_no_skill(repo, source)
        if drop := yaml_error(document, read) if read and read.fault else misplaced_front_matter(document):
            yield _finding(drop, f"the {source.role} loses its description", reason)
            return
        if source.role == SKILL and not dropped and document.front_matter and document.front_matter.fault:
            yield tolerated(document)
        if source.role == SKILL and not (dropped and dropped.place == Place(source.path)):
            strict = document.front_matter.fields if document.front_matter else {}
            fields = strict or (read.fields if read else {})
            texts = {key: value.text for key, value in fields.items() if value.kind == TEXT and value.text.strip()}
            only_claude = bool(owners) and all(reader.agent == "claude" for reader in owners)
            yield from _against_specification(repo, source, texts, only_claude)
            yield from _cut_short(document, only_claude)
    if dropped:
        yield dropped
    elif source.role == SUBAGENT and any(reader.form.unique_names and reader.is_owner for reader in counted):
        yield from _same_name(repo, source)


def _dropped(repo: Repo, source: Source, readers: list[PromptReader]) -> Finding | None:
    """The surest cause for which an agent drops the file, with all the agents that drop it for that."""
    causes: dict[Drop, list[PromptReader]] = {}
    for reader in readers:
        if drop := why_dropped(source.document, reader.agent, reader.form):
            causes.setdefault(drop, []).append(reader)
    findings = []
    for drop, dropping in causes.items():
        titles = list(dict.fromkeys(AGENTS[reader.agent].title for reader in dropping))
        is_meant_for_them = any(reader.is_owner or reader.folder.startswith(".agents/") for reader in dropping)
        reason = _why_no_prompt(repo, source) if is_meant_for_them else "the folder is another agent's"
        effect = f"{series(titles)} {'drop' if titles[1:] else 'drops'} the {source.role}"
        findings.append(_finding(drop, effect, reason))
    return min(findings, key=lambda finding: finding.doubtful, default=None)


def _why_no_prompt(repo: Repo, source: Source) -> str:
    """People also keep notes, and text for other prompts to read, beside their subagents."""
    name = name_of(source.names[0])
    if source.role != SUBAGENT or name.endswith((".toml", ".agent.md")):
        return ""
    if name.startswith(("_", ".")) or name.partition(".")[0].isupper() or "template" in name.lower():
        return "its name is that of a note"
    if source.document.body_start or misplaced_front_matter(source.document):
        return ""
    if name_of(folder_of(source.names[0])) != "agents" or ".github/" in source.names[0]:
        return "it may be a note"
    return _NAMED if _is_named(repo, source, name) else ""


def _is_named(repo: Repo, source: Source, name: str) -> bool:
    others = repo.with_role(INSTRUCTIONS, RULE, IMPORTED, SKILL, SUBAGENT, COMMAND)
    return any(name in other.document.text for other in others if other is not source)


def _why_no_skill(repo: Repo, source: Source) -> str:
    """A `SKILL.md` that lies where no agent looks may be a plain document."""
    if source.role != SKILL or not source.published:
        return ""
    if (
        source.bundle
        and not source.document.body_start
        and _is_named(repo, source, "/".join(source.path.split("/")[-2:]))
    ):
        return _NAMED
    is_usual = "skill" in (source.bundle or "").lower() or (not source.bundle and source.document.body_start)
    return "" if is_usual else "the file is in no folder of skills"


def _subagents_by_name(repo: Repo) -> dict[tuple[str | None, str, str], list[Source]]:
    found: dict[tuple[str | None, str, str], list[Source]] = {}
    for source in repo.with_role(SUBAGENT):
        read = source.document.loose_front_matter
        if read and "name" in read.fields and not source.published:
            found.setdefault((source.owner, source.folder, read.fields["name"].text), []).append(source)
    return found


def _same_name(repo: Repo, source: Source) -> Iterator[Finding]:
    read = source.document.loose_front_matter
    name = read.fields["name"].text if read and "name" in read.fields else ""
    first = repo.shared(_subagents_by_name).get((source.owner, source.folder, name), [source])[0]
    if first is not source:
        message = f"{repo.files.shown(first.path)} has the same `name`, so only one of the two loads"
        yield Finding(key_place(source.document, "name"), message, "rename one, or remove it")


def _against_specification(
    repo: Repo, source: Source, texts: Mapping[str, str], only_claude: bool
) -> Iterator[Finding]:
    """Claude Code forgives most of what the specification forbids, so those faults only hint for its skills."""
    document, folder_name = source.document, name_of(folder_of(source.names[0]))
    forgiven = _FORGIVEN if only_claude else _why_no_skill(repo, source)
    if missing := [f"`{key}`" for key in ("name", "description") if key not in texts]:
        message, reason = (
            f"the skill has no {' and no '.join(missing)}",
            _FORGIVEN if "description" in texts else forgiven,
        )
        advice = "agents choose a skill by its description; add the front matter"
        yield Finding(Place(document.path), message, advice, doubtful=bool(reason), reason=reason)
    name = texts.get("name", folder_name)
    if (
        "name" in texts
        and folder_name
        and (name != folder_name or not re.fullmatch(r"[^\W_A-Z]+(?:-[^\W_A-Z]+)*", name))
    ):
        message = f"the name must be the folder's, `{clip(folder_name)}`, in lower-case letters, digits and hyphens"
        yield Finding(key_place(document, "name"), message, "rename one of them", doubtful=True, reason=_FORGIVEN)
    listed = len(texts.get("description", "")) + len(texts.get("when_to_use", ""))
    if only_claude and listed > _CLAUDE_LISTING:
        message = f"Claude Code cuts the description, which has {listed:,} characters, at {_CLAUDE_LISTING:,}"
        yield Finding(key_place(document, "description"), message, "move the detail into the body", size=listed)
        return
    for key, most in _LONGEST.items():
        if (length := len(texts.get(key, "").strip())) > most:
            message = f"`{key}` has {length:,} characters, and the Agent Skills specification allows {most:,}"
            reason = forgiven if key == "description" else _FORGIVEN
            place = key_place(document, key)
            yield Finding(place, message, "shorten it", doubtful=bool(reason), reason=reason, size=length)


def _cut_short(document: Document, for_claude: bool) -> Iterator[Finding]:
    value = document.loose_front_matter.fields.get("description") if document.loose_front_matter else None
    written = document.text[value.start : value.end] if value else ""
    # `# ` is a comment that is meant; `#12` is part of a sentence.
    comment = r"|(?<= )#(?=\S)" if written[:1] not in "\"'" else ""
    if value and (mark := re.search(("---" if for_claude else "(?!)") + comment, written)):
        place = document.place(value.start + mark.start(), value.end)
        advice = "remove the dashes" if mark[0] == "---" else "put the description in quotes"
        yield Finding(place, f"the description ends at `{mark[0]}`, and the rest is lost", advice)
