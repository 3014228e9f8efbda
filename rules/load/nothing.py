"""An agent that the team uses gets none of the instructions.

An agent counts if it has a settings file in the repository or is named under `agents` in the config. Codex does not
read `CLAUDE.md`, Gemini CLI does not read `AGENTS.md`, and Aider reads nothing, until a setting says so.

Bad:

    ==> AGENTS.md <==
    Store money as cents.
    ==> .gemini/settings.json <==
    {}

Good:

    ==> AGENTS.md <==
    Store money as cents.
    ==> .gemini/settings.json <==
    {"context": {"fileName": "AGENTS.md"}}
"""

from collections.abc import Iterator

from memlint.api import AGENTS, WARNING, Finding, Options, Place, Related, Repo, is_outside, roles

ID = "load-nothing"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    shared = [
        s for s in repo.instructions if not is_outside(s.path) and ".local." not in s.path and s.document.text.strip()
    ]
    served = {agent for source in shared for agent in source.agents}
    main = min(
        shared, key=lambda s: (s.role != roles.INSTRUCTIONS, s.path.count("/"), s.path[0] == ".", s.path), default=None
    )
    for agent in repo.agents:
        spec = AGENTS[agent]
        own_file, setting = (*spec.files, "AGENTS.md")[0], spec.how_to_point
        names = [row.path for row in spec.settings_files if "settings" in row.holds and ".local." not in row.path]
        settings = next((name for name in names if repo.files.is_file(name)), None)
        # A file that git ignores is taken to be generated on each machine.
        if main and agent not in served and (settings or repo.selection.agents) and not repo.files.is_ignored(own_file):
            can_point = setting and main.role == roles.INSTRUCTIONS and not (agent == "codex" and "/" in main.path)
            yield Finding(
                Place(settings or main.path),
                f"{AGENTS[agent].title} gets none of this repository's instructions",
                setting.format(main.path) if can_point else f"`memlint context --agent {agent}` shows why",
                (Related(Place(main.path), "it does not read this"),) if settings else (),
                subject=agent,
            )
