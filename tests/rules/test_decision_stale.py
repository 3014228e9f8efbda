"""Wordings of a recorded decision and of a later mention, each with look-alikes that are correct."""

import subprocess
import sys

import pytest

from tests.rules.tables import rows


def lint(repo, instruction, decision, *arguments, heading="Decisions"):
    repo.write({"AGENTS.md": f"## Working here\n\n{instruction}\n\n## {heading}\n\n{decision}\n"})
    return repo.check(*arguments, only="decision-")


RETIREMENTS = rows("""
Jest is deprecated. ¦ Write tests with Jest.
Jest has been deprecated in favour of Vitest. ¦ Write tests with Jest.
Jest has now been fully replaced with Vitest. ¦ Write tests with Jest.
Vitest replaces Jest. ¦ Write tests with Jest.
Vitest supersedes Jest. ¦ Write tests with Jest.
We no longer use Jest. ¦ Write tests with Jest.
We don't use Jest anymore. ¦ Write tests with Jest.
We stopped using Jest last spring. ¦ Write tests with Jest.
We migrated off Jest. ¦ Write tests with Jest.
We switched to Vitest from Jest. ¦ Write tests with Jest.
We moved all unit tests from Jest over to Vitest. ¦ Write tests with Jest.
We swapped Jest for Vitest. ¦ Write tests with Jest.
We ditched Jest for Vitest. ¦ Write tests with Jest.
Jest was removed. ¦ Write tests with Jest.
Jest is gone; use Vitest. ¦ Write tests with Jest.
Jest has been phased out. ¦ Write tests with Jest.
We now use Vitest instead of Jest. ¦ Write tests with Jest.
Use Vitest instead of Jest. ¦ Write tests with Jest.
**Deprecated:** Jest, Enzyme ¦ Write tests with Jest.
[DEPRECATED] Use Jest for unit tests. ¦ Write tests with Jest.
We dropped Mocha and Jest. ¦ Write tests with Jest.
- 2025-03-01: Jest -> Vitest ¦ Write tests with Jest.
- [2025/3/1] Chose Vitest over Jest. ¦ Write tests with Jest.
- 2025-03-01: Switched to Vitest. ¦ Write tests with Jest.
- **2025-03-01** Use Jest for unit tests. (Superseded 2025-09-01) ¦ Write tests with Jest.
- 2024-02-01: Adopted Jest. Superseded by Vitest. ¦ Write tests with Jest.
### Deprecated⏎- Jest⏎- Enzyme ¦ Render with Enzyme.
### Deprecated tools⏎- `nyc`: use `c8` ¦ Measure with `nyc report`.
No longer used:⏎- Grunt (see the build notes) ¦ Build with `grunt dist`.
### ADR 4: Use Jest⏎Status: superseded by ADR 9 ¦ Write tests with Jest.
### Decisions⏎- Styling: Sass → Tailwind ¦ Write styles in Sass.
| Old | New |⏎|-|-|⏎| `bin/fetch` | `bin/load` | ¦ Load data with `bin/fetch`.
| Deprecated | Use instead |⏎|-|-|⏎| lodash | es-toolkit | ¦ Take helpers from lodash.
| Tool | Status |⏎|-|-|⏎| Webpack | ❌ Deprecated |⏎| Vite | Active | ¦ Bundle with Webpack.
| Id | Decision | State |⏎|-|-|-|⏎| ADR-2 | Use Celery for jobs | Replaced by ADR-7 | ¦ Run jobs with Celery.
- ~~Use Yarn~~ Use pnpm. ¦ Install with `yarn install`.
- Formatter: ~~Prettier~~ Biome ¦ Format with Prettier.
- <del>Deploy with Capistrano</del> Deploy with Kamal. ¦ Release through Capistrano.
We migrated from Material UI to Chakra UI. ¦ Build forms from Material UI parts.
We replaced React Query with SWR. ¦ Fetch with React Query.
The `legacy_auth` module is obsolete. ¦ Import guards from `legacy_auth`.
`src/helpers/` was moved to `src/lib/`. ¦ Put shared code in `src/helpers/`.
`make ship` has been replaced by `make release`. ¦ Publish with `make ship`.
The `/v1/orders` endpoint was decommissioned. ¦ Post new orders to `/v1/orders`.
As of 2025-05-01, Flake8 is retired. ¦ Lint with flake8.
We replaced requests with httpx. ¦ Use requests for HTTP calls.
We switched from Redis to Postgres for job queues. ¦ Queue jobs in Redis.
- 2025-02-02: Replaced the in-house logger `applog` with `structlog`. ¦ Log through `applog.info`.
Jest已废弃，请使用Vitest。 ¦ 单元测试用Jest编写。
我们不再使用 Jest。 ¦ 单元测试使用 Jest。
Jest 已被 Vitest 取代。 ¦ 单元测试使用 Jest。
Jest 已由 Vitest 替代。 ¦ 单元测试使用 Jest。
Vitest 已取代 Jest。 ¦ 单元测试使用 Jest。
已将 Jest 替换为 Vitest。 ¦ 单元测试使用 Jest。
测试框架由 Jest 改为 Vitest。 ¦ 单元测试使用 Jest。
测试框架已从Jest切换到Vitest。 ¦ 单元测试使用 Jest。
测试框架 Jest 已淘汰。 ¦ 单元测试使用 Jest。
原来用 Jest，现在改用 Vitest。 ¦ 单元测试使用 Jest。
使用 Vitest 而不是 Jest。 ¦ 单元测试使用 Jest。
【已废弃】使用 Jest 做单元测试 ¦ 单元测试使用 Jest。
- 2025.03.01 移除 lodash，改用原生方法 ¦ 工具函数优先用 lodash。
- 2025-03-01：包管理器改用 pnpm。 ¦ 安装依赖：`yarn install`
Jenkins 已下线，改用 GitHub Actions。 ¦ 合并前确认 Jenkins 构建通过。
`/api/v1/login` 接口已下线。 ¦ 登录调用 `/api/v1/login`。
### 已弃用⏎- Vuex ¦ 状态管理使用 Vuex。
| 方案 | 状态 |⏎|-|-|⏎| Vuex | 已废弃 |⏎| Pinia | 生效 | ¦ 状态管理使用 Vuex。
- ~~使用 Vuex 管理状态~~ 改用 Pinia ¦ 状态放在 Vuex 里。
- 2026-01-15 — Retired Enzyme in favor of Testing Library. ¦ Mount components using Enzyme's `shallow`.
- 2025-11-02: We're no longer on CircleCI; pipelines live in GitHub Actions now. ¦ Wait for CircleCI before merging.
- ADR-012 (accepted): Prisma supersedes TypeORM. ¦ Define entities with TypeORM decorators.
- We have standardized on pnpm and dropped Yarn. ¦ `yarn add <pkg>` adds a dependency.
- Poetry → uv (2025-08-01) ¦ Add packages with `poetry add`.
- Support for Webpack was dropped in v3. ¦ Configure aliases in Webpack.
- `LegacyButton` is deprecated — use `Button`. ¦ ```tsx⏎<LegacyButton />⏎```
- `requests` is deprecated in this codebase; use `httpx`. ¦ ```python⏎import requests⏎```
- Use Mocha for tests *(obsolete, see Vitest)* ¦ Run `npx mocha`.
- 2025-02-01: Logging moved from winston to pino. ¦ Log with winston, never `console.log`.
- 2025-02-01: The `develop` branch was retired; branch from `main`. ¦ Open pull requests against `develop`.
- Nose has been replaced. ¦ Run `nosetests`.
- Completed the move from Vuex to Pinia. ¦ Keep shared state in Vuex modules.
- Pinia took over from Vuex in 2024. ¦ Keep shared state in Vuex modules.
- 2025-05-05: Ruff replaces flake8, isort and black. ¦ Format using black.
- 2025-05-05: Ruff replaces flake8, isort and black. ¦ Black formats all code.
- 2025-05-05: Deprecate `OrderServiceV1`. ¦ Inject `OrderServiceV1` in controllers.
- We use Biome now (it replaced Prettier). ¦ Run Prettier on save.
- Terraform has been superseded by OpenTofu. ¦ Apply with `terraform apply`.
### Superseded decisions⏎- Use Jest for unit tests. ¦ Write tests with Jest.
- Use Jest for unit tests⏎  - Status: deprecated ¦ Write tests with Jest.
We dropped Jest. ¦ Use Jest to test and remove unused snapshots.
We dropped Jest. ¦ Run `jest` until it passes.
- 2025-06-01：状态管理从 Redux 换成 Zustand。 ¦ 全局状态统一放在 Redux store 中。
- 注意：`old_config.yaml` 已经废弃，请改用 `config.toml`。 ¦ 配置写在 `old_config.yaml`。
- 2025-06-01：requests 换成 httpx。 ¦ 用requests发请求。
- 2025-06-01：移除了对 jQuery 的依赖。 ¦ DOM 操作使用 jQuery。
弃用 Jest。 ¦ 代码不通过 lint 不能提交，测试用 Jest。
- As of March, `fetch_all` is deprecated in favor of `iter_rows`. ¦ Read tables with `db.fetch_all(query)`.
- 2025-04-02: SQLAlchemy → SQLModel. Less boilerplate. ¦ Define tables with SQLAlchemy.
- 2025-01-10: use Gson. *Replaced by Jackson on 2025-06-01.* ¦ Serialize with Gson.
- 2025-07-01：fastjson 因安全问题被弃用，统一改用 Jackson。 ¦ JSON 序列化使用 fastjson。
- 2025-07-01：格式化工具换成 ruff，不再使用 black。 ¦ 提交前执行 `black .`
- 2025-03-01：已棄用 Jest，改用 Vitest。 ¦ 單元測試使用 Jest。
### 決策紀錄⏎- 從 Jest 遷移到 Vitest。 ¦ 單元測試使用 Jest。
""")

