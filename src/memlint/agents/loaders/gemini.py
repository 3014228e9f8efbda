"""Gemini CLI, in a folder that the user trusts."""

import re

from memlint.agents import context as c
from memlint.agents.context import Context, Loaded, Mention, Visit
from memlint.agents.loaders.importing import Dialect, Session
from memlint.agents.reader import Reader, folders_between
from memlint.agents.specs.gemini import SETTINGS
from memlint.config_files import strings
from memlint.markdown.document import Document
from memlint.workspace.paths import folder_of, is_within


def mentions(document: Document) -> list[Mention]:
    """No Markdown parser is used: code runs from some backticks to the next as many, across paragraphs."""
    text, found, code_end = document.text, [], 0
    # The longest run that may still find a closer. Each failure costs a pass over the text, so it starts low.
    unclosed = 64
    for mark in re.finditer(r"`+|(?<![^ \t\n])@([A-Za-z./][^ \t\n]*)", text):
        if mark[1] and mark.start() >= code_end and (mark.start() or not document.has_bom):
            found.append(Mention(mark.start(), mark.end(), mark[1]))
        for run in re.finditer("`+", mark[0]):
            start, end = max(mark.start() + run.start(), code_end), mark.start() + run.end()
            # As in the agent's pattern, a run with no closer is tried again one backtick shorter.
            while (length := min(end - start, unclosed)) > 0:
                if (closer := text.find("`" * length, start + length)) >= 0:
                    start = code_end = closer + length
                else:
                    unclosed = length - 1
    return found


DIALECT = Dialect(mentions, hops=5)
# The flat format has no limit on hops; this one keeps memlint's own recursion in bounds.
_FLAT = Dialect(lambda document: mentions(document)[::-1], hops=200)


def file_names(reader: Reader, cwd: str) -> list[str]:
    chosen = reader.setting(_settings(reader, cwd), "context", "fileName")
    return list(dict.fromkeys([*map(str.strip, strings(chosen[-1] if chosen else [])), "GEMINI.md"]))


def _settings(reader: Reader, cwd: str) -> list[str]:
    return [*reader.at_home(SETTINGS), reader.files.join(cwd, SETTINGS)]


def _private_memory(reader: Reader, cwd: str) -> list[str]:
    """The folder of the memory that belongs to the project where the session starts."""
    ids = reader.setting(reader.at_home(".gemini/projects.json"), "projects", reader.files.absolute(cwd))
    return reader.at_home(*(f".gemini/tmp/{id}/memory" for id in strings(ids)))


def load(reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, "gemini", visit), reader.files
    settings, names = _settings(reader, visit.cwd), file_names(reader, visit.cwd)
    markers = strings([".git", *reader.setting(settings, "context", "memoryBoundaryMarkers")][-1])
    is_flat = reader.setting(settings, "context", "importFormat")[-1:] == ["flat"]
    taken: set[str] = set()

    def distinct(folders: list[str], names: list[str] = names) -> list[Loaded]:
        found = []
        for path in (path for folder in folders for path in reader.candidates(folder, names)):
            if (document := session.open(path)) and document.path in taken:
                session.skip(path, c.REPEATED)
            elif document:
                taken.add(document.path)
                found.append(Loaded(path, document))
        return found

    def send(top: Loaded) -> None:
        def gate(target: str, document: Document | None) -> str | None:
            root = reader.project_chain(folder_of(top.path), markers)[0]
            return None if is_within(files.absolute(files.real(target)), files.absolute(root)) else c.EXTERNAL

        flat = is_flat and not top.on_demand
        session.loaded += session.expand(top, _FLAT if flat else DIALECT, gate, set() if flat else None)

    memory = _private_memory(reader, visit.cwd)
    user = distinct(reader.at_home(".gemini")) + (distinct(memory, ["MEMORY.md"]) or distinct(memory))
    added = [name for value in reader.setting(settings, "context", "includeDirectories") for name in strings(value)]
    starts = [visit.cwd, *filter(files.is_folder, (session.locate(visit.cwd, name) for name in added))]
    folders = dict.fromkeys(folder for start in starts for folder in reader.project_chain(start, markers))
    for top in user + sorted(distinct(list(folders)), key=lambda file: files.absolute(file.path)):
        send(top)
    for top in distinct(folders_between(visit.cwd, visit.reads)):
        send(top._replace(on_demand=True))
    return session.context()
