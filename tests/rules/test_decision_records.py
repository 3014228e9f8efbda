"""Citations of decision records."""

import pytest

from tests.rules.tables import rows

STALE = ["AGENTS.md:1 decision-stale"]
SUPERSEDED = "# Queues\n\nStatus: Superseded by ADR-031\n"


@pytest.mark.parametrize(
    ("record", "is_stale"),
    rows("""
# Queues⏎⏎**Status:** Superseded by ADR 9 ¦ yes
# Queues⏎⏎- Status: deprecated ¦ yes
# Queues⏎⏎## Status⏎⏎Replaced by ADR 9 ¦ yes
# Queues⏎⏎| Status | Superseded |⏎|-|-| ¦ yes
---⏎status: "superseded"⏎---⏎# Queues ¦ yes
---⏎superseded_by: 9⏎---⏎# Queues ¦ yes
# Queues (superseded) ¦ yes
# [DEPRECATED] Queues ¦ yes
# Queues⏎⏎> This decision has been superseded by ADR 9. ¦ yes
# 队列⏎⏎状态：已废弃 ¦ yes
# 队列⏎⏎## 状态⏎⏎已被 ADR 9 取代 ¦ yes
# Queues⏎⏎Status: Accepted, supersedes ADR 1 ¦
# Queues⏎⏎Status: Partly superseded by ADR 9 ¦
---⏎superseded_by:⏎status: accepted⏎---⏎# Queues ¦
# Removing deprecated queues⏎⏎## Context⏎⏎Superseded jobs pile up. ¦
# 队列⏎⏎状态：已采纳，取代 ADR 1 ¦
# Queues⏎⏎Status: ~~Accepted~~ Superseded by 9 ¦ yes
# Queues⏎⏎## 1. Status⏎⏎~~Accepted~~⏎⏎Superseded by 9 ¦ yes
# Queues⏎⏎**Date:** 2025-01-01 · **Status:** Withdrawn ¦ yes
# Queues⏎⏎| Status | Date |⏎|-|-|⏎| Superseded | 2025-01-01 | ¦ yes
# Queues⏎⏎Status: Rejected ¦ yes
# Queues⏎⏎Status: Retired (no longer needed) ¦ yes
# 队列⏎⏎> **狀態：已被 ADR-0008 替代** ¦ yes
# 队列⏎⏎| 字段 | 值 |⏎|-|-|⏎| 状态 | 已废弃 | ¦ yes
# Queues⏎⏎상태: 대체됨 ¦ yes
# 队列⏎⏎状态：已被 ADR 0017 补充 ¦
# Queues⏎⏎Status: superseded-in-part by 9 ¦
# Queues⏎⏎Status: Superseded by ADR 9 (section 3 only) ¦
# Queues⏎⏎Status: Superseded by ADR 9. The limits still hold. ¦
# Queues⏎⏎Status: Superseded | Accepted | Proposed ¦
# Queues⏎⏎<!--⏎Status: Superseded⏎-->⏎Status: Accepted ¦
---⏎# status: superseded⏎status: draft⏎---⏎# Queues ¦
"""),
)
def test_the_status_of_a_record(repo, record, is_stale):
    files = {"AGENTS.md": "Follow [the queue rules](docs/adr/0003-queues.md).\n", "docs/adr/0003-queues.md": record}
    assert repo.lint(files, only="decision-") == STALE * bool(is_stale)


