"""An editor's session, a cached run and a fresh run agree, whatever was edited, staged, committed or fetched."""

import random

import pytest

from memlint.engine.request import Request
from memlint.engine.session import Session

NOTES = """# Shop

- Prices are in `src/price.py`, and logs are masked in `logMask.js`.
- Totals come from `compute_total()`, and taxes from `tax_rate_for`.
- Use Node.js 18, and run `npm run data:seed` first.
- Terminals are opened with node-pty.
"""
MANIFEST = '{"scripts": {"data:seed": "node s.js"}, "dependencies": {"node-pty": "^1"}}\n'
# Each file's possible contents; it starts with the first.
VERSIONS = {
    "AGENTS.md": [NOTES, NOTES + "- See `src/zones.py`.\n", NOTES.replace("Prices", "All prices"), "# Shop\n"],
    "CLAUDE.md": ["@AGENTS.md\n", "@AGENTS.md\n@docs/style.md\n", NOTES],
    "docs/style.md": [None, "Zones are in `src/zones.py`.\n"],
    "web/CLAUDE.md": ["- Carts are in `app/cart.ts`, by `sum_of_cart`.\n", "- See [zones](../src/zones.py).\n", None],
    "web/app/cart.ts": ["export function sum_of_cart() {}\n", "export const other = 1\n", None],
    "src/price.py": ["def compute_total():\n    return 1\n", "def order_total():\n    return 1\n", None],
    "src/tariff.py": [None, "def compute_total():\n    return 1\n", "def tax_rate_for():\n    return 2\n"],
    "src/zones.py": ["ZONES = 3\n", None],
    "src/util/logMask.js": ["import pty from 'node-pty'\n", "export const mask = 1\n", None],
    "src/unrelated.py": [None, "A = 1\n", "A = 2\n"],
    "package.json": [MANIFEST, '{"scripts": {"db:seed": "node s.js"}}\n', "{"],
    ".nvmrc": ["18\n", "22\n"],
    ".gitignore": ["", "src/zones.py\n"],
}
GIT_STEPS = [
    ["add -A"],
    ["add -A", "commit -q --allow-empty -m Change"],
    ["commit -q --allow-empty -m Change"],
    ["commit -q --allow-empty --amend -m Again"],
    ["reset -q --soft origin/main"],
    ["reset -q"],
    ["fetch -q --deepen=1"],
]


def edit(repo, draw, folder=""):
    name = draw.choice(list(VERSIONS))
    text = draw.choice(VERSIONS[name])
    if text is not None or repo.path(folder + name).exists():
        repo.write({folder + name: text})


@pytest.mark.parametrize("seed", range(9))
def test_all_runs_agree(repo, seed):
    draw = random.Random(seed)
    repo.commit({name: texts[0] for name, texts in VERSIONS.items() if texts[0] is not None})
    for _ in range(3):
        edit(repo, draw)
        repo.commit()
    root = repo.home / "clone"
    repo.git("clone", "-q", *["--depth=2"] * (seed % 2), repo.root.as_uri(), str(root))
    request = Request(root.as_posix(), "2030-01-01", tracked=seed % 3 > 0, staged=seed % 3 == 2, hints=seed > 5)
    editor = Session(request._replace(cache=False))
    for _ in range(20):
        if draw.random() < 0.55:
            edit(repo, draw, "~/clone/")
        else:
            for step in draw.choice(GIT_STEPS):
                repo.git(*step.split(), cwd=root)
        editor.refresh()
        assert Session(request).report() == editor.report() == Session(request._replace(cache=False)).report()


@pytest.mark.parametrize("text", VERSIONS["AGENTS.md"])
def test_unsaved_text_is_judged_as_if_saved(repo, text):
    repo.commit({name: texts[0] for name, texts in VERSIONS.items() if texts[0] is not None})
    repo.commit({"src/price.py": None, "src/zones.py": None})
    request = Request(repo.root.as_posix(), "2030-01-01")
    editor = Session(request)
    saved = editor.report()
    editor.update("AGENTS.md", text.encode())
    unsaved = editor.report()
    editor.update("AGENTS.md", None)
    assert editor.report() == saved and saved.findings
    repo.write({"AGENTS.md": text})
    assert unsaved == Session(request._replace(cache=False)).report()
