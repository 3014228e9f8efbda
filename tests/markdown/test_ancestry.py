import pytest

from memlint.markdown.document import Document
from memlint.text.sentences import column_header


def ancestry(text):
    document = Document("a.md", text.encode())
    return [above.text for above in document.ancestry(document.statement_at(document.text.index("HERE")))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A\n\n## B\n\n## C\n\nHERE", ["C", "A"]),
        ("# A\n\nRun these:\n\n- outer\n  - HERE", ["outer", "Run these:", "A"]),
        ("**Bad**\n\n```\n# why\nHERE\n```", ["# why", "**Bad**"]),
        ("The following are gone.\n\n| K |\n|-|\n| HERE |", ["| K |", "The following are gone."]),
        ("1. Then run:\n\n   ```\n   HERE\n   ```", ["Then run:"]),
        ("Run these:\n\n- a\n\nHERE", []),
        ("A sentence that announces nothing.\n\n- HERE", []),
        ("Run these:\n\n## B\n\n- HERE", ["B"]),
        (
            "# A\n\n<details>\n<summary>Old</summary>\n\n- HERE\n\n</details>",
            ["<details>\n<summary>Old</summary>", "A"],
        ),
        ("<rules>\n\n## B\n\n<bad_example>\nHERE\n</bad_example>\n\n</rules>", ["<bad_example>", "B", "<rules>"]),
        ("<rules>\n\na\n\n</rules>\n\nHERE", []),
        ("<never-closed>\n\nHERE", []),
        ("`<a>`\nb.\n\nHERE\n\n`</a>`", []),
    ],
)
def test_what_introduces_a_statement(text, expected):
    assert ancestry(text) == expected


def test_the_header_of_a_column():
    document = Document("a.md", b"| Old | New |\n|-|-|\n| a \\| b | c |\n")
    row = document.blocks[1]
    assert [column_header(document, row, document.text.rindex(cell)).text for cell in "abc"] == ["Old", "Old", "New"]