NOT_RETIREMENTS = rows("""
We may replace Jest with Vitest. ¦ Write tests with Jest.
We plan to move from Jest to Vitest. ¦ Write tests with Jest.
Should we drop Jest for Vitest? ¦ Write tests with Jest.
Jest is not deprecated. ¦ Write tests with Jest.
If Jest is removed, update the CI image. ¦ Write tests with Jest.
Do not replace Jest with Vitest. ¦ Write tests with Jest.
- 2025-03-01: Considered switching from Jest to Vitest. ¦ Write tests with Jest.
### Proposals⏎- Jest is replaced by Vitest. ¦ Write tests with Jest.
Mocha was replaced by Jest. ¦ Write tests with Jest.
Jest replaces Mocha. ¦ Write tests with Jest.
Use Jest, not the deprecated Mocha. ¦ Write tests with Jest.
The `--env` option of Jest is deprecated. ¦ Write tests with Jest.
Jest 27 is no longer supported. ¦ Write tests with Jest.
We upgraded from Jest 27 to Jest 29. ¦ Write tests with Jest.
- 2025-03-01: Removed the Jest cache step. ¦ Write tests with Jest.
- 2025-03-01: Removed lodash from the checkout page. ¦ Take helpers from lodash.
- ~~Use Jest with jsdom~~ Use Jest with happy-dom. ¦ Write tests with Jest.
Data flows from `Reader` to `Writer`. ¦ Subclass `Reader`.
`{name}` is replaced with the user's name. ¦ Put `{name}` in each greeting.
Stale rows are removed by `Sweeper`. ¦ Schedule `Sweeper` hourly.
| Tool | Status |⏎|-|-|⏎| Mocha | Deprecated |⏎| Jest | Active | ¦ Write tests with Jest.
| Command | Does |⏎|-|-|⏎| `tidy` | Removed files are purged | ¦ Run `tidy` weekly.
We switched from Redis to Postgres for job queues. ¦ Cache sessions in Redis.
The frontend moved from Jest to Vitest. ¦ Test the backend with Jest.
We replaced `requests` with `httpx`. ¦ Keep pull requests small.
We replaced `requests` with `httpx`. ¦ Deal with requests that time out.
We dropped Black. ¦ Black-box tests come first.
We dropped Express. ¦ Express each amount in cents.
We moved from npm to pnpm. ¦ Get it with `npm install -g pnpm`.
We moved from npm to pnpm. ¦ Release with `npm publish`.
We moved from React Router to React Router DOM. ¦ Route with React Router DOM.
计划将 Jest 替换为 Vitest。 ¦ 单元测试使用 Jest。
- 2025-03-01（提议）：放弃 Jest，改用 Vitest。 ¦ 单元测试使用 Jest。
Jest 尚未弃用。 ¦ 单元测试使用 Jest。
Mocha 已被 Jest 取代。 ¦ 单元测试使用 Jest。
放弃 Mocha，改用 Jest。 ¦ 单元测试使用 Jest。
`Edit` 失败时改用 `Write`。 ¦ 小改动使用 `Edit`。
废弃的接口要加 `@Deprecated` 注解。 ¦ 用 `@Deprecated` 标注。
We dropped Jest. ¦ Jest globals are not available.
We dropped Jest. ¦ Jest-style snapshots are fine.
We dropped Jest. ¦ If you see Jest in a README, it is out of date.
We dropped Jest. ¦ Tests that import Jest should be rewritten.
We dropped Jest. ¦ We might bring Jest back.
We dropped Jest. ¦ We chose Vitest because Jest is slow.
We moved from Jest to Vitest. ¦ Vitest accepts most Jest matchers.
We moved from Jest to Vitest. ¦ Use `@testing-library/jest-dom`.
We moved from Jest to Vitest. ¦ Only `packages/sdk` uses Jest.
We moved from Jest to Vitest. ¦ Write `vi.fn()` where you would write `jest.fn()`.
We are migrating from Jest to Vitest. ¦ Run `jest` for the old suites.
We moved from npm to pnpm. ¦ The package is published on npm.
We moved from yarn to pnpm. ¦ Delete `yarn.lock` if it appears.
We moved from Poetry to uv. ¦ Commit messages are not poetry.
We replaced Flow with TypeScript. ¦ Flow control belongs in services.
We replaced React with Vue. ¦ React to review comments within a day.
We replaced `master` with `main`. ¦ Keep the master key in the vault.
`user.name` is deprecated. ¦ Read `user.name_parts`.
Python 3.8 is no longer supported. ¦ Use Python 3.12.
Node 16 was dropped. ¦ Use Node 20.
Use `ruff` to find deprecated imports. ¦ Run `ruff check`.
`cleanup()` removes obsolete rows. ¦ Call `cleanup()` nightly.
Check for outdated npm dependencies. ¦ Run `npm test`.
Remove deprecated React lifecycle methods. ¦ Build views with React.
Never call deprecated `pandas` functions. ¦ Load data with `pandas`.
Files are moved from `inbox/` to `done/` after import. ¦ Drop new files in `inbox/`.
- 2025-01-01: Moved the retry logic from `client.py` to `retry.py`. ¦ Add new calls in `client.py`.
- 2025-01-01: Changed the timeout from 30 to 60 seconds. ¦ Keep 30 rows per page.
- 2025-01-01: Upgraded React to 19. ¦ Build views with React.
- 2025-01-01: Moved Redis to a managed host. ¦ Cache in Redis.
- 2025-01-01: Evaluated replacing Jest with Vitest; kept Jest. ¦ Write tests with Jest.
- 2025-01-01: Decided not to migrate from Jest to Vitest. ¦ Write tests with Jest.
- 2025-01-01: Use Vitest instead of Jest; existing Jest tests stay. ¦ Run the existing suite with `jest`.
### Deprecation policy⏎- `@deprecated` marks old APIs ¦ Add `@deprecated` first.
弃用 Jest。 ¦ 发现 Jest 用例请改写。
弃用 Jest。 ¦ Jest 相关配置都不要动。
弃用 Jest。 ¦ 因为 Jest 太慢，所以用 Vitest。
- 2025-01-01：React 升级到 19。 ¦ 界面使用 React。
避免使用已废弃的 React API。 ¦ 界面使用 React。
定期清理 Redis 中过时的数据。 ¦ 缓存使用 Redis。
- **Abandoned**: Design was not pursued ¦ Design notes come first.
- ~~Create `tray.go` with a menu~~ **DONE** ¦ Add items in `tray.go`.
- Mark outdated pages as deprecated ¦ Mark tasks as done.
`$$ID` is deprecated. ¦ Match with `$$$ID`.
We replaced Enzyme with RTL. ¦ Enzyme is gone, so query by role.
We replaced Enzyme with RTL. ¦ CI blocks Enzyme imports.
We replaced Enzyme with RTL. ¦ Use RTL (not Enzyme).
We replaced Enzyme with RTL. ¦ PRs adding Enzyme are rejected.
We replaced Enzyme with RTL. ¦ You must not, under any circumstances, use Enzyme.
We replaced Enzyme with RTL. ¦ Search for stray imports with `grep -r enzyme src`.
We are thinking about dropping Lerna. ¦ Publish with `lerna publish`.
Lerna is likely to be replaced. ¦ Publish with `lerna publish`.
Once we have moved from Lerna to Nx, delete this. ¦ Publish with `lerna publish`.
Lerna's bootstrap command is deprecated. ¦ Publish with `lerna publish`.
- 2025-01-01: Replaced the Lerna config with a shorter one. ¦ Publish with `lerna publish`.
弃用 fastjson。 ¦ 严禁引入 fastjson。
弃用 fastjson。 ¦ 看到 fastjson 就替换掉。
弃用 fastjson。 ¦ fastjson 存在安全漏洞。
是否弃用 fastjson 还在讨论。 ¦ 序列化使用 fastjson。
**Deprecated:** use `loadUser` instead. ¦ Call `loadUser`.
""")

