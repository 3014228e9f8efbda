"""The helper that a plugin's tests use."""

from examples.plugin import house_rules
from memlint.api import Document, stance_of
from memlint.testing import findings_of


def test_a_rule_runs_alone_with_its_options():
    files = {"AGENTS.md": "# Shop\n\n## Testing\n", "CLAUDE.md": "@gone.md\n"}
    assert findings_of(house_rules, files) == []
    found = findings_of(house_rules, files, title="Releasing")
    assert [(f.place.path, f.message) for f in found] == [("AGENTS.md", 'there is no "Releasing" section')]


def test_the_api_tells_a_ban_from_an_order():
    document = Document("AGENTS.md", b"Never use `moment`. Use `dayjs`.\n")
    assert [stance_of(document, *span).kind for span in ((11, 17), (25, 30))] == ["forbidden", "asserted"]
