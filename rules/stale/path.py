"""A file, folder or link anchor that is said to exist does not.

An agent that is sent to a missing file searches for it, or makes it anew. Paths are read from prose, code spans, links,
tables, commands, code blocks and drawn trees. They are tried from the root, the file's folder, the folders that the
text names, and as the end of any path in the repository.

The main evidence is git's: the path was there while the line already named it, and a later change removed it. The
finding names that change. Wording then excuses the path only if it plainly speaks of the past or of a ban. An example
of naming is a hint, and so is a deleted data file that the code still names, since a program may write it. So is a
folder for documents to come, such as plans, that has only run empty.

Without that proof, a path is reported if it is a link, starts in a folder that exists, or stands in a list or tree
whose other entries exist. Any doubt in the wording then makes it a hint at most. Git keeps no empty folder, so a folder
is a hint too if the text says what is to go there, or if the code names it. A path that git ignores is never reported.

These are hints at most: a pattern with no folder, the file's former name in its title, and a path whose right spelling
stands beside it. Unless the change under review removed it, so is a path that is there in a package or skill that the
text names, and a deleted file that a command writes. Without git's proof, so are a pattern for data files, one of two
files joined by "or", a place to put things, a file of another skill or checkout, and a link in a skill's template.

In linked documents, skills, subagents and commands, what the change under review breaks is a warning and older faults
are hints. A skill's other links and bundled files, a memory index's links and the script of a hook or an MCP server
always count. A changelog, plan or record is never stale. `--fix` corrects letter case, and follows a sure rename.

A skill's other documents may be samples of another project. An older fault there counts only if the skill ships files
of that type in the folder that the path leads to, and never if the document is under `examples/` or `samples/`.

Bad:

    ==> AGENTS.md <==
    Prices are set in `src/price.py`.
    ==> src/tariff.py <==
    RATE = 3

Good:

    ==> AGENTS.md <==
    Prices are set in `src/tariff.py`.
    ==> src/tariff.py <==
    RATE = 3
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, references

ID = "stale-path"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return references.missing_paths(repo)