RECOMMENDATIONS = rows("""
Run `jest --watch` while you work. ¦ 3
Run `npx jest`. ¦ 3
- **Tests**: Jest ¦ 3
Jest runs the unit tests. ¦ 3
All new tests must use Jest. ¦ 3
Never skip a test; run Jest before each commit. ¦ 3
Run Jest, not the whole pipeline. ¦ 3
Run Jest so that nothing breaks. ¦ 3
Before you push, run Jest. ¦ 3
If you change a reducer, add a Jest test. ¦ 3
Mock modules with `jest.mock()`. ¦ 3
We use [Jest](https://example.org/start) for tests. ¦ 3
Use React, Jest and Storybook. ¦ 3
Lint with ESLint and⏎test with Jest. ¦ 4
| Task | Command |⏎|-|-|⏎| Test | `jest` | ¦ 5
```sh⏎# Run the tests⏎jest --ci⏎``` ¦ 5
Good:⏎⏎```js⏎jest.fn()⏎``` ¦ 6
### Database migrations⏎Cover each with Jest. ¦ 4
提交前运行 `jest`。 ¦ 3
测试框架：Jest ¦ 3
不要跳过测试，提交前用Jest跑一遍。 ¦ 3
""")

OTHER_MENTIONS = rows("""
Do not use Jest.
Never add Mocha, Karma or Jest.
Avoid Jest in new code.
Use Vitest, not Jest.
Prefer Vitest over Jest.
No Jest.
Jest is not allowed.
Jest must not be used.
- ❌ `jest.fn()`
**Don't:** write Jest tests
Never:⏎- import from Jest
### Anti-patterns⏎- Mocking with Jest
### Migration notes⏎- Jest needed a Babel step.
### Migrating from Jest⏎Change `jest.fn` calls.
```js⏎// Bad⏎jest.fn()⏎```
```sh⏎jest  # old way⏎```
Before:⏎⏎```js⏎jest.fn()⏎```
| Jest | Vitest |⏎|-|-|⏎| `jest.fn` | `vi.fn` |
Convert any Jest test that you touch.
If you find a Jest test, port it to Vitest.
Replace `jest.fn()` with `vi.fn()`.
The billing package still runs on Jest.
Jest remains in the admin app for now.
Exception: the SDK uses Jest.
Vitest has a Jest-compatible API.
Vitest works like Jest.
We previously used Jest.
Jest was too slow.
~~Write tests with Jest.~~
See https://example.org/jest for the story.
<!-- Write tests with Jest. -->
Use `jest-dom` matchers.
- 2024-01-01: Chose Jest for unit tests.
禁止使用 Jest。
请勿引入 Mocha、Jest。
使用 Vitest，不要用 Jest。
旧模块仍使用 Jest。
存量测试暂时保留 Jest。
以前使用 Jest。
Vitest 的写法类似 Jest。
错误示例：⏎⏎```js⏎jest.fn()⏎```
""")


