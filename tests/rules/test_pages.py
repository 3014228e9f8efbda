"""The examples on each rule's page are true, and the reference is up to date."""

import codecs
import random
import re
import string
from textwrap import dedent

import pytest

from memlint.engine.rules import built_in
from tests.sandbox import PROJECT, Link

LATER = ("changed later", "not added to git")


def example(page, label):
    """The files after `==> NAME <==` lines. A note in brackets may follow the name."""
    text = dedent(re.search(rf"\n{label}:\n\n((?:(?:    .*)?(?:\n|\Z))+)", page)[1])
    draw = random.Random(0)
    text = re.sub(
        r"<(\d+) random characters>",
        lambda m: "".join(draw.choices(string.ascii_letters + string.digits, k=int(m[1]))),
        text,
    )
    text = re.sub(r"<U\+(\w+)>", lambda m: chr(int(m[1], 16)), text)
    parts = re.split(r"(?m)^==> (\S+)(?: \((.+)\))? <==\n?", text)[1:]
    return [(name, note or "", body.strip("\n") + "\n") for name, note, body in zip(*[iter(parts)] * 3, strict=True)]


def content(note, body):
    if note.startswith("link to "):
        return Link(note.removeprefix("link to "))
    if note == "saved with CRLF":
        return body.replace("\n", "\r\n")
    return codecs.encode(body, note.removeprefix("saved as ")) if note.startswith("saved as ") else body


def lay_out(repo, files):
    repo.commit({name: content(note, body) for name, note, body in files if note not in LATER})
    repo.commit({name: body for name, note, body in files if note == "changed later"})
    repo.write({name: body for name, note, body in files if note == "not added to git"})


@pytest.mark.parametrize("rule", built_in().values(), ids=built_in())
def test_the_bad_example_is_reported(repo, rule):
    lay_out(repo, example(rule.page, "Bad"))
    found = repo.findings("--hints")
    assert {finding["severity"] for finding in found if finding["rule"] == rule.id} == {rule.level}
    assert {finding["rule"] for finding in found if finding["severity"] != "hint"} <= {rule.id}


@pytest.mark.parametrize("rule", built_in().values(), ids=built_in())
def test_the_good_example_is_clean(repo, rule):
    lay_out(repo, example(rule.page, "Good"))
    assert [f for f in repo.findings("--hints") if f["severity"] != "hint" or f["rule"] == rule.id] == []


def test_the_reference_is_what_the_pages_generate(repo):
    assert (PROJECT / "docs/rules.md").read_text(encoding="utf-8") == repo.run("explain", "--markdown").out
