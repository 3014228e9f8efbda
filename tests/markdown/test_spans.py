from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from memlint.markdown.at_signs import at_signs
from memlint.markdown.block_parser import stock_parser
from memlint.markdown.blocks import cells_of
from memlint.markdown.document import Document
from memlint.markdown.outline import outline

PIECES = [
    *[
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "\t",
        "- ",
        "1. ",
        "> ",
        "# ",
        "```",
        "~~~",
        "---",
        "===",
        "|",
        "| a | b |\n|-|-|\n",
    ],
    *[
        "`",
        "`src/a.py`",
        "[x](docs/a.md)",
        "[r]: b.md",
        "<!--",
        "-->",
        "<div>",
        "**",
        "\\",
        "规则",
        "😀",
        "word",
        "@gone.md",
    ],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def without_quote_marks(text):
    return text.replace(">", " ")


@settings(max_examples=600)
@given(TEXTS)
def test_every_span_points_at_its_text(text):
    document = Document("a.md", text.encode())
    for block in (*document.blocks, *document.statements):
        parts = [block, *document.inlines(block), *(cells_of(block) if block.kind == "row" else ())]
        for part in parts:
            at_place = document.text_at(document.place(part.start, part.end))
            assert without_quote_marks(at_place) == without_quote_marks(part.text)
        assert not block.text or block.line <= document.line_at(block.start) <= block.end_line
    for sign in at_signs(text):
        assert text[sign.offset] == "@" and sign.offset < sign.run_end <= len(text)


@settings(max_examples=40)
@given(TEXTS, st.sampled_from(["\r\n", "\r"]), st.sampled_from(["", "\ufeff"]))
def test_line_ends_and_a_bom_change_no_verdict(repo, text, line_end, bom):
    text = f"# Shop\n{text}\n\n@docs/gone.md\n"
    repo.write({"CLAUDE.md": text, "src/b.py": ""})
    plain = repo.findings()
    repo.write({"CLAUDE.md": bom + text.replace("\n", line_end)})
    assert repo.findings() == plain


def test_structure():
    text = (
        "---\na: 1\n---\n# Top #\n\n- One\n  two\n  - Inner\n\n> Quoted\n> on\n\n| K |\n|---|\n| v |\n\n```sh\nmake\n"
    )
    document = Document("a.md", text.encode())
    assert [(b.kind, b.text, b.line, b.section, b.parent, b.depth, b.closed) for b in document.blocks] == [
        ("heading", "Top", 4, -1, -1, 0, True),
        ("paragraph", "One\n  two", 6, 0, -1, 1, True),
        ("paragraph", "Inner", 8, 0, 1, 2, True),
        ("paragraph", "Quoted\n  on", 10, 0, -1, 0, True),
        ("header", "| K |", 13, 0, -1, 0, True),
        ("row", "| v |", 15, 0, 4, 0, True),
        ("fence", "make", 17, 0, -1, 0, False),
    ]
    assert document.language_of(document.statements[-1]) == "sh"


LINES = [
    "- a",
    "* `b` c ",
    "1. **d**",
    "2. e | f",
    "- ```",
    "-",
    "- - -",
    "  - g",
    "  h",
    "i",
    "",
    "",
    "---",
    "|-|-|",
    "- 规则",
    "> j",
    "٣. k",
    "- l | m",
]


@settings(max_examples=800)
@example("- a\n٣. k")
@example("- a\n- l | m\n|-|-|")
@given(TEXTS | st.lists(st.sampled_from(LINES), max_size=8).map("\n".join))
def test_the_tuned_parser_gives_the_stock_parsers_blocks(text):
    parser, tokens = stock_parser(), []
    parser.block.parse(text, parser, {}, tokens)
    with patch("memlint.markdown.block_parser.block_tokens", return_value=tokens):
        expected = outline(text, 0)
    assert outline(text, 0) == expected