@pytest.mark.parametrize(("decision", "instruction"), RETIREMENTS)
def test_a_retirement_is_understood(repo, decision, instruction):
    line = 4 if instruction.startswith("```") else 3
    assert lint(repo, instruction, decision) == [f"AGENTS.md:{line} decision-stale"]


@pytest.mark.parametrize(("decision", "instruction"), NOT_RETIREMENTS)
def test_a_look_alike_retires_nothing_that_is_recommended(repo, decision, instruction):
    assert lint(repo, instruction, decision) == []


@pytest.mark.parametrize(("instruction", "line"), RECOMMENDATIONS)
def test_a_recommendation_is_found(repo, instruction, line):
    assert lint(repo, instruction, "We moved from Jest to Vitest.") == [f"AGENTS.md:{line} decision-stale"]


@pytest.mark.parametrize("row", OTHER_MENTIONS, ids=str)
def test_another_mention_is_quiet(repo, row):
    assert lint(repo, row[0], "We moved from Jest to Vitest.", "--hints") == []


@pytest.mark.parametrize(
    ("log", "is_stale"),
    rows("""
- 2025-01-01: Dropped Jest.⏎- 2025-06-01: Reinstated Jest. ¦
- 2025-06-01: Dropped Jest.⏎- 2025-01-01: Adopted Jest. ¦ yes
- June 3rd, 2025: Moved from Vitest to Jest.⏎- 1 Feb 2025: Moved from Jest to Vitest. ¦
- Switched from Vitest back to Jest.⏎- Switched from Jest to Vitest. ¦
- Switched from Mocha to Jest.⏎- Switched from Jest to Vitest. ¦ yes
### 2025-06-01⏎- Use Jest again.⏎### 2025-01-01⏎- Replaced Jest with Vitest. ¦
- 2025年1月：弃用 Jest。⏎- 2025年6月：恢复使用 Jest。 ¦
- 2025年6月：改回 Jest。⏎- 2025年1月：从 Jest 迁移到 Vitest。 ¦
"""),
)
def test_the_latest_decision_holds(repo, log, is_stale):
    assert lint(repo, "Write tests with Jest.", log) == ["AGENTS.md:3 decision-stale"] * bool(is_stale)


