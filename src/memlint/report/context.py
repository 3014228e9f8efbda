"""What agents load, for people."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from memlint.agents import context as c
from memlint.agents.spec import COMMAND, HOOK, SERVER, SKILL, SUBAGENT
from memlint.engine.overview import AgentView, Sent
from memlint.findings import ERROR, WARNING
from memlint.report.text import Screen, head, inert, tail, width

_MOST_ROWS, _MOST_FOR_A_REASON, _BAR = 40, 8, 24
_WORDS = {
    c.SHADOWED: "hidden",
    c.SCOPED: "later",
    c.LATER: "later",
    c.STARVED: "cut",
    c.EXCLUDED: "off",
    c.MISSING: "missing",
}
_STYLES = {"yes": "good", "hidden": WARNING, "cut": ERROR, "missing": ERROR, "later": "faint", "-": "faint"}
_KINDS = {SKILL: "Skills", SUBAGENT: "Subagents", COMMAND: "Commands", HOOK: "Hooks", SERVER: "MCP servers"}
_MEANINGS = {"later": "after a read", "hidden": "by another file", "off": "by a setting", "cut": "text is lost"}


def _leading(path: str) -> str:
    """For the start of a line, where the runner of GitHub Actions takes `::` for a command."""
    shown = inert(path)
    return f"./{shown}" if shown.lstrip().startswith("::") else shown


def _padded(text: str, cells: int) -> str:
    """A long path loses its middle."""
    shown = _leading(text)
    if width(shown) > cells:
        start = head(shown, cells // 3 + 1)[:-1]
        shown = start + tail(shown, cells - width(start))
    return shown + " " * (cells - width(shown))


def _where(view: AgentView) -> str:
    return f"in {inert(view.cwd)}/" if view.cwd else "at the root"


def in_detail(view: AgentView, screen: Screen) -> str:
    source = f"as observed on {view.version}" if view.version else "as documented, not observed"
    lines = [f"{screen.paint('strong', view.title)}, started {_where(view)} {screen.paint('faint', f'({source})')}", ""]
    if view.loaded:
        cells = min(screen.columns - 27, max(30, *(width(_label(file)) + 3 * file.depth for file in view.loaded)))
        lines.append(screen.paint("faint", f"{'':<{cells}}{'lines':>7}{'bytes':>11}{'~tokens':>9}"))
        for on_demand, files in groupby(view.loaded, key=lambda file: file.on_demand):
            lines += [screen.paint("faint", "After the read:")] * on_demand + list(_tree(list(files), cells, screen))
        lines += ["", _bar(view, screen)]
    else:
        lines.append("No instructions are loaded.")
    if view.skipped:
        lines += ["", screen.paint("strong", "Not loaded"), *_not_loaded(view, screen)]
    return "\n".join([*lines, *_components(view, screen), ""])


def _components(view: AgentView, screen: Screen) -> Iterator[str]:
    for kind, title in _KINDS.items():
        found = [component for component in view.components if component.kind == kind]
        if not found:
            continue
        yield from ("", screen.paint("strong", title))
        times = Counter(component.name for component in found if not component.dropped)
        if times:
            names = ", ".join(name + f" ({number})" * (number > 1) for name, number in times.items())
            yield from (
                f"  {_leading(line)}" for line in wrap(inert(names), screen.columns - 4, break_on_hyphens=False)
            )
        for _, name, path, line, dropped in (component for component in found if component.dropped):
            yield f"  {screen.paint(ERROR, 'dropped')} {inert(name)} {screen.paint('faint', f'({inert(path)}:{line})')}"
            yield from (f"    {_leading(line)}" for line in wrap(inert(dropped or ""), screen.columns - 6))


def _counts(view: AgentView, kind: str) -> str:
    """Such as "3", or "3 of 5" where two are dropped."""
    found = [component for component in view.components if component.kind == kind]
    taken = sum(not component.dropped for component in found)
    return "-" if not found else str(taken) if taken == len(found) else f"{taken} of {len(found)}"


def _label(file: Sent) -> str:
    return file.path if file.path == file.real_path else f"{file.path} -> {file.real_path}"


def _tree(files: list[Sent], cells: int, screen: Screen) -> Iterator[str]:
    # Going backwards, the depths at which a sibling is still to come.
    stems, later = list[str](), set[int]()
    for file in reversed(files):
        bars = "".join("│  " if depth in later else "   " for depth in range(1, min(file.depth, 8)))
        stems.append(bars + ("├─ " if file.depth in later else "└─ ") if file.depth else "")
        later = {depth for depth in later if depth < file.depth} | {file.depth}
    for file, stem in zip(files, reversed(stems), strict=True):
        name = screen.paint("faint", stem) + _padded(_label(file), cells - len(stem))
        yield f"{name}{file.lines:>7,}{file.bytes:>11,}{file.tokens:>9,}"
        if file.truncated:
            lost = f"cut at line {file.cut_line:,}: {file.bytes - file.kept:,} bytes lost (limit: {file.limit})"
            yield f"{' ' * len(stem)}  {screen.paint(ERROR, head(lost, screen.columns - len(stem) - 2))}"


def _bar(view: AgentView, screen: Screen) -> str:
    used = sum(file.bytes for file in view.loaded if file.counts)
    filled = min(_BAR, -(-used * _BAR // max(view.budget, 1)))
    room = f"{view.budget - used:,} left" if used <= view.budget else f"{used - view.budget:,} over"
    style = "good" if used <= view.budget else ERROR if view.is_hard else WARNING
    bar = screen.paint(style, "█" * filled) + screen.paint("faint", "░" * (_BAR - filled))
    return f"{bar} {used:,} of {view.budget:,} bytes ({'hard limit' if view.is_hard else 'budget'}), {room}"


def _not_loaded(view: AgentView, screen: Screen) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for file in view.skipped:
        by_reason.setdefault(file.reason, []).append(file.path)
    for reason, paths in by_reason.items():
        yield screen.paint("faint", head(f"  {inert(reason[0].upper() + reason[1:])}:", screen.columns))
        yield from (f"    {tail(_leading(path), screen.columns - 4)}" for path in paths[:_MOST_FOR_A_REASON])
        if len(paths) > _MOST_FOR_A_REASON:
            yield f"    … and {len(paths) - _MOST_FOR_A_REASON:,} more, which `--format json` lists"


def side_by_side(views: list[AgentView], screen: Screen) -> str:
    if not views:
        return "No agent is in use here. `memlint context --agent AGENT` shows what one would load.\n"
    columns = {view.agent: _column(view) for view in views}
    loaded = {file.real_path for view in views for file in view.loaded}
    paths = sorted(
        {path for column in columns.values() for path in column}, key=lambda p: (p not in loaded, p.count("/"), p)
    )
    totals = {
        "Bytes at the start": [sum(file.kept for file in view.loaded if not file.on_demand) for view in views],
        "~Tokens at the start": [
            sum(file.tokens * file.kept // max(file.bytes, 1) for file in view.loaded if not file.on_demand)
            for view in views
        ],
    }
    shown = paths[:_MOST_ROWS]
    cells = min(max(map(width, [*shown, *totals])), max(24, screen.columns - 9 * len(views)))
    at_once = max(1, (screen.columns - cells) // 9)
    lines = [f"What each agent loads when started {_where(views[0])}"]
    for first in range(0, len(views), at_once):
        agents = list(columns)[first : first + at_once]
        lines += ["", " " * cells + screen.paint("strong", "".join(f" {agent:>8}" for agent in agents))]
        for path in shown:
            words = [columns[agent].get(path, "-") for agent in agents]
            lines.append(
                _padded(path, cells) + "".join(screen.paint(_STYLES.get(w, WARNING), f"{w:>9}") for w in words)
            )
        lines += [f"… and {len(paths) - len(shown):,} more"] * (len(paths) > len(shown))
        for label, numbers in totals.items():
            figures = "".join(f"{number:>9,}" for number in numbers[first : first + at_once])
            lines.append(screen.paint("strong", _padded(label, cells) + figures))
        for kind, title in _KINDS.items():
            if any(component.kind == kind for view in views for component in view.components):
                counts = (_counts(view, kind) for view in views[first : first + at_once])
                cells_of_row = (screen.paint(WARNING if " " in text else "good", f" {text:>8}") for text in counts)
                lines.append(_padded(title, cells) + "".join(cells_of_row))
    used = {column.get(path) for column in columns.values() for path in shown}
    legend = "; ".join(f"{word}: {meaning}" for word, meaning in _MEANINGS.items() if word in used)
    notes = [*filter(None, [legend]), "`memlint context --agent AGENT` shows the order and the reasons."]
    return "\n".join([*lines, "", *(screen.paint("faint", note) for note in notes), ""])


def _column(view: AgentView) -> dict[str, str]:
    """By real path, so that a file has one row however many links lead to it."""
    words = {
        file.real_path: "yes" if file.cause == c.REPEATED else _WORDS.get(file.cause, "-")
        for file in view.skipped[::-1]
    }
    times: dict[str, int] = {}
    for file in view.loaded:
        times[file.real_path] = times.get(file.real_path, 0) + 1
        word = "cut" if file.truncated else "yes" if times[file.real_path] == 1 else f"{times[file.real_path]} times"
        words[file.real_path] = word
    return words
