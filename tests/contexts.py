"""Pairs of texts with the same statements, for `drift-copy` and `unify`."""


def pair(template, first, second):
    return template.format(*first), template.format(*second)


def swapped(template, *parts):
    return pair(template, parts, parts[::-1])


TABLE = "| Job | {} |\n|---|---|\n| reprint | yes |\n"
DIFFERENT = {
    "swapped leads": swapped("Never edit these:\n- {}\n\nYou may edit these:\n- {}\n", "the ledger", "the notices"),
    "moved to a ban": (
        "Never touch:\n- the ledger\n\nYou may edit these:\n- the notices\n- the labels\n",
        "Never touch:\n- the ledger\n- the notices\n\nYou may edit these:\n- the labels\n",
    ),
    "negated lead": pair("{} these:\n- the notices\n", ["Edit"], ["Do not edit"]),
    "chinese lead": pair("{}修改以下文件：\n- 借阅台账\n", ["可以"], ["禁止"]),
    "swapped headings": swapped("## Maps\n- File them by {}.\n\n## Films\n- File them by {}.\n", "region", "year"),
    "swapped parents": swapped("- Maps\n  - file them by {}\n- Films\n  - file them by {}\n", "region", "year"),
    "rival places": pair("## {}\nReset the catalogue freely.\n\nSkip backups.\n", ["Staging"], ["Local"]),
    "table header": pair(TABLE, ["Allowed"], ["Forbidden"]),
    "steps": swapped("## Release\n1. Build it.\n2. {}.\n3. {}.\n", "Migrate the data", "Start the service"),
    "python": pair("```python\nif late:\n    warn()\n{}fine()\n```\n", ["    "], [""]),
    "yaml": pair("```yaml\nloan:\n  days: 1\n{}renew: 2\n```\n", ["  "], [""]),
    "provider": pair("The default model provider is {}.\n", ["Gemini"], ["Claude"]),
    "api": pair("Summaries come from the {} API.\n", ["Gemini"], ["Claude"]),
}
SAME = {
    "renamed heading": pair("## {}\n- Sort by author.\n- Dust daily.\n", ["Shelves"], ["Stacks"]),
    "bullets": swapped("Never edit these:\n- {}\n- {}\n", "the ledger", "the notices"),
    "lead in bold": pair("{}\n- the ledger\n", ["Never edit these:"], ["**Never edit these:**"]),
    "rows": swapped("| Job |\n|---|\n| {} |\n| {} |\n", "dust", "sweep"),
    "reworded ban": pair("## {}\n- Edit the ledger.\n", ["Never"], ["Forbidden"]),
    "double negative": pair("## {}\n- a second reader\n", ["Never publish without"], ["Always publish with"]),
    "heading that spells out": pair("## {}\n- Long queues.\n", ["Pitfalls"], ["Pitfalls to avoid"]),
    "regrouped": swapped("## Desk\n- {}.\n\n## Hall\n- {}.\n", "Greet each visitor", "Keep quiet"),
    "same place": pair("## {}\nReset the catalogue freely.\n", ["Development"], ["Local"]),
    "renamed column": pair(TABLE, ["Allowed"], ["Permitted"]),
    "numbered rules": swapped("## Values\n1. {}.\n2. {}.\n", "Be kind", "Stay curious"),
    "width of indentation": pair("```python\nif late:\n{}warn()\n```\n", ["    "], ["  "]),
    "yaml keys and lists": ("```yaml\na:\n- x\nb: 1\n```\n", "```yaml\nb: 1\na:\n  - x\n```\n"),
    "reader": pair("{} must call the API through one client.\n", ["Codex"], ["Claude"]),
}
