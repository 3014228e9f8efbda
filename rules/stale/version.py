"""A version matched a manifest when it was written, and no longer does.

An agent writes code for the version that it is told of. Runtimes (Node.js, Python, Go, Rust, Ruby, PHP, Java, .NET,
Bun, Deno, Dart), packages and the project's own version are compared with the manifests and version files, at the
precision that the text states. A nested file is compared with the manifests in its own folder first. Git must show that
the number once matched, so a port or an edition is never taken for a version.

"18+", "18 (or newer)" and "at least" give a minimum: it is reported if a runtime's declared floor rose above it, and
never for a package that is merely newer, even where the file repeats the bare number. A difference in a package's minor
or patch number is a hint. Only instructions, rules and their imports are read. A manifest that does not parse is
reported by `stale-command`.

Bad:

    ==> AGENTS.md <==
    The server runs on Node.js 18.
    ==> .nvmrc <==
    18
    ==> .nvmrc (changed later) <==
    22

Good:

    ==> AGENTS.md <==
    The server runs on Node.js 22.
    ==> .nvmrc <==
    22
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, references

ID = "stale-version"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return references.changed_versions(repo)
