import random
from unittest.mock import patch

from memlint.markdown.front_matter import _parse_plain, parse_yaml

VALUES = [
    *("text", "a: b", "a #b", "C#", "true", "true story", "No", "1.5", '"a: b"', "'it''s'", "/go", "<a>", "<<", "中文"),
    *("[a, b-c]", "[a|b] [c]", "[on]", "|", ">-", "", "end:", "spaces  "),
]
STARTS = ["name: ", "name: ", "tools: ", "other: ", "list:", "  - ", "  - ", "  inner: ", "  ", "    - "]


def test_the_quick_parser_agrees_with_yaml_wherever_it_answers():
    chance, answered = random.Random(3), 0
    for _ in range(6_000):
        lines = (chance.choice(STARTS) for _ in range(chance.randint(1, 4)))
        source = "".join(start + chance.choice(VALUES) * start.endswith(" ") + "\n" for start in lines)
        if quick := _parse_plain(source, 4):
            answered += 1
            with patch("memlint.markdown.front_matter._parse_plain", return_value=None):
                assert quick == parse_yaml(source, 4), source
    assert answered > 400
