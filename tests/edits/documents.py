"""Random documents that know where each of their statements stands, without parsing."""

import re

from hypothesis import strategies as st

SAYINGS = [
    *(f"w{letter}a x{letter}b y{letter}c" for letter in "abcd"),
    *("name tests test_*.py", "name tests *_test.py", "ignore logs/* here", "ignore logs/** here"),
    *("🟢 payments service", "🔴 payments service", "按作者排序", "每晚备份"),
]
# Each gives its statement a context that no other shape gives.
SHAPES = [
    "- {}",
    "> {}",
    "- Maps\n  - {}",
    "- Films\n  - {}",
    "| Job |\n|---|\n| {} |",
    "| Day |\n|---|\n| {} |",
    "```sh\n{}\n```",
    "<never>\n{}\n</never>",
    "<always_do>\n- {}\n</always_do>",
    "<details>\n<summary>Windows</summary>\n\n- {}\n\n</details>",
    "<details><summary>Linux</summary>\n\n- {}\n\n</details>",
    "<!-- BEGIN tool -->\n{}\n<!-- END tool -->",
    "<!-- {} -->",
    "- [{}][1]",
    "- {}[^n]",
]
HEADINGS = ["## Backend", "### Staging", "## 前端", "Shred these:", "Keep these:"]
PARTS = st.one_of(st.sampled_from(HEADINGS), *[st.tuples(st.sampled_from(SHAPES), st.sampled_from(SAYINGS))] * 3)


def text_of(parts, address="a"):
    text = "\n\n".join(part if part in HEADINGS else part[0].format(part[1]) for part in parts) + "\n"
    return (
        text + f"\n[1]: https://{address}.example/\n" * ("[1]" in text) + f"\n[^n]: Ask {address}.\n" * ("[^n]" in text)
    )


def placed(text):
    """Each saying with all that it stands under, read line by line in a way that suffices for these shapes."""
    found, headings, lead, outer, tag = set(), (), "", "", ""
    for line in filter(None, text.split("\n")):
        saying = max((saying for saying in SAYINGS if saying in line), key=len, default=None)
        if line[0] == "#":
            level = line.index(" ")
            headings, lead = (*(h for h in headings if h.index(" ") < level), line), ""
        elif line.endswith(":"):
            lead = line
        elif line.startswith(("</", "<!-- END")):
            tag = ""
        elif saying is None and line[0] == "<":
            tag += line
        elif saying is None:
            outer = outer if "---" in line else line
        elif line.startswith("<!--"):
            found.add((line,))
        else:
            meaning = [
                re.search(rf"(?m)^{re.escape(label)}: .*", text)[0] for label in ("[1]", "[^n]") if label in line
            ]
            inside = outer if line[0] in " |" or (line == saying and not tag) else ""
            found.add((line.strip(), tuple(h.lstrip("#") for h in headings), lead, tag, inside, *meaning))
    return found


@st.composite
def edited(draw, common):
    """The parts with a few added, dropped or moved."""
    parts = list(common)
    for edit in draw(st.lists(st.sampled_from(["add", "add", "drop", "move"]), max_size=3)):
        part = draw(PARTS) if edit == "add" or len(parts) < 2 else parts.pop(draw(st.integers(0, len(parts) - 1)))
        if edit != "drop":
            parts.insert(draw(st.integers(0, len(parts))), part)
    return parts
