"""What wording says of a name. In each text the name under test is `X`, and `¶` is a line break."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.markdown.document import Document
from memlint.text.stance import ASSERTED, ELSEWHERE, EXAMPLE, FORBIDDEN, GONE, PLANNED, stance_of

NAME = "src/old/thing.py"


def stance(text):
    document = Document("AGENTS.md", text.replace("X", NAME).encode())
    start = document.text.index(NAME)
    return stance_of(document, start, start + len(NAME))


def texts(lines):
    return pytest.mark.parametrize("text", [line.replace("¶", "\n") for line in lines.strip().split("\n")])


@texts("""
Never use `X`.
Stop using `a` and never use X.
You shouldn't use `X`.
You must not, under any circumstances, use `X`.
Do not run `a`, `b` or `X`.
Don't import from `X`.
Use `a`, not `X`.
Use `a` instead of `X`.
Use `a` (not `X`).
Prefer `a` over `X`.
Avoid the `X` script.
Refrain from calling `X`.
Do not use helpers such as `X`.
Do not create `X`.
Never commit `X`.
請勿使用 `X`。
On a shared machine, never run these on your own account:¶¶- `X`
Never add Mocha, Karma or X.
Do not read `X`.
`X` is forbidden.
`X` must not be used.
`X` is not allowed here.
- ❌ `X`
- **Bad**: `X`
Never run these:¶¶- `a`¶- `X`
The following commands are banned.¶¶- `X`
Do not use:¶¶```¶X¶```
## Anti-patterns¶¶- `X`
## What not to do¶¶- Run `X`
- Don't:¶  - `X`
```sh¶# Good¶a¶# Bad¶X¶```
```sh¶X  # wrong¶```
<bad_example>¶`X`¶</bad_example>
| Do | Don't |¶|---|---|¶| `a` | `X` |
不能使用 `X`。
别用 `X`。
請勿執行 `X`。
嚴禁使用 `a`、`X`。
用 `a`，而不是 `X`。
`X` 不允许使用。
禁止使用以下命令：¶¶- `X`
Please do not ever run `X`.
You are not allowed to run `X`.
It is forbidden to run `X`.
It's not OK to use `X`.
Under no circumstances should you run `X`.
Agents must not invoke `X`.
There is no need to run `X`.
No need for `X`.
Don’t use `X`.
DO NOT RUN `X`
**Never** run `X` locally.
Steer clear of `X`.
Stay away from `X`.
Keep away from `X`.
Do not try to run `X`.
Do not attempt to use `X`.
Never directly call `X`.
Don't bother with `X`.
Running `X` is prohibited.
Using `X` is discouraged.
`X` should never be run.
`X` should not be called.
`X` should be avoided.
`X` is off limits.
`X` is banned.
`X`: do not use
`X` — don't use it.
`X` (do not use)
`X` won't work.
`X` doesn't work anymore.
`X` no longer works.
`X` isn't available any more.
We don't use `X` anymore.
We don't have `X`.
Forbidden commands: `a`, `X`
Do not use: `a`, `X`
Do NOT use the following:¶¶1. `a`¶2. `X`
Commands to avoid:¶¶- `X`
Things you must never do:¶¶- Run `X`
## Forbidden¶¶```sh¶X¶```
## Don'ts¶¶- `X`
## ❌ Don't¶¶- `X`
### Deprecated (do not use)¶¶- `X`
| Instead of | Use |¶|-|-|¶| `X` | `a` |
| ❌ Wrong | ✅ Right |¶|-|-|¶| `X` | `a` |
不要运行 `X`。
切勿调用 `X`。
不得直接执行 `X`。
不可使用 `X`。
千万别跑 `X`。
不许用 `X`。
禁用 `X`。
避免使用 `X`。
无需运行 `X`。
不需要 `X`。
不建議使用 `X`。
不准執行 `X`。
不應使用 `X`。
`X` 不要用。
`X` 不能再用了。
## 禁止事项¶¶- 运行 `X`
""")
def test_a_ban(text):
    assert stance(text)[:2] == (FORBIDDEN, True)


@texts("""
Stop using `X`.
`X` was removed.
`X` has been deleted.
`X` no longer exists.
`X` (deprecated)
`X` is no longer used.
> `a`, `X` and the old¶> tag model are **retired/removed**.
We removed `X` in May.
We no longer use `X`.
There is no `X`.
The old `X` did this.
`a` (formerly `X`)
`a` (was `X`)
It used to live in `X`.
`X` became `a`.
`X` was replaced by `a`.
`a` replaces `X`.
`X` moved to `a`.
We moved it from `X` to `a`.
Renamed `X` to `a`.
Renamed: `X` -> `a`
`X` → `src/new/thing.py`
`X` was merged into `a`.
[The guide](X) was removed.
~~`X`~~
## Changelog¶¶- Added `X`.
## Recent Changes¶¶### Search¶¶- See `X`.
## 2025-03-01¶¶Fixed a crash in `X`.
## v1.2.0 (2025-03-01)¶¶- `X` is faster.
- 2025-03-01: added `X`.
## Removed files¶¶- `X`
These were deleted in the rewrite:¶¶- `X`
| Before | After |¶|---|---|¶| `X` | `a` |
| Old path | New path |¶|---|---|¶| `X` | `a` |
| File | Status |¶|---|---|¶| `X` | deprecated |
- `lib/` (removed)¶  - `X`
`X` 已删除。
`X` 已被 `a` 取代。
已移除 `X`。
- 旧命令已完全删除：`a`、`X`
- 废弃功能：删除 `X` 系列函数
## Done (session 2026-03-10)¶¶- `X`
旧的 `X` 是这样做的。
从 `X` 搬到了 `a`。
用 `a` 替代 `X`。
`X` 已棄用。
不再使用 `X`。
## 變更記錄¶¶- 新增 `X`
| 旧路径 | 新路径 |¶|---|---|¶| `X` | `a` |
Quit using `X`.
`X` is not used anymore.
`X` is not a thing anymore.
We dropped `X`.
We have since retired `X`.
We got rid of `X` last year.
`X` got deleted.
`X` has been renamed to `a`.
`X` has since been moved into `a`.
`X` was split into `a` and `b`.
`X` is now `a`.
`X` is now called `a`.
`X` is gone.
`X` went away in v2.
`X` used to hold the routes.
`X` is obsolete.
`X` has been superseded by `a`.
Previously `X`, now `a`.
Previously, the routes were in `X`.
Before the rewrite, this was `X`.
The routes were once in `X`.
Until v2 the entry point was `X`.
`a` (renamed from `X`)
`a` (replaces `X`)
`a`, previously known as `X`
Ported from `X`.
The former `X` is now split.
The now-deleted `X` did this.
Removed: `X`
Removed in v2: `a`, `X`
Deprecated: `X`
**Deprecated commands:** `a`, `X`
## Deprecated commands¶¶| Command | Note |¶|-|-|¶| `X` | slow |
## No longer used¶¶- `X`
## Migration history¶¶- moved stuff to `X`
## [1.2.0] - 2025-03-01¶¶### Added¶¶- `X`
## March 3, 2025¶¶- Added `X`
## 2025年3月1日¶¶- 新增 `X`
### Session 12 (2025-03-01)¶¶- Added `X`
- **2025-03-01** Added `X`
- [2025-03-01] Added `X`
- Added `X` (2025-03-01)
| Date | Change |¶|-|-|¶| 2025-03-01 | Added `X` |
| Old | New |¶|-|-|¶| `X` | `a` |
| From | To |¶|-|-|¶| `X` | `a` |
| Was | Now |¶|-|-|¶| `X` | `a` |
| Previous name | Current name |¶|-|-|¶| `X` | `a` |
| Legacy | Replacement |¶|-|-|¶| `X` | `a` |
| 原路径 | 新路径 |¶|-|-|¶| `X` | `a` |
| 迁移前 | 迁移后 |¶|-|-|¶| `X` | `a` |
| 舊名稱 | 新名稱 |¶|-|-|¶| `X` | `a` |
- `X` => `src/a.py`
- X -> src/new/a.py
```¶X -> src/new/a.py¶```
```diff¶- X¶+ a¶```
```¶# Before¶X¶# After¶a¶```
```¶src/¶├── X  # removed¶```
Before:¶¶```¶X¶```
请不要再使用 `X`。
停止使用 `X`。
別再用 `X`。
`X` 已不再使用。
`X` 已经不存在了。
`X` 已經被移除。
`X` 已更名为 `a`。
`X` 已迁移到 `a`。
`X` 已改为 `a`。
`X`（已废弃）
`X` 被删除了。
`X` 目录已删除。
我们删除了 `X`。
原来的 `X` 已拆分。
之前叫 `X`。
以前在 `X`。
把 `X` 换成了 `a`。
将 `X` 重命名为 `a`。
`a`（原 `X`）
## 已废弃¶¶- `X`
## 更新日誌¶¶- `X`
以下文件已删除：¶¶- `X`
""")
def test_the_past(text):
    assert stance(text)[:2] == (GONE, True)


@texts("""
Components are PascalCase (e.g. `X`).
Files: kebab-case (`X`)
## Naming conventions¶¶- Hooks: `X`
| Kind | Example |¶|---|---|¶| Hook | `X` |
## Naming¶¶- ✅ `X`
Suppose that you have `X`.
檔案命名用小寫，例如 `X`。
| 类型 | 示例 |¶|-|-|¶| a | `X` |
| 類型 | 範例 |¶|-|-|¶| a | `X` |
Use snake_case for functions, like `X`.
Name tests after the module, e.g. `X`.
Functions use camelCase: `X`, `b`.
Constants are UPPER_SNAKE_CASE (`X`).
Use descriptive names such as `X`.
函数用小驼峰，如 `X`。
""")
def test_a_made_up_example(text):
    assert stance(text)[:2] == (EXAMPLE, True)


@texts("""
`X` (planned)
- [Billing](X): notes on bills (planned)
`X` is not yet written.
## Roadmap¶¶- `X`
`X`（待实现）
""")
def test_a_plan(text):
    assert stance(text)[:2] == (PLANNED, True)


@texts("""
The cache is deployed by the `base-os` repo (`X`).
`X` is in another repository.
Read `X` if it exists.
If `X` exists, read it.
`X` (gitignored)
Look for `X`. If it exists, obey it.
The consumer project's `X`
`X` - run tests (if configured)
另一个仓库的 `X`
""")
def test_somewhere_else(text):
    assert stance(text)[:2] == (ELSEWHERE, True)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("See, e.g., `X`.", EXAMPLE),
        ("Handlers such as `X` do this.", EXAMPLE),
        ("## Examples\n\n```\nX\n```", EXAMPLE),
        ("The build generates `X`.", PLANNED),
        ("Create `X`.", PLANNED),
        ("`X` (if generated)", ELSEWHERE),
        ("We follow the tally library; see its `X`.", ELSEWHERE),
        ("Do not write ad-hoc X scripts.", FORBIDDEN),
        ("## Changelog\n\nAdd each entry to `X`.", GONE),
        ("Methods that don't call `X` are static.", FORBIDDEN),
        ("Do not put business logic in `X`.", FORBIDDEN),
        ("The legacy `X` handles refunds.", GONE),
        ("`X` → `handler`", GONE),
        ("## Removed accounts\n\n- `X`", GONE),
    ],
)
def test_wording_that_only_suggests(text, kind):
    assert stance(text)[:2] == (kind, False)


@texts("""
Deleted rows are purged by `X`.
`X` removes deleted rows.
`X`: deleted rows
`X` is used to build the index.
`X` replaces `a`.
`a` was replaced by `X`.
`a` is deprecated in favor of `X`.
`a` is deprecated; use `X`.
We moved it from `a` to `X`.
Renamed: `a` -> `X`
`a` → `X` → `b`
Never edit `X`.
Do not delete `X`.
Never commit without running `X`.
Don't forget to run `X`.
Never call the database directly, use `X`.
Use `X`, not `a`.
Use `X` instead of `a`.
Old orders are archived in `X`.
Legacy code lives in `X`.
The handlers in `X` are deprecated.
If the build is not green, run `X`.
Add the route to `X`.
The index is generated by `X`.
Copy `X` to `a`.
Check if a helper exists in `X`.
`X`: optional exports
**Stop all servers**: `X`
`X` is at the root of the git repo.
Before committing, run `X`.
| Before | After |¶|---|---|¶| `a` | `X` |
| File | Status | Use |¶|---|---|---|¶| `a` | deprecated | `X` |
| File | Purpose |¶|---|---|¶| `X` | Deleted rows |
## Removed¶¶- `a`: use `X`
## Do's and Don'ts¶¶- Run `X`
## Style and naming¶¶Run `X` first.
## Rules (RFC 2119)¶¶- `X`
## New views¶¶- `X`
## Chat history¶¶- `X`
## Layout (updated 2025-03-01)¶¶- `X`
## Before you commit¶¶- `X`
# Old Maps¶¶- `X`
Never edit these:¶¶- `X`
```sh¶# Bad¶a¶# Good¶X¶```
```sh¶# Remove old builds¶X¶```
金额计算见 `X`，旧的写法不要用。
禁止直接修改 `X`。
`a` 已被 `X` 取代。
已删除的记录由 `X` 清理。
不要用 `a`，改用 `X`。
不同环境的配置在 `X`。
Never push before running `X`.
Do not merge until `X` passes.
Do not commit unless `X` passes.
Don't skip `X`.
Never bypass `X`.
Not sure? Run `X`.
If tests do not pass, run `X`.
Run `X` to remove old builds.
Run `X` to find deprecated APIs.
`X` deletes expired sessions.
`X` moves files to the archive.
`X` renames columns.
`X` replaces tokens in templates.
`X` handles removed users.
`X` blocks bad requests.
`X` lists banned words.
`X` does not use the network.
`X` never writes to disk.
`X` is not optional.
`X` must not import the UI.
`X` was added for refunds.
Banned words are listed in `X`.
Removed features are documented in `X`.
Migrations run through `X`.
Instead of raw SQL, use `X`.
Rather than mocking, call `X`.
Do not use `a`; use `X` instead.
Do not use `a` — use `X`.
Never use `a` (use `X`).
Don't use `a`, prefer `X`.
Don't write SQL by hand: use `X`.
No mocks: run `X`.
`a` was renamed to `X`.
`a` is now `X`.
Replace `a` with `X`.
The old router was replaced with `X`.
Not only `a` but also `X` must pass.
| Do | Don't |¶|-|-|¶| `X` | `a` |
| Instead of | Use |¶|-|-|¶| `a` | `X` |
## No-code tools¶¶- `X`
## Error handling¶¶- `X`
## Order history¶¶- `X`
## Database migration¶¶- `X`
## Never skip these¶¶- `X`
## Before pushing¶¶```¶X¶```
Do not commit without running:¶¶```¶X¶```
If the cache is not fresh, run:¶¶```¶X¶```
To remove old data:¶¶```¶X¶```
别忘了运行 `X`。
不要忘記執行 `X`。
提交前必须运行 `X`。
运行 `X` 删除旧数据。
`X` 负责删除过期记录。
`X` 不依赖数据库。
用 `X` 替代 `a`。
`a` 已改名为 `X`。
不要手写 SQL，请用 `X`。
历史订单在 `X`。
## 错误处理¶¶- `X`
""")
def test_a_cue_about_something_else_leaves_the_name_asserted(text):
    assert stance(text).kind == ASSERTED


@texts("""
See `X`.
It is defined in `X`.
Prices are in `X`.
Calls to the upstream API live in `X`.
Code that is not shared lives in `X`.
详见 `X`。
""")
def test_pointing_at_a_name_asserts_it_plainly(text):
    assert stance(text)[:2] == (ASSERTED, True)


def test_a_name_alone_is_asserted_but_not_plainly():
    assert stance("- `X`")[:2] == (ASSERTED, False)


PIECES = [
    *"never use not was removed e.g. like the old see if repo its these Before prefer over 已 被 删除 旧".split(),
    *"X X X `X` [a](X) , . : ( ) | -> ~~ ✅ ❌ 2025-03-01 <a> </a> ``` # -".split(),
    *["\n", "\n\n", "\n|-|-|\n"],
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_place_in_any_text_has_a_stance(text):
    document = Document("AGENTS.md", text.encode())
    kinds = {stance_of(document, at, at + 1).kind for at in range(len(text))}
    assert kinds <= {ASSERTED, ELSEWHERE, EXAMPLE, FORBIDDEN, GONE, PLANNED}
