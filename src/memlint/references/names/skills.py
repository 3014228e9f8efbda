"""Finds the slash commands, skills and subagents whose file was deleted."""

import re
from collections.abc import Iterator

from memlint.agents.roles import COMMAND, SKILL, SUBAGENT
from memlint.findings import Edit
from memlint.references.names.mentions import SLASH
from memlint.references.reference import Reference
from memlint.references.verdicts import DeadReference, counts_only_new
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import folder_of, name_of

# Agents have these built in, so they work when a project's own version is deleted.
_BUILT_IN = frozenset(
    """agents batch clear code-review compact config context debug diff doctor explore help hooks init loop memory model
    plan pr-comments release-notes review security-review simplify status verify""".split()
)
_SKILL_FILE = ("skill", "skills/{}/SKILL.md")
_SLASH_FILES = (("command", "commands/{}.md"), ("command", "commands/{}.toml"), ("command", "prompts/{}.prompt.md"))
_SUBAGENT_FILES = (("subagent", "agents/{}.md"), ("subagent", "agents/{}.agent.md"), ("subagent", "agents/{}.toml"))


def deleted_skills(repo: Repo, named: list[tuple[Source, Reference]]) -> Iterator[DeadReference]:
    present = {name for source in repo.with_role(SKILL, COMMAND, SUBAGENT) for name in _names_of(source)}
    found = [
        dead
        for source, reference in named
        if reference.name.rpartition(":")[2] not in present and reference.name not in _BUILT_IN
        if (dead := _deleted(repo, source, reference))
    ]
    # Settings may enable a plugin that now brings it, or the project's own program may take the same command.
    absent = repo.history.absent({_sought(dead.reference) for dead in found})
    return (dead for dead in found if _sought(dead.reference) in absent)


def _sought(reference: Reference) -> str:
    return f"/{reference.name}" if reference.name.isalnum() else reference.name


def _name_of(path: str) -> str:
    return name_of(folder_of(path)) if path.endswith("SKILL.md") else name_of(path).partition(".")[0]


def _names_of(source: Source) -> list[str]:
    """By its files, and by its front matter."""
    declared = re.search(r"(?m)^name *[:=] *[\"']?([\w:-]+)", source.document.text[:2_000])
    return [*map(_name_of, source.names), *(declared.groups() if declared else ())]


def _deleted(repo: Repo, source: Source, reference: Reference) -> DeadReference | None:
    name, is_slash, files = reference.name, reference.details[0] == SLASH, repo.files

    def fits(path: str) -> bool:
        """`docs/commands/x.md` is a page of a manual. What git ignores may be installed on each machine."""
        is_an_agents = "/." in f"/{path}" or path.endswith("SKILL.md")
        return is_an_agents and not files.may_exist(path) and not repo.is_sample(path)

    for kind, pattern in (_SKILL_FILE, *(_SLASH_FILES if is_slash else _SUBAGENT_FILES)):
        written = pattern.format(name.replace(":", "/"))
        only_new = counts_only_new(repo, source)
        if removal := repo.history.path_removal(source.document, reference.line, written, fits, only_new=only_new):
            old, slash = removal.paths[0], "/" * is_slash
            # A folder that is now a link, or a submodule, may hold it.
            if any(files.listing.ending(name)):
                return None
            dead = DeadReference(
                source,
                reference,
                f"the {kind} `{slash}{clip(name)}` does not exist",
                "name what took its place, or remove the mention",
                removal=removal,
                event=f"`{clip(old)}` was removed",
                subject=slash + clip(name),
            )
            new = repo.history.renamed(old)
            heir = _name_of(new) if new else ""
            if ":" in name or not re.fullmatch(r"[\w-]+", heir) or new != old.replace(written, pattern.format(heir)):
                return dead
            fix = (Edit(reference.place, heir),)
            return dead._replace(event="it was renamed", help=f"it is now `{slash}{clip(heir)}`", fix=fix)
    return None
