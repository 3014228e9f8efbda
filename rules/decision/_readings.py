"""The texts of a repository, read once for all rules about decisions."""

from memlint.api import Repo, Source
from memlint.text.reading import Reading


def readings(repo: Repo) -> list[tuple[Source, Reading]]:
    return [(source, Reading(source.document)) for source in repo.texts]
