import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.edits import proof
from memlint.edits.tree import lines_of, tree_of
from memlint.markdown.document import Document
from memlint.workspace.opening import unlisted
from memlint.workspace.stores import Disk
from tests.edits.documents import PARTS, SAYINGS, edited, placed, text_of

COMMON = st.lists(PARTS, min_size=1, max_size=8)


def lost(repo, old, new):
    """The lines of `old` that the proof misses in `new`."""
    files = unlisted(repo.root.as_posix(), Disk(repo.root.as_posix()))
    before, after = (proof.statements(Document("AGENTS.md", text.encode()), files) for text in (old, new))
    return [old.split("\n")[statement.line - 1] for statement in proof.lost(before, after)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Dust the\n  maps.\n", "*   Dust  the maps.\n"),
        ("- Dust.\n", "Dust.\n"),
        ("1. Dust.\n1. Mop.\n", "1) Dust.\n2) Mop.\n"),
        ("按作者\n排序。\n", "按作者排序。\n"),
        ("| a | b |\n|---|---|\n| c | d |\n", "a|b\n:-|-:\nc|d\n"),
        ("Maps\n----\nDust.\n", "### Maps\nDust.\n"),
        ("Dust.\n", "Dust. Mop.\n"),
        ("[it][A]\n\n[a]: x\n", "[A]: x\n\n[it][A]\n"),
    ],
)
def test_white_space_and_marks_do_not_count(repo, old, new):
    assert lost(repo, old, new) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Dust.\n", "dust.\n"),
        ("Dust\n", "Dust nothing\n"),
        ("Use 1.\n", "Use 1.5 now.\n"),
        ("Dust **maps**.\n", "Dust maps.\n"),
        ("| a |\n|---|\n| b | spilled |\n", "| a |\n|---|\n| b |\n"),
        ("```sh\nls\n```\n", "```bat\nls\n```\n"),
        ("Mind [maps].\n", "Mind [maps].\n\n[maps]: https://a.example/\n"),
        ("[it][1]\n\n[1]: a\n", "[1]: b\n\n[it][1]\n\n[1]: a\n"),
        ("[it](a.md#one)\n", "[it](a.md#two)\n"),
        ("Dust.\n", "<never>\n\nDust.\n"),
        ("Dust.\n", "Skip <s>these\n\nDust.\n\nall</s>\n"),
        ("<!-- Dust. -->\n", "Dust.\n"),
        ("<!-- a --> Dust.\n", "<!-- a -->\n"),
        ("---\na: b\n---\nDust.\n", "Dust.\n"),
        ("**Sundays**\n\nSmile.\n\nDust.\n", "Dust.\n\n**Sundays**\n\nSmile.\n"),
        ("- Maps\n\n  Never:\n  - fold\n", "- Maps\n  - fold\n\n  Never:\n"),
    ],
)
def test_everything_else_does(repo, old, new):
    assert lost(repo, old, new) != []


@settings(max_examples=300)
@given(data=st.data(), parts=COMMON)
def test_it_misses_a_statement_exactly_when_it_is_gone_or_has_another_context(repo, data, parts):
    old, new = text_of(parts), text_of(data.draw(edited(parts)), data.draw(st.sampled_from("aab")))
    missed, gone = "\n".join(lost(repo, old, new)), placed(old) - placed(new)
    assert missed or not gone
    # `placed` does not know that a lead-in before another one holds it too.
    assert gone or re.search(r":\n\n\w", old + new) or not any(saying in missed for saying in SAYINGS)


LINES = [
    *("", "", "# a", "### b", "text:", "- item", "  - deep", "1. one", "    code", "```", "> quote", "---", "-"),
    *("<a>", "</a>", "x <b>", "y </b>", "| a |", "|---|", "[1]: x", "[^1]: y", "<!-- BEGIN x -->", "<!-- END x -->"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_a_tree_gives_its_lines_back(lines):
    document = Document("AGENTS.md", "\n".join(["Start.", "", *lines]).rstrip().encode())
    assert [line.text for line in lines_of(tree_of(document, None).walk())] == document.lines


@settings(max_examples=50)
@given(data=st.data(), parts=COMMON)
def test_unify_keeps_every_context_or_writes_nothing(repo, data, parts):
    names = data.draw(st.sets(st.sampled_from(["AGENTS.md", "CLAUDE.md", "GEMINI.md"]), min_size=2).map(sorted))
    files = {name: text_of(data.draw(edited(parts)), data.draw(st.sampled_from("aaab"))) for name in names}
    preferred = data.draw(st.sampled_from([[], names[:1], names[-1:]]))
    repo.git("rm", "-qf", "--ignore-unmatch", "*.md")
    repo.commit(files)
    outcome = repo.run("unify", "--write", *(f"--prefer={name}" for name in preferred))
    assert outcome.status == 0 or (outcome.status, repo.git("status", "--porcelain")) == (1, "")
    # The proof is a safety net that a sound merge does not need.
    assert preferred or "lost-text" not in outcome.out
    for name in preferred or names:
        now = repo.read(name)
        assert placed(files[name]) <= placed(now) | placed(repo.read("AGENTS.md") if "@AGENTS.md" in now else "")
    repo.git("add", "-A")