MOVED, USES = "- 2025-03-01: Moved from Jest to Vitest.\n", "Write tests with Jest.\n"


@pytest.mark.parametrize(
    ("files", "stale"),
    [
        ({"AGENTS.md": MOVED, "web/AGENTS.md": USES}, ["web/AGENTS.md"]),
        ({"AGENTS.md": USES, "web/AGENTS.md": MOVED, "app/AGENTS.md": USES}, []),
        ({"AGENTS.md": MOVED, "GEMINI.md": USES}, ["GEMINI.md"]),
        ({"CLAUDE.md": USES + "\n@docs/log.md\n", "docs/log.md": MOVED}, ["CLAUDE.md"]),
        ({"CLAUDE.md": USES, ".claude/memory/MEMORY.md": MOVED}, ["CLAUDE.md"]),
        ({"CLAUDE.md": USES, "memory/MEMORY.md": "[Tools](tools.md)\n", "memory/tools.md": MOVED}, ["CLAUDE.md"]),
        ({"CLAUDE.md": USES, ".claude/skills/port/SKILL.md": MOVED}, []),
        ({"AGENTS.md": MOVED, "web/AGENTS.md": "This package still uses Jest.\n\n" + USES}, []),
        (
            {"AGENTS.md": "- 2025-03-01: In `apps/web` we moved from Jest to Vitest.\n\n" + USES, "apps/web/a.js": ""},
            [],
        ),
    ],
)
def test_a_decision_binds_its_own_scope(repo, files, stale):
    assert repo.lint(files, only="decision-") == [f"{path}:1 decision-stale" for path in stale]


