"""Finds the commands whose script, target or task is not defined."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from memlint.findings import Edit, Finding
from memlint.history.evidence import Removal
from memlint.project.manifests import Manifests
from memlint.references.commands.definitions import Definitions, Target
from memlint.references.commands.folders import folders_run_in, names_folder, runs_in_missing_folder
from memlint.references.commands.mentions import command_mentions
from memlint.references.commands.runners import MISE, NOTHING, PROGRAM, calls_of
from memlint.references.placeholders import is_placeholder
from memlint.references.reference import COMMAND, Reference, references_in
from memlint.references.shell import folder_after, shell_commands
from memlint.references.unparsed import unparsed_manifests
from memlint.references.verdicts import (
    NONE,
    STRONG,
    WEAK,
    DeadReference,
    counts_only_new,
    findings_for,
    sources_with_references,
)
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import folder_of
from memlint.workspace.tree import Workspace

# The text is searched for the names of this many folders that define a script.
_MOST_OTHERS = 50


class _Undefined(NamedTuple):
    evidence: int
    # Manifests in other folders that define the name. They excuse it, unless its own manifest once had it.
    others: tuple[str, ...] = ()


def findings(repo: Repo) -> Iterator[Finding]:
    resolver = _Resolver(repo)
    dead = [
        found
        for source in sources_with_references(repo)
        for reference in references_in(source.document, COMMAND, command_mentions)
        if (found := resolver.dead(source, reference))
    ]
    # Where a command is run is often said only once.
    away = {one.message for one in dead if not one.removal and runs_in_missing_folder(repo.files, one.reference)}
    doubt = "the text runs it in a folder that is not in this repository"
    yield from findings_for(one._replace(doubt=doubt) if one.message in away else one for one in dead)
    yield from unparsed_manifests(resolver.unchecked)


class _Resolver:
    def __init__(self, repo: Repo) -> None:
        self.repo, self.now = repo, Definitions(repo.manifests, repo.is_sample)
        # For each manifest that does not parse, a command that it kept from being checked.
        self.unchecked: dict[str, tuple[Source, Reference]] = {}
        self._undefined, self._at = cache(self._look_up), cache(self._definitions)
        self._removed = cache(lambda patterns: _words(repo.history.removed_text(patterns)))
        self._is_in_change = cache(lambda word: bool(repo.history.in_changed_files([word])))
        self._folder = cache(partial(folder_after, repo.files))

    def dead(self, source: Source, reference: Reference) -> DeadReference | None:
        program, otherwise, chosen, package, steps = reference.details
        text, name = source.document.text, reference.name
        folder = self._folder(source.folder, tuple(text[start:end] for start, end in steps))
        if folder is None:
            return None
        target = Target(program, name, folder, text[slice(*chosen)], text[slice(*package)].strip("'\""))
        undefined, manifest = self._undefined(target, otherwise)
        if manifest in self.now.manifests.broken and otherwise <= PROGRAM and not self.repo.is_sample(manifest):
            self.unchecked.setdefault(manifest, (source, reference))
        if not undefined or any(names_folder(reference, folder_of(other)) for other in undefined.others[:_MOST_OTHERS]):
            return None
        noun = target.runner.noun
        owner = f"`{clip(manifest)}` has no" if manifest else f"no `{target.runner.manifests[0]}` has a"
        dead = DeadReference(
            source, reference, f"{owner} {noun} `{clip(name)}`", f"name a {noun} that exists, or define this one"
        )
        # Where only a new fault counts, one look at the changed files spares reading the log.
        is_moot = counts_only_new(self.repo, source) and not self._is_in_change(name.rpartition(":")[2])
        if not is_moot and (removal := self._removal(reference, target, bool(undefined.others))):
            if proven := self._with_proof(dead._replace(removal=removal), target, otherwise):
                is_elsewhere = any(self._runs_in(source, other) for other in undefined.others[:_MOST_OTHERS])
                return proven._replace(doubt="the file runs commands in a folder that defines it" * is_elsewhere)
        if undefined.evidence == NONE:
            return None
        doubt = "the text gives it as an alternative to another command" * _is_alternative(reference)
        return dead._replace(evidence=undefined.evidence, doubt=doubt)

    def _runs_in(self, source: Source, manifest: str) -> bool:
        """Whether the text around any of the file's commands gives the path of that manifest's folder."""
        folder = folder_of(manifest)
        commands = references_in(source.document, COMMAND, command_mentions)
        return folder in source.document.text and any(folder in folders_run_in(one) for one in commands)

    def _look_up(self, target: Target, otherwise: int) -> tuple[_Undefined | None, str | None]:
        """None if the command may work; and the manifest that it would read."""
        now, manifest = self.now, self.now.manifest_for(target)
        others = now.candidates(target)
        if manifest in others or now.runs_otherwise(target) or (otherwise != NOTHING and now.is_dependency(target)):
            return None, manifest
        if others:
            is_plain = manifest and not (target.package or target.chosen_folder) and now.definer(target)
            # A nested file may always mean the root's script.
            return _Undefined(NONE, tuple(others)) if is_plain and "/" in others[0] else None, manifest
        is_script = otherwise == NOTHING or (otherwise == PROGRAM and now.looks_like_script(target))
        if not is_script or _is_made_up(target):
            return _Undefined(NONE), manifest
        return _Undefined(STRONG if any(now.every(target.runner)) else WEAK), manifest

    def _definitions(self, files: Workspace) -> Definitions:
        return Definitions(Manifests(files), self.repo.is_sample)

    def _removal(self, reference: Reference, target: Target, only_own: bool) -> Removal | None:
        runner, own = target.runner, self.now.manifest_for(target)
        patterns = (f"/{own}", *runner.parts) if only_own else (*runner.manifests, *runner.parts)
        # The name of a task that is a file is in no file's text.
        if target.name not in self._removed(patterns) and runner is not MISE:
            return None

        def was_defined(files: Workspace) -> bool:
            then = self._at(files)
            if only_own:
                return then.candidates(target) == [own] == [then.definer(target)]
            return then.definer(target) is not None

        return self.repo.history.ended(reference.document, reference.line, was_defined, patterns)

    def _with_proof(self, dead: DeadReference, target: Target, otherwise: int) -> DeadReference | None:
        assert dead.removal
        history, name = self.repo.history, target.name
        before, after = self._at(history.before(dead.removal)), self._at(history.after(dead.removal))
        if not (path := before.definer(target)):
            return dead
        old = before.tasks(target.runner, path).bodies
        # A script such as `"tsc": "tsc -b"` only wrapped a program, which runs without it.
        if otherwise != NOTHING and old[name].split()[:1] == [name]:
            return None
        new = after.tasks(target.runner, path).bodies if path in after.files.listing else {}
        heirs = [heir for heir in new.keys() - old.keys() if new[heir] == old[name]]
        if len(heirs) != 1 or not old[name] or not self.now.definer(target._replace(name=heirs[0])):
            return dead
        heir = heirs[0]
        # `npm start` has no such form for another name, and a new name may be one of the program's own subcommands.
        call = _callable(dead.reference, target, heir)
        fix = (Edit(dead.reference.place, call),) if call else ()
        return dead._replace(event="it was renamed", help=f"it is now `{clip(heir)}`", fix=fix)


def _words(manifest_lines: str) -> set[str]:
    """All that may be a name, as in `"db:seed":`, `db\\:seed:` and `[tasks.seed]`."""
    words = {word.rstrip(":") for word in re.findall(r"[\w:.-]+", manifest_lines.replace("\\:", ":"))}
    return words.union(*(re.split(r"[.:]", word) for word in words))


def _is_alternative(reference: Reference) -> bool:
    """Stock advice offers each program's command, as in "`npm run dev` or `composer dev`"; "vs" sets two apart."""
    document = reference.document
    line = [one for one in references_in(document, COMMAND, command_mentions) if one.line == reference.line]
    for first, second in pairwise(line):
        if reference in (first, second) and (
            gap := re.search(r"`([^`]{1,20})`", document.text[first.end : second.start])
        ):
            is_other_program = first.details[0] != second.details[0]
            if re.search(r"\bvs\b", gap[1]) or (is_other_program and gap[1].strip(" ,，") in ("or", "或", "或者")):
                return True
    return False


def _is_made_up(target: Target) -> bool:
    # What would be a placeholder in a path is a usual ending of a script, as in `test:file`.
    is_usual = target.name.endswith((":file", ":package", ":component", ":module"))
    return target.name in (target.runner.noun, "command") or (is_placeholder(target.name) and not is_usual)


def _callable(reference: Reference, target: Target, heir: str) -> str:
    """The text that calls the new name in the place of the old one; "" if there is none."""
    if not all(mark.isalnum() or mark in ":._-" for mark in heir):
        return ""
    before = reference.document.text[max(0, reference.start - 300) : reference.start]
    opening = before[before.rfind(f"{target.program} ") :]
    for text in (heir, f"run {heir}"):
        if any(call.name.text == heir for words in shell_commands(opening + text, 0) for call in calls_of(words)):
            return text
    return ""
