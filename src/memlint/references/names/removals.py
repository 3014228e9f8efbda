"""Tells which missing names the repository once defined, and what became of them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from memlint.findings import Edit
from memlint.history.evidence import Removal
from memlint.markdown.blocks import FENCE
from memlint.markdown.document import normalised
from memlint.project.packages import key_of
from memlint.project.requirements import OWN
from memlint.references.names import definitions as defined
from memlint.references.names.definitions import definition_in, is_sample_code, is_source
from memlint.references.names.mentions import IN_FENCE, OPTION, SLASH
from memlint.references.names.renames import Replacement, replacement_of
from memlint.references.reference import Reference
from memlint.references.verdicts import DeadReference
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.tree import Workspace

_Named = list[tuple[Source, Reference]]
_PREFIXES = {OPTION: "--", SLASH: "/"}
_KINDS = {OPTION: defined.FLAG, SLASH: defined.SLASH_COMMAND}
# Programs and services read variables that start with these, whether or not the repository's code does.
_OTHERS_VARIABLES = frozenset(
    """ANTHROPIC AWS AZURE CARGO CGO CLAUDE CODEX CUDA DOCKER GEMINI GH GIT GITHUB GOOGLE HF HTTP HTTPS JAVA LD NO NODE
    NPM OPENAI OTEL PIP RAILS RUST SSH UV XDG""".split()
)


class _Loss(NamedTuple):
    """What the removing change did to one name."""

    removal: Removal
    kind: str
    # The defining file before that change.
    before: str
    replacement: Replacement | None


def removed_definitions(repo: Repo, named: _Named) -> Iterator[DeadReference]:
    """Of these names, which no code holds now."""
    spellings = {name: reference.details[0] for _, reference in named for name in _names_in_code(reference)}

    def kind_in(path: str, text: str, name: str) -> str:
        return definition_in(path, text, name, _KINDS.get(spellings[name], ""))

    mentions = {(one.document, one.line, name) for _, one in named for name in _names_in_code(one)}
    removals = repo.history.name_removals(mentions, is_source, lambda *asked: bool(kind_in(*asked)))
    history, text_at = repo.history, cache(lambda files, path: normalised(files.read(path) or b""))

    @cache
    def loss(name: str, removal: Removal) -> _Loss:
        path = removal.paths[0]
        before = text_at(history.before(removal), path)
        new = replacement_of(name, before, text_at(history.after(removal), path))
        if new and new.name not in text_at(repo.files, path):
            new = new._replace(is_sure=False)
        return _Loss(removal, kind_in(path, before, name) or "name", before, new)

    found = [
        (source, reference, loss(name, removal))
        for source, reference in named
        for name in _names_in_code(reference)
        if (removal := removals.get((source.document, reference.line, name))) and not _is_file_name(repo.files, name)
    ]
    others = {reference: _other_spellings(reference.name, lost) for _, reference, lost in found}
    absent = history.absent({other for each in others.values() for other in each}, packages=True)
    return (_dead(repo, source, one, lost) for source, one, lost in found if absent.issuperset(others[one]))


def _names_in_code(reference: Reference) -> set[str]:
    return {reference.name, reference.name.replace("-", "_")} if reference.details[0] == OPTION else {reference.name}


def _is_file_name(files: Workspace, name: str) -> bool:
    """Then it may name a module, or a component that is its file's default export."""
    return any(name in (part.partition(".")[0] for part in path.split("/")) for path in files.listing.containing(name))


def _other_spellings(name: str, loss: _Loss) -> list[str]:
    """Libraries derive a flag or a variable from the name of a field, after a prefix of the program's own."""
    if loss.replacement or loss.kind not in (defined.FLAG, defined.ENVIRONMENT):
        return []
    if loss.kind == defined.FLAG:
        return [name.replace("-", "_"), name.replace("-", "")]
    rest = name.partition("_")[2]
    return [name, rest] if "_" in rest else [name]


def _dead(repo: Repo, source: Source, reference: Reference, loss: _Loss) -> DeadReference:
    name, path, prefix = clip(reference.name), clip(loss.removal.paths[0]), _PREFIXES.get(reference.details[0], "")
    dead = DeadReference(
        source,
        reference,
        f"the {loss.kind} `{prefix}{name}` is no longer in the code",
        "name what took its place, or remove the mention",
        removal=loss.removal,
        event=f"it was removed from `{path}`",
        doubt=_doubt(repo, reference, loss),
        subject=prefix + name,
    )
    if not loss.replacement or not loss.replacement.is_sure:
        return dead
    heir = loss.replacement.name.replace("_", "-") if prefix == "--" and "-" in name else loss.replacement.name
    help = f"it is now `{prefix}{clip(heir)}`, in `{path}`"
    return dead._replace(event="it was renamed", help=help, fix=(Edit(reference.place, heir),))


def _doubt(repo: Repo, reference: Reference, loss: _Loss) -> str:
    name, path = reference.name, loss.removal.paths[0]
    # Advice holds whether or not its example exists.
    if reference.stance.kind == "example":
        return "the text seems to give it as an example"
    if repo.files.in_submodule(path):
        return "its file is now in a submodule, which is not searched"
    if loss.kind == defined.ENVIRONMENT and not loss.replacement:
        owner, packages = name.partition("_")[0], repo.manifests.packages
        libraries = (
            one for _, one in packages.called(key_of(owner), packages.paths) if key_of(owner) and one.kind != OWN
        )
        return "another program may read it" if owner in _OTHERS_VARIABLES or any(libraries) else ""
    if reference.details[1] == IN_FENCE and (block := reference.statement):
        lines = reference.document.blocks[block.position].text.split("\n")
        own = next((line.strip() for line in lines if name in line and definition_in(path, line, name)), "")
        # A block that quotes the definition is stale with it.
        if own not in loss.before:
            return "the block of code defines it for itself"
        if is_sample_code(path):
            return "only a test or an example defined it"
    blocks = (block for block in reference.document.blocks if block.kind == FENCE and name in block.text)
    own_lines = (line.strip() for block in blocks for line in block.text.split("\n") if name in line)
    signatures = [line.partition("(")[0] for line in own_lines if definition_in(path, line, name)]
    # A design may describe something of its own under a name that the code happened to have.
    if signatures and not any(line.strip().startswith(tuple(signatures)) for line in loss.before.split("\n")):
        return "a block of code in this file defines it for itself"
    return ""