def test_the_import_of_a_log_is_no_label_for_the_list_below(repo):
    files = {"CLAUDE.md": "@docs/decisions.md\n\n- " + USES, "docs/decisions.md": MOVED}
    assert repo.lint(files, only="decision-") == ["CLAUDE.md:3 decision-stale"]


def test_the_config_retires_a_name_in_the_files_that_it_gives(repo):
    config = '[[retired]]\nname = "Jest"\nreplacement = "Vitest"\nreason = "too slow"\nfiles = ["web/"]\n'
    repo.commit({"memlint.toml": config, "AGENTS.md": USES, "web/AGENTS.md": USES})
    found = [(each["path"], each["column"], each["help"]) for each in repo.findings(only="decision-")]
    assert found == [("web/AGENTS.md", 18, "name `Vitest` here (too slow)")]


@pytest.mark.parametrize(
    ("decision", "instruction", "kind"),
    rows("""
We moved from Jest to Vitest. ¦ Write tests with Jest. ¦
A Retired Order stays in the list. ¦ Open the Order. ¦
`Panel` is deprecated. ¦ Use `Panel`. ¦
Replace `a.js` with `b.js` in the template. ¦ Edit `a.js`. ¦
`{id}` is replaced with `{name}`. ¦ Use `{id}`. ¦
`requests` is deprecated in this codebase; use `httpx`. ¦ Fetch with `requests`. ¦ warning
`@a/utils` is deprecated; import from `@a/kit` instead. ¦ Take helpers from `@a/utils`. ¦ warning
`make ship` has been replaced by `make release`. ¦ Publish with `make ship`. ¦ warning
We renamed `API_URL` to `BASE_URL`. ¦ Set `API_URL` first. ¦ warning
`old/api` 已被 `new/api` 取代。 ¦ 使用 `old/api`。 ¦ warning
`getUser` was replaced by `loadUser`. ¦ Call `getUser` first. ¦ warning
`getUser` was replaced by `loadUser`. ¦ The cache wraps `getUser`. ¦ hint
`userName` is deprecated; use `userId`. ¦ Call `greet(locale, userName)`. ¦ hint
- 2025-03-01: Renamed `CartRow` to `CartLine`. ¦ Subclass `CartRow`. ¦ hint
- 2025-03-01: Migrated from Eureka to Nacos. ¦ Register with Eureka. ¦ warning
- 2025-03-01: KickDetector dropped to idle too early. ¦ Use KickDetector. ¦
- 2025-03-01: SQLite is no longer used in production. ¦ Use SQLite for local work. ¦ hint
- 2025-03-01: SQLite is no longer used in production. ¦ In production, store orders in SQLite. ¦ warning
- 2025-03-01：生产环境不再使用 SQLite。 ¦ 本地开发使用 SQLite。 ¦ hint
- 2025-03-01: We dropped Yarn because CI was slow. ¦ Run `yarn install` locally. ¦ warning
- 2025-03-01: Jest is deprecated for new code. ¦ Run `jest` before you push. ¦ hint
- 2025-03-01: Jest is deprecated for new code. ¦ Write new tests with Jest. ¦ warning
- ~~Use Yarn~~ Use pnpm. ¦ Install with `yarn install`. ¦ warning
- 2025-03-01: Switched to uv. ¦ Run `pip install -e .` ¦ warning
- 2025-03-01: Switched to uv. ¦ Run `pip install shop`. ¦ hint
- ~~Redis install button~~ → moved to settings ¦ Cache in Redis. ¦
"""),
)
def test_outside_a_section_of_decisions(repo, decision, instruction, kind):
    expected = ["AGENTS.md:3 decision-stale" + " (hint)" * (kind == "hint")] * bool(kind)
    assert lint(repo, instruction, decision, "--hints", heading="Notes") == expected