@pytest.mark.parametrize(
    ("path", "instruction", "is_stale"),
    rows("""
docs/adr/005-a.md ¦ Follow `docs/adr/005-a.md`. ¦ yes
docs/adr/005-a.md ¦ 队列设计见docs/adr/005-a.md。 ¦ yes
docs/adr/005-a.md ¦ Queue jobs as ADR 5 says. ¦ yes
docs/adr/005-a.md ¦ - ADR-005 requires a queue. ¦ yes
docs/adr/005-a.md ¦ Do not add queues (ADR-004/005). ¦ yes
docs/adr/archive/005-a.md ¦ Per ADR #005, queue jobs. ¦ yes
docs/architecture/ADR-005-a.md ¦ See ADR-005. ¦ yes
.decisions/005-a.md ¦ 队列设计见ADR-005。 ¦ yes
docs/adr/2025-01-02-a.md ¦ See [queues](docs/adr/2025-01-02-a.md). ¦ yes
docs/queues.md ¦ See [queues](docs/queues.md). ¦ yes
docs/adr/0005-a.md ¦ See ADR-005. ¦
docs/adr/005-a.md ¦ Do not follow `docs/adr/005-a.md`. ¦
docs/adr/005-a.md ¦ For the history, see ADR-005. ¦
docs/adr/005-a.md ¦ See ADR-005. It is⏎superseded. ¦
docs/adr/005-a.md ¦ See ADR-005 and⏎ADR-031. ¦
docs/adr/005-a.md ¦ Run `show ADR-005`. ¦
docs/adr/005-a.md ¦ Ask "why ADR-005?" ¦
docs/adr/005-a.md ¦ Mirror any record, e.g. ADR-005. ¦
docs/adr/005-a.md ¦ - ADR-005: queues ¦
docs/adr/archive/005-a.md ¦ See [queues](docs/adr/archive/005-a.md). ¦
docs/adr/005-template.md ¦ See ADR-005. ¦
"""),
)
def test_a_citation(repo, path, instruction, is_stale):
    assert repo.lint({"AGENTS.md": instruction + "\n", path: SUPERSEDED}, only="decision-") == STALE * bool(is_stale)


@pytest.mark.parametrize(
    ("log", "instruction", "is_stale"),
    rows("""
### ADR-058: a⏎- Status: Superseded by ADR-060⏎### ADR-060: b⏎- Status: Accepted ¦ See ADR-058. ¦ yes
### ADR-058: a⏎- Status: Superseded by ADR-060⏎### ADR-060: b⏎- Status: Accepted ¦ See ADR-060. ¦
## D-001 — a⏎⏎**Status:** superseded by D-002 ¦ Follow D-001 in DECISIONS.md. ¦ yes
## D-001 — a⏎⏎**Status:** superseded by D-002 ¦ Follow ADR-001. ¦
| # | 决策 | 状态 |⏎|-|-|-|⏎| 12 | 队列 | 已被 ADR #205 取代 | ¦ 见 ADR #12。 ¦ yes
| # | 决策 |⏎|-|-|⏎| 12 | 队列；其中重试已被 ADR #205 取代 | ¦ 见 ADR #12。 ¦
"""),
)
def test_a_record_in_a_log(repo, log, instruction, is_stale):
    files = {"AGENTS.md": instruction + "\n", "DECISIONS.md": f"# Log\n\n{log}\n"}
    assert repo.lint(files, only="decision-") == STALE * bool(is_stale)


def test_a_shared_number_means_the_nearest_record(repo):
    files = {"docs/adr/005-a.md": "Status: Accepted\n", "web/docs/adr/005-b.md": SUPERSEDED}
    files |= {"AGENTS.md": "See ADR-005.\n", "web/AGENTS.md": "See ADR-005.\n"}
    assert repo.lint(files, only="decision-") == ["web/AGENTS.md:1 decision-stale"]


def test_an_index_in_the_folder_of_records_cites_nothing(repo):
    files = {"docs/adr/005-a.md": SUPERSEDED, "docs/adr/AGENTS.md": "Queues are in [5](005-a.md).\n"}
    assert repo.lint(files, "--hints", only="decision-") == []


def test_a_skill_must_write_the_number_as_the_record_does(repo):
    files = {"docs/adr/005-a.md": SUPERSEDED, ".claude/skills/a/SKILL.md": "See ADR 5.\n\nSee ADR-005.\n"}
    assert repo.lint(files, only="decision-") == [".claude/skills/a/SKILL.md:3 decision-stale"]
