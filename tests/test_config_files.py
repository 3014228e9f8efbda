import pytest

from memlint.config_files import JSON, JSONC, TOML, ConfigFile, Syntax

TOML_TEXT = """# a = "comment"
when = 2026-03-01 10:00:00.5
note = '''
[fake]
x = 1'''
a."b.c".d = [1.5, "two", { e = "three" }]  # [fake]

[[hooks.Stop]]
[[hooks.Stop.hooks]]
command = "first"
[[hooks.Stop]]
[[hooks.Stop.hooks]]
[[hooks.Stop.hooks]]
command = \"\"\"say \\\"second\"\"\"
"""
JSON_TEXT = """{ // "a": 0
  "url": "http://x/*y*/", "n": -1.5e3,
  "a": {"b": [null, {"it's": "deep"},], /* } */ "c": "last"},
}"""


@pytest.mark.parametrize(
    ("text", "syntax", "keys", "key", "value"),
    [
        (TOML_TEXT, TOML, ("when",), "when", "2026-03-01 10:00:00.5"),
        (TOML_TEXT, TOML, ("a", "b.c", "d", 1), "two", "two"),
        (TOML_TEXT, TOML, ("a", "b.c", "d", 2, "e"), "e", "three"),
        (TOML_TEXT, TOML, ("hooks", "Stop", 0, "hooks", 0, "command"), "command", "first"),
        (TOML_TEXT, TOML, ("hooks", "Stop", 1, "hooks", 1, "command"), "command", 'say \\"second'),
        (TOML_TEXT, TOML, ("fake",), "", ""),
        (JSON_TEXT, JSONC, ("url",), "url", "http://x/*y*/"),
        (JSON_TEXT, JSONC, ("a", "b", 1, "it's"), "it's", "deep"),
        (JSON_TEXT, JSONC, ("a", "c"), "c", "last"),
        (JSON_TEXT, JSONC, ("a", "missing"), "a", "a"),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_places(text, syntax, keys, key, value, line_end):
    config = ConfigFile(text.replace("\n", line_end).encode(), syntax)
    assert config.error == ""
    assert (text[slice(*config.key_span(keys))], text[slice(*config.value_span(keys))]) == (key, value)


@pytest.mark.parametrize(
    ("data", "syntax", "line"),
    [
        (b'{\n"a": 1\n// b\n}', JSON, 3),
        (b"[]", JSON, 1),
        (b"\xef\xbb\xbf{}", Syntax(byte_order_mark=False), 1),
        (b"a = 1\nb = \n", TOML, 2),
        (b"[" * 100_000, JSON, 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_has_a_line_and_leaves_no_values(data, syntax, line):
    config = ConfigFile(data, syntax)
    assert (bool(config.error), config.error_line, config.values) == (True, line, {})