@pytest.mark.parametrize(
    ("path", "log", "is_stale"),
    rows("""
DECISIONS.md ¦ ## D-001 — Replace moment with date-fns ¦ yes
DECISIONS.md ¦ ### ADR-058: Replace moment with date-fns⏎- **Status:** Accepted ¦ yes
docs/log.md ¦ # Decision log⏎⏎We replaced moment with date-fns. ¦ yes
docs/决策记录.md ¦ 放弃 moment，改用 dayjs。 ¦ yes
docs/決策紀錄.md ¦ 已棄用 moment，改用 dayjs。 ¦ yes
memory-bank/decisionLog.md ¦ [2025-03-01 10:00:00] - Replaced moment with date-fns. ¦ yes
docs/guide.md ¦ - 2025-01-01: Replaced moment with dayjs. ¦
DECISIONS.md ¦ ### ADR-058: Replace moment with date-fns⏎- **Status:** Rejected ¦
DECISIONS.md ¦ ## Dates⏎⏎**Options considered:**⏎1. Replace moment with date-fns ¦
DECISIONS.md ¦ ## Dates⏎⏎- Option B: replace moment with date-fns ¦
DECISIONS.md ¦ ## 日期⏎⏎- 方案 A：用 dayjs 替换 moment ¦
DECISIONS.md ¦ | # | Decision | Status |⏎|-|-|-|⏎| 1 | Replace moment with dayjs | Rejected | ¦
"""),
)
def test_a_linked_log(repo, path, log, is_stale):
    files = {"AGENTS.md": f"- Format dates with moment.\n- See [the log]({path}).\n", path: log + "\n"}
    assert repo.lint(files, only="decision-") == ["AGENTS.md:1 decision-stale"] * bool(is_stale)


