import pytest


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("```sh", "```"),
        ("<!-- a remark", "-->"),
        ("<!-- loans:start -->", "<!-- loans:end -->"),
        ("<!-- BEGIN:loan-rules -->", "<!-- END:loan-rules -->"),
        ("<!-- BEGIN LOAN RULES v:2 hash:1f -->", "<!-- END LOAN RULES -->"),
        ("<!-- begin loans -->", "<!-- end -->"),
        ("<!-- LOANS START -->", "<!-- /loans -->"),
        ("<!-- 借阅:开始 -->", "<!-- 借阅:结束 -->"),
    ],
)
def test_what_opens_must_close(repo, begin, end):
    text = f"# Library\n\n{begin}\nLend for 21 days.\n"
    assert repo.lint({"AGENTS.md": text}, "--hints", only="text-unclosed") == ["AGENTS.md:3 text-unclosed"]
    assert repo.lint({"AGENTS.md": f"{text}{end}\n"}, "--hints", only="text-unclosed") == []


@pytest.mark.parametrize(
    "text",
    [
        "<!-- Start the server first -->\n",
        "<!-- START HERE -->\n",
        "<!-- quick-start -->\n",
        "<!-- Begin each commit subject with a verb -->\n",
        "Blocks open with `<!-- BEGIN loans -->`.\n",
        "````md\n```\n<!-- BEGIN loans -->\n````\n",
    ],
)
def test_remarks_and_examples_are_not_markers(repo, text):
    assert repo.lint({"AGENTS.md": text}, "--hints", only="text-unclosed") == []


def test_the_end_of_another_block_does_not_count(repo):
    text = "<!-- BEGIN loans -->\n<!-- BEGIN fines -->\nCharge cents.\n<!-- END fines -->\n"
    assert repo.lint({"AGENTS.md": text}, only="text-unclosed") == ["AGENTS.md:1 text-unclosed"]


def test_a_fence_that_swallows_nothing_is_a_hint(repo):
    assert repo.lint({"AGENTS.md": "Lend.\n```\n"}, "--hints", only="text-") == ["AGENTS.md:2 text-unclosed (hint)"]
