import pytest

EXPIRED = """
Until 2025-12-31, do not upgrade the client.
Skip the slow suite until March 3, 2025.
Skip the slow suite until 3rd March 2025.
Keep the flag on until the end of Q1 2026.
Keep the flag on until end of 2025.
Deploys are frozen until 2025-03-03.
Pin React to 18 until 2025-03-03.
Pin the parser till Jan 2026.
Pin the parser until 31/01/2026.
The new client must not be used until 2026/1/5.
Allow the old token (expires 2026-02-01).
Allow the old token. Expires: 2026-02-01
This waiver is valid through 2026-02-01.
Code freeze through 2026-02-01.
Temporary workaround, remove after 2026-02-01.
Do not deploy before 2026-02-01.
2026年1月31日前不要升级依赖。
在 2026-01-31 之前禁止合并。
暂停发布，直到2026年3月。
此规则 2026.01.31 到期。
代码冻结至 2025 年底。
跳过集成测试（截止 2026/01/31）。
""".strip().split("\n")

CURRENT = """
Until 2026-06-15, do not upgrade the client.
Pin the parser until June 2026.
Pin the parser until Q2 2026.
Pin the parser until 07/01/2026.
Pin the parser until 2026-01-01, extended to 2026-12-01.
Until 2024-03-01 we used a single queue.
The cache was shared until March 2024.
The site served the first API until 2024-03-01.
The job wrote to one queue until 2024-03-01.
Nobody saw the bug until 2024-03-01.
Until 2024-03-01, tests took an hour, so skip the cache.
直到 2024年3月 我们才发现问题。
Do not edit migrations created before 2024-01-01.
The data covers 2020-01-01 through 2023-12-31.
Write end dates in full, e.g. until 2024-01-31.
Filter with `--until 2024-01-31`.
~~Skip the slow suite until 2025-03-03.~~
Last updated 2025-01-01.
Retry until 2000 rows are read.
截至 2025-01-01，共有三个服务。
不要修改 2024年1月1日前创建的迁移。
有效期至 2027年1月1日。
""".strip().split("\n")


@pytest.mark.parametrize("text", EXPIRED + CURRENT)
def test_an_end_date(repo, text):
    repo.write({"AGENTS.md": f"- {text}\n"})
    found = repo.check("--today", "2026-06-15", only="decision-")
    assert found == ["AGENTS.md:1 decision-expired"] * (text in EXPIRED)


def test_a_column_of_end_dates(repo):
    table = "| Waiver | Added | Expires |\n|-|-|-|\n| A | 2020-01-01 | 2021-01-01 |\n| B | 2020-01-01 | 2099-01-01 |\n"
    assert repo.lint({"AGENTS.md": table}, only="decision-") == ["AGENTS.md:3 decision-expired"]


def test_an_entry_of_the_log_is_a_hint(repo):
    files = {"AGENTS.md": "- 2024-01-01: Freeze upgrades until 2024-02-01.\n"}
    assert repo.lint(files, "--hints", only="decision-") == ["AGENTS.md:1 decision-expired (hint)"]