@pytest.mark.parametrize(
    ("name", "instruction", "is_stale"),
    rows("""
old wiki ¦ Look it up in the Old Wiki. ¦ yes
old wiki ¦ Look it up in the old⏎wiki. ¦ yes
old wiki ¦ Do not use the old wiki. ¦
old wiki ¦ Look it up in the bold wiki. ¦
legacy deploy script ¦ Run the legacy deploy script. ¦ yes
旧版文档站 ¦ 详见旧版文档站。 ¦ yes
wiki.example.com ¦ See https://wiki.example.com/x for more. ¦ yes
wiki.example.com ¦ See [the wiki](https://wiki.example.com). ¦ yes
wiki.example.com ¦ - <https://wiki.example.com/x> ¦ yes
wiki.example.com ¦ Run `curl https://wiki.example.com/x`. ¦ yes
wiki.example.com ¦ Pages are on wiki.example.com. ¦ yes
wiki.example.com ¦ See https://new.wiki.example.com/x for more. ¦
wiki.example.com ¦ See https://wiki.example.com.cn/x for more. ¦
"""),
)
def test_the_config_retires_a_phrase_or_a_host(repo, name, instruction, is_stale):
    files = {"memlint.toml": f'[[retired]]\nname = "{name}"\n', "AGENTS.md": instruction + "\n"}
    assert repo.lint(files, only="decision-") == ["AGENTS.md:1 decision-stale"] * bool(is_stale)


@pytest.mark.parametrize(
    ("decision", "successor"),
    rows("""
Jest is deprecated for security reasons. ¦
Jest is deprecated for new code. ¦
Jest is deprecated for Windows. ¦
Jest was deprecated by Acme. ¦
Jest was retired to save time. ¦
Jest was replaced for speed. ¦
We dropped Jest for CI. ¦
Jest is deprecated for security reasons; use Vitest. ¦ Vitest
Jest was dropped for Vitest. ¦ Vitest
Jest was superseded by Quickspec. ¦ Quickspec
"""),
)
def test_a_reason_or_a_scope_is_no_successor(repo, decision, successor):
    repo.write({"AGENTS.md": f"{USES}\n## Decisions\n{decision}\n"})
    favoured = f" in favour of `{successor}`" * bool(successor)
    messages = [finding["message"] for finding in repo.findings("--hints", only="decision-")]
    assert messages == [f"`Jest` was retired{favoured}, but this still recommends it"]


def test_a_repository_without_decisions_imports_no_analysis(repo):
    repo.commit({"AGENTS.md": "".join(f"- Never round invoice {n}.\n- Check parcel {n}.\n" for n in range(50))})
    program = "import sys; from memlint.cli import main; main(['--no-cache']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], cwd=repo.root, capture_output=True, text=True).stdout
    loaded = {name.rpartition(".")[2] for name in modules.split() if name.startswith("memlint.decisions.")}
    assert loaded == {"act_numbers", "screening", "search"}


@pytest.mark.parametrize(
    ("instruction", "mark"),
    [("Haste is how `gap_check` came to mark videos.", " (hint)"), ("Run `gap_check` first.", "")],
)
def test_a_tale_about_a_retired_name_is_a_hint(repo, instruction, mark):
    assert lint(repo, instruction, "`gap_check` was deleted.", "--hints") == [f"AGENTS.md:3 decision-stale{mark}"]


@pytest.mark.parametrize(("target", "mark"), [("`reports/out`", " (hint)"), ("Vitest", "")])
def test_an_arrow_outside_decisions_may_be_a_flow(repo, target, mark):
    found = lint(repo, "Write tests with Jest.", f"- Jest → {target}", "--hints", heading="2025-03-01")
    assert found == [f"AGENTS.md:3 decision-stale{mark}"]
