"""What wording says of a name. In each text the name under test is `X`."""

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
