"""Wordings of a retirement and of a later mention, each with look-alikes that are correct."""

import pytest


def rows(table):
    """A row is a line, `¦` divides its cells and `⏎` is a line end."""
    return [tuple(cell.strip().replace("⏎", "\n") for cell in line.split("¦")) for line in table.strip().split("\n")]


def lint(repo, instruction, decision, *arguments):
    repo.write({"AGENTS.md": f"## Working here\n\n{instruction}\n\n## More\n\n{decision}\n"})
    return repo.check(*arguments, only="decision-")


RETIREMENTS = rows("""
Jest is deprecated. ¦ Write tests with Jest.
Jest has been deprecated in favour of Vitest. ¦ Write tests with Jest.
Jest was replaced by Vitest in March 2025. ¦ Write tests with Jest.
Jest has now been fully replaced with Vitest. ¦ Write tests with Jest.
Vitest replaces Jest. ¦ Write tests with Jest.
Vitest has replaced Jest as our test runner. ¦ Write tests with Jest.
Vitest supersedes Jest. ¦ Write tests with Jest.
We no longer use Jest. ¦ Write tests with Jest.
Jest is no longer used. ¦ Write tests with Jest.
We don't use Jest anymore. ¦ Write tests with Jest.
We stopped using Jest last spring. ¦ Write tests with Jest.
We've moved away from Jest. ¦ Write tests with Jest.
We migrated off Jest. ¦ Write tests with Jest.
We switched to Vitest from Jest. ¦ Write tests with Jest.
The test suite was migrated from Jest to Vitest. ¦ Write tests with Jest.
We moved all unit tests from Jest over to Vitest. ¦ Write tests with Jest.
We swapped Jest for Vitest. ¦ Write tests with Jest.
We swapped out Jest for Vitest. ¦ Write tests with Jest.
We ditched Jest for Vitest. ¦ Write tests with Jest.
Jest was removed. ¦ Write tests with Jest.
Jest was removed from the repo in Q2 2025. ¦ Write tests with Jest.
Jest is gone; use Vitest. ¦ Write tests with Jest.
Jest has been phased out. ¦ Write tests with Jest.
Jest is being phased out. ¦ Write tests with Jest.
We now use Vitest instead of Jest. ¦ Write tests with Jest.
Use Vitest instead of Jest. ¦ Write tests with Jest.
Test runner: Vitest (formerly Jest). ¦ Write tests with Jest.
We used to use Jest; now we use Vitest. ¦ Write tests with Jest.
Do not use Jest, it is deprecated. ¦ Write tests with Jest.
**Deprecated:** Jest, Enzyme ¦ Write tests with Jest.
[DEPRECATED] Use Jest for unit tests. ¦ Write tests with Jest.
Mocha, Karma and Jest are deprecated. ¦ Write tests with Jest.
We dropped Mocha and Jest. ¦ Write tests with Jest.
- 2025-03-01: Jest -> Vitest ¦ Write tests with Jest.
- 3 March 2025 — test runner: Jest → Vitest ¦ Write tests with Jest.
- [2025/3/1] Chose Vitest over Jest. ¦ Write tests with Jest.
- 2025-03-01: Switched to Vitest. ¦ Write tests with Jest.
- 2025-03-01: Replace Jest with Vitest. ¦ Write tests with Jest.
- **2025-03-01** Use Jest for unit tests. (Superseded 2025-09-01) ¦ Write tests with Jest.
- 2024-02-01: Adopted Jest. Superseded by Vitest. ¦ Write tests with Jest.
### Deprecated⏎- Jest⏎- Enzyme ¦ Render with Enzyme.
### Deprecated tools⏎- `nyc`: use `c8` ¦ Measure with `nyc report`.
No longer used:⏎- Grunt (see the build notes) ¦ Build with `grunt dist`.
### Removed⏎- `scripts/seed.sh` ¦ Seed with `./scripts/seed.sh`.
### ADR 4: Use Jest⏎Status: superseded by ADR 9 ¦ Write tests with Jest.
### Decisions⏎- Styling: Sass → Tailwind ¦ Write styles in Sass.
| Old | New |⏎|-|-|⏎| `bin/fetch` | `bin/load` | ¦ Load data with `bin/fetch`.
| Deprecated | Use instead |⏎|-|-|⏎| lodash | es-toolkit | ¦ Take helpers from lodash.
| Tool | Status |⏎|-|-|⏎| Webpack | ❌ Deprecated |⏎| Vite | Active | ¦ Bundle with Webpack.
| Id | Decision | State |⏎|-|-|-|⏎| ADR-2 | Use Celery for jobs | Replaced by ADR-7 | ¦ Run jobs with Celery.
- ~~Use Yarn~~ Use pnpm. ¦ Install with `yarn install`.
- Formatter: ~~Prettier~~ Biome ¦ Format with Prettier.
- <del>Deploy with Capistrano</del> Deploy with Kamal. ¦ Release through Capistrano.
Travis CI was sunset; builds run on GitHub Actions. ¦ Check that Travis CI is green.
We migrated from Material UI to Chakra UI. ¦ Build forms from Material UI parts.
We replaced React Query with SWR. ¦ Fetch with React Query.
Class components are deprecated; use hooks. ¦ Write class components for pages.
- 2025-01-04: Dropped default exports in favour of named exports. ¦ Use default exports for pages.
`getUser()` is deprecated, call `loadUser()`. ¦ Get the account with `getUser(id)`.
The `legacy_auth` module is obsolete. ¦ Import guards from `legacy_auth`.
`src/helpers/` was moved to `src/lib/`. ¦ Put shared code in `src/helpers/`.
We renamed `API_URL` to `BASE_URL`. ¦ Set `API_URL` before you start.
`make ship` has been replaced by `make release`. ¦ Publish with `make ship`.
The `/v1/orders` endpoint was decommissioned. ¦ Post new orders to `/v1/orders`.
Heroku was shut down in 2024. ¦ Deploy to Heroku.
As of 2025-05-01, Flake8 is retired. ¦ Lint with flake8.
We replaced requests with httpx. ¦ Use requests for HTTP calls.
We moved from Maven to Gradle. ¦ Build with `./mvnw package`.
We switched from Redis to Postgres for job queues. ¦ Queue jobs in Redis.
- 2025-02-02: Replaced the in-house logger `applog` with `structlog`. ¦ Log through `applog.info`.
Jest 已弃用。 ¦ 单元测试使用 Jest。
Jest已废弃，请使用Vitest。 ¦ 单元测试用Jest编写。
我们不再使用 Jest。 ¦ 单元测试使用 Jest。
Jest 不再使用。 ¦ 单元测试使用 Jest。
Jest 已被 Vitest 取代。 ¦ 单元测试使用 Jest。
Jest 已由 Vitest 替代。 ¦ 单元测试使用 Jest。
用 Vitest 取代 Jest。 ¦ 单元测试使用 Jest。
Vitest 已取代 Jest。 ¦ 单元测试使用 Jest。
已将 Jest 替换为 Vitest。 ¦ 单元测试使用 Jest。
把 Jest 换成了 Vitest。 ¦ 单元测试使用 Jest。
测试框架由 Jest 改为 Vitest。 ¦ 单元测试使用 Jest。
测试框架已从Jest切换到Vitest。 ¦ 单元测试使用 Jest。
已停用 Jest 和 Enzyme。 ¦ 组件测试使用 Enzyme。
测试框架 Jest 已淘汰。 ¦ 单元测试使用 Jest。
原来用 Jest，现在改用 Vitest。 ¦ 单元测试使用 Jest。
不要再用 Jest 了。 ¦ 单元测试使用 Jest。
使用 Vitest 而不是 Jest。 ¦ 单元测试使用 Jest。
【已废弃】使用 Jest 做单元测试 ¦ 单元测试使用 Jest。
- 2025年3月：Jest → Vitest ¦ 单元测试使用 Jest。
- 2025.03.01 移除 lodash，改用原生方法 ¦ 工具函数优先用 lodash。
- 2025-03-01：包管理器改用 pnpm。 ¦ 安装依赖：`yarn install`
- 2024-05-01：日志用 log4j（已废弃） ¦ 日志统一通过 log4j 输出。
Jenkins 已下线，改用 GitHub Actions。 ¦ 合并前确认 Jenkins 构建通过。
`/api/v1/login` 接口已下线。 ¦ 登录调用 `/api/v1/login`。
`utils/http.js` 已迁移到 `lib/request.js`。 ¦ 请求统一走 `utils/http.js`。
类组件已弃用，改用函数组件。 ¦ 页面一律写成类组件。
### 已弃用⏎- Vuex ¦ 状态管理使用 Vuex。
| 方案 | 状态 |⏎|-|-|⏎| Vuex | 已废弃 |⏎| Pinia | 生效 | ¦ 状态管理使用 Vuex。
| 旧 | 新 |⏎|-|-|⏎| Element UI | Element Plus | ¦ 表单使用 Element UI。
- ~~使用 Vuex 管理状态~~ 改用 Pinia ¦ 状态放在 Vuex 里。
- 2026-01-15 — Retired Enzyme in favor of Testing Library. ¦ Mount components using Enzyme's `shallow`.
- 2025-11-02: We're no longer on CircleCI; pipelines live in GitHub Actions now. ¦ Wait for CircleCI before merging.
- (2025-04) Sunset the `v1` REST client; everything goes through `GraphClient`. ¦ Use the `v1` client for reads.
- Nov 2025: styled-components removed, Tailwind adopted. ¦ Style components with styled-components.
- ADR-012 (accepted): Prisma supersedes TypeORM. ¦ Define entities with TypeORM decorators.
- We have standardized on pnpm and dropped Yarn. ¦ `yarn add <pkg>` adds a dependency.
> **Note:** `setup.py` has been removed in favor of `pyproject.toml`. ¦ Bump the version in `setup.py`.
- Poetry → uv (2025-08-01) ¦ Add packages with `poetry add`.
- Support for Webpack was dropped in v3. ¦ Configure aliases in Webpack.
- The team decided to stop using Lodash. ¦ Prefer lodash for array work.
- `LegacyButton` is deprecated — use `Button`. ¦ ```tsx⏎<LegacyButton />⏎```
- `requests` is deprecated in this codebase; use `httpx`. ¦ ```python⏎import requests⏎```
- Redux (deprecated) ¦ Global state: Redux
- Use Mocha for tests *(obsolete, see Vitest)* ¦ Run `npx mocha`.
- 2025-02-01: Logging moved from winston to pino. ¦ Log with winston, never `console.log`.
- 2025-02-01: Switched the ORM from Sequelize to Drizzle because of typing. ¦ Models are Sequelize classes.
- 2025-02-01: We no longer deploy to Heroku. ¦ Deploy with `git push heroku main`.
- 2025-02-01: The `develop` branch was retired; branch from `main`. ¦ Open pull requests against `develop`.
- Nose has been replaced. ¦ Run `nosetests`.
- Migration from Flask to FastAPI is complete. ¦ New endpoints are Flask blueprints.
- Completed the move from Vuex to Pinia. ¦ Keep shared state in Vuex modules.
- Pinia took over from Vuex in 2024. ¦ Keep shared state in Vuex modules.
- Gulp is no longer part of the build. ¦ Build assets: `gulp build`
- 2025-05-05: isort and Black were replaced by Ruff. ¦ Run `isort .` before committing.
- 2025-05-05: Ruff replaces flake8, isort and black. ¦ Format using black.
- 2025-05-05: Ruff replaces flake8, isort and black. ¦ Black formats all code.
- Deprecated 2025-05-05: `make deploy` (use `just ship`). ¦ Ship with `make deploy`.
- 2025-05-05: Deprecate `OrderServiceV1`. ¦ Inject `OrderServiceV1` in controllers.
- 2025-05-05: Drop Celery; use RQ. ¦ Background work goes in Celery tasks.
- 2025-05-05: Adopt Biome, replacing ESLint and Prettier. ¦ Fix all ESLint warnings.
- We use Biome now (it replaced Prettier). ¦ Run Prettier on save.
- Moment.js is deprecated, use Day.js. ¦ Parse dates with Moment.js.
- Moment.js is deprecated, use Day.js. ¦ Parse dates with `moment`.
- We switched from Postgres to SQLite. ¦ Start PostgreSQL before the tests.
- Terraform has been superseded by OpenTofu. ¦ Apply with `terraform apply`.
- We moved from `docker-compose` to `docker compose`. ¦ Start with `docker-compose up`.
- `src/old_api/` is deprecated and must not receive new code. ¦ Add endpoints in `src/old_api/routes.py`.
### 2025-03-01 Replace Jest with Vitest⏎It is faster. ¦ Write tests with Jest.
### Superseded decisions⏎- Use Jest for unit tests. ¦ Write tests with Jest.
### Retired⏎| Tool | Since |⏎|-|-|⏎| Jest | 2025 | ¦ Write tests with Jest.
| Date | From | To |⏎|-|-|-|⏎| 2025-01-01 | Jest | Vitest | ¦ Write tests with Jest.
| Date | Decision |⏎|-|-|⏎| 2025-01-01 | Replaced Jest with Vitest | ¦ Write tests with Jest.
- Use Jest for unit tests⏎  - Status: deprecated ¦ Write tests with Jest.
- Jest: replaced by Vitest ¦ Always run Jest, and do not skip failures.
We dropped Jest. ¦ Don't forget to run Jest.
We dropped Jest. ¦ Never commit without running Jest.
We dropped Jest. ¦ Use Jest to test and remove unused snapshots.
We dropped Jest. ¦ You can run a single test with `jest -t name`.
We dropped Jest. ¦ Tests are run with Jest.
We dropped Jest. ¦ Tests are written in Jest.
We dropped Jest. ¦ Run `jest` until it passes.
We dropped npm. ¦ Run `npm run lint && npm test`.
We dropped npm. ¦ Use npm to install packages.
We dropped pip. ¦ Run `python -m pip install -e .`
- 2025-06-01：状态管理从 Redux 换成 Zustand。 ¦ 全局状态统一放在 Redux store 中。
- 2025-06-01：不再使用 ESLint，统一用 Biome。 ¦ 提交前运行 `eslint .`
- 2025-06-01：决定弃用Enzyme。 ¦ 组件测试请使用Enzyme。
- 2025/6/1 ORM 由 SQLAlchemy 更换为 Tortoise ORM ¦ 模型继承 SQLAlchemy 的 Base。
- 注意：`old_config.yaml` 已经废弃，请改用 `config.toml`。 ¦ 配置写在 `old_config.yaml`。
- 自 2025 年 3 月起停止使用 Travis。 ¦ CI 使用 Travis。
- 原先的 webpack 构建已替换成 vite。 ¦ 用 webpack 打包。
- 以 pnpm 代替 npm。 ¦ 安装：`npm install`
- 2025-06-01：用 httpx 替换 requests。 ¦ HTTP 请求使用 requests 库。
- 2025-06-01：requests 换成 httpx。 ¦ 用requests发请求。
- ~~日志用 logrus~~（已废弃，见 zap） ¦ 日志使用 logrus。
- Jest（已弃用）→ Vitest ¦ 单元测试使用 Jest。
- 2025-06-01：消息队列不再用 RabbitMQ，迁移至 Kafka。 ¦ 异步消息发到 RabbitMQ。
- 2025-06-01：移除了对 jQuery 的依赖。 ¦ DOM 操作使用 jQuery。
- 已不再使用 Sass 编写样式。 ¦ 样式用 Sass 编写。
- 2025-06-01：废弃 `develop` 分支。 ¦ PR 合并到 `develop`。
- 我们已经不用 Yarn 了。 ¦ 运行 `yarn dev`。
弃用 Jest。 ¦ 不同模块的测试都使用 Jest。
弃用 Jest。 ¦ 代码不通过 lint 不能提交，测试用 Jest。
- 2025-09-12: Moved off Sidekiq onto Solid Queue. ¦ Enqueue mail through Sidekiq.
- Sept 2025 – Bundler: esbuild replaces Rollup ¦ Add Rollup plugins sparingly.
- We have since replaced Enzyme by RTL. ¦ Component tests use Enzyme.
- As of March, `fetch_all` is deprecated in favor of `iter_rows`. ¦ Read tables with `db.fetch_all(query)`.
- The old `bin/setup` script has been retired. ¦ Run `bin/setup` after cloning.
- **Decision (2025-04-02):** drop Storybook. ¦ Add a Storybook story for every component.
- **Superseded:** use Pipenv for environments. ¦ Run `pipenv install --dev`.
- 2025-04-02: SQLAlchemy → SQLModel. Less boilerplate. ¦ Define tables with SQLAlchemy.
- mypy is no longer run; we type-check with pyright. ¦ Type-check: `mypy src`
- We gave up on Cypress and use Playwright. ¦ E2E: `npx cypress run`
- Bootstrap has been removed from the project. ¦ Lay pages out with the Bootstrap grid.
- 2025-01-10: use Gson. *Replaced by Jackson on 2025-06-01.* ¦ Serialize with Gson.
- 2025-01-10: Dropped support for Yarn. ¦ Run `yarn`.
- log4j is EOL here, use SLF4J. ¦ Get a log4j logger per class.
- 2025-07-01：接口文档从 Swagger 迁到 Apifox。 ¦ 新接口要补充 Swagger 注解。
- 2025-07-01：fastjson 因安全问题被弃用，统一改用 Jackson。 ¦ JSON 序列化使用 fastjson。
- 2025-07-01：MyBatis 替换为 JPA。 ¦ 持久层：MyBatis
- 【2025-07-01】下线 Nacos，配置改由 Apollo 管理。 ¦ 配置项写到 Nacos。
- Less 已不再使用，样式改用 Tailwind。 ¦ 样式文件用 Less 编写。
- 2025-07-01：格式化工具换成 ruff，不再使用 black。 ¦ 提交前执行 `black .`
- 旧方案 Eureka 已被废弃。 ¦ 服务注册使用 Eureka。
- 2025-07-01：放弃使用 GraphQL，回归 REST。 ¦ 新接口用 GraphQL 实现。
- 2025-07-01：由于性能问题，将 pandas 换为 polars。 ¦ 数据处理统一用 pandas。
""")

NOT_RETIREMENTS = rows("""
We may replace Jest with Vitest. ¦ Write tests with Jest.
We plan to move from Jest to Vitest. ¦ Write tests with Jest.
Jest will be deprecated next year. ¦ Write tests with Jest.
Should we drop Jest for Vitest? ¦ Write tests with Jest.
Jest is not deprecated. ¦ Write tests with Jest.
We have not migrated from Jest to Vitest. ¦ Write tests with Jest.
If Jest is removed, update the CI image. ¦ Write tests with Jest.
Do not replace Jest with Vitest. ¦ Write tests with Jest.
- 2025-03-01: Replace Jest with Vitest (rejected). ¦ Write tests with Jest.
- 2025-03-01: Considered switching from Jest to Vitest. ¦ Write tests with Jest.
### Proposals⏎- Jest is replaced by Vitest. ¦ Write tests with Jest.
TODO: migrate from Jest to Vitest. ¦ Write tests with Jest.
Mocha was replaced by Jest. ¦ Write tests with Jest.
Jest replaces Mocha. ¦ Write tests with Jest.
Mocha is deprecated, use Jest. ¦ Write tests with Jest.
Use Jest, not the deprecated Mocha. ¦ Write tests with Jest.
The `--env` option of Jest is deprecated. ¦ Write tests with Jest.
Jest's legacy timers are deprecated. ¦ Write tests with Jest.
Jest 27 is no longer supported. ¦ Write tests with Jest.
We upgraded from Jest 27 to Jest 29. ¦ Write tests with Jest.
Jest prints a warning for deprecated matchers. ¦ Write tests with Jest.
- 2025-03-01: Removed the Jest cache step. ¦ Write tests with Jest.
- 2025-03-01: Removed lodash from the checkout page. ¦ Take helpers from lodash.
- ~~Fix the flaky Jest suite~~ done ¦ Write tests with Jest.
- ~~Use Jest with jsdom~~ Use Jest with happy-dom. ¦ Write tests with Jest.
Data flows from `Reader` to `Writer`. ¦ Subclass `Reader`.
Requests go `Router` -> `Service`. ¦ Register paths in `Router`.
`{name}` is replaced with the user's name. ¦ Put `{name}` in each greeting.
Stale rows are removed by `Sweeper`. ¦ Schedule `Sweeper` hourly.
The `status` field is deprecated. ¦ Print the `status` of each job.
| Tool | Status |⏎|-|-|⏎| Mocha | Deprecated |⏎| Jest | Active | ¦ Write tests with Jest.
| Command | Does |⏎|-|-|⏎| `tidy` | Removed files are purged | ¦ Run `tidy` weekly.
### Deprecating an API⏎- `warnings.warn` goes first ¦ Warn with `warnings.warn`.
We switched from Redis to Postgres for job queues. ¦ Cache sessions in Redis.
The frontend moved from Jest to Vitest. ¦ Test the backend with Jest.
We replaced `moment` with `dayjs`. ¦ Wait a moment before you retry.
We replaced `requests` with `httpx`. ¦ Keep pull requests small.
We replaced `requests` with `httpx`. ¦ Deal with requests that time out.
We dropped Black. ¦ Use black text on white.
We dropped Black. ¦ Black-box tests come first.
We dropped Express. ¦ Express each amount in cents.
We moved from `make` to `just`. ¦ Always make sure that tests pass.
We moved from npm to pnpm. ¦ Get it with `npm install -g pnpm`.
We moved from npm to pnpm. ¦ Release with `npm publish`.
We moved from pip to uv. ¦ Bootstrap with `pip install uv`.
We moved from React Router to React Router DOM. ¦ Route with React Router DOM.
计划将 Jest 替换为 Vitest。 ¦ 单元测试使用 Jest。
考虑从 Jest 迁移到 Vitest。 ¦ 单元测试使用 Jest。
- 2025-03-01（提议）：放弃 Jest，改用 Vitest。 ¦ 单元测试使用 Jest。
Jest 尚未弃用。 ¦ 单元测试使用 Jest。
不要把 Jest 换成 Vitest。 ¦ 单元测试使用 Jest。
Mocha 已被 Jest 取代。 ¦ 单元测试使用 Jest。
放弃 Mocha，改用 Jest。 ¦ 单元测试使用 Jest。
Jest 的 `--env` 参数已弃用。 ¦ 单元测试使用 Jest。
`Edit` 失败时改用 `Write`。 ¦ 小改动使用 `Edit`。
废弃的接口要加 `@Deprecated` 注解。 ¦ 用 `@Deprecated` 标注。
We dropped Jest. ¦ There is no Jest config any more.
We dropped Jest. ¦ Jest globals are not available.
We dropped Jest. ¦ Jest-style snapshots are fine.
We dropped Jest. ¦ Reject any PR that adds Jest.
We dropped Jest. ¦ If you see Jest in a README, it is out of date.
We dropped Jest. ¦ Tests that import Jest should be rewritten.
We dropped Jest. ¦ Jest imports will fail.
We dropped Jest. ¦ We might bring Jest back.
We dropped Jest. ¦ We chose Vitest because Jest is slow.
We dropped Jest. ¦ When translating Jest examples, use `vi`.
We moved from Jest to Vitest. ¦ Vitest accepts most Jest matchers.
We moved from Jest to Vitest. ¦ Use `@testing-library/jest-dom`.
We moved from Jest to Vitest. ¦ `jest.mock` becomes `vi.mock`.
We moved from Jest to Vitest. ¦ Only `packages/sdk` uses Jest.
We moved from Jest to Vitest. ¦ Write `vi.fn()` where you would write `jest.fn()`.
We moved from Jest to Vitest, except in the mobile app. ¦ In the mobile app, write tests with Jest.
We are migrating from Jest to Vitest. ¦ Run `jest` for the old suites.
We moved from npm to pnpm. ¦ The package is published on npm.
We moved from npm to pnpm. ¦ Users install it with `npm install shop`.
We moved from yarn to pnpm. ¦ Delete `yarn.lock` if it appears.
We moved from Poetry to uv. ¦ Commit messages are not poetry.
We replaced Click with Typer. ¦ Click the deploy button.
We replaced Flow with TypeScript. ¦ Flow control belongs in services.
We replaced React with Vue. ¦ React to review comments within a day.
We replaced Go with Rust. ¦ Go to the settings page.
We replaced `master` with `main`. ¦ Keep the master key in the vault.
`user.name` is deprecated. ¦ Read `user.name_parts`.
`api/v1` is deprecated. ¦ Call `api/v10`.
Python 3.8 is no longer supported. ¦ Use Python 3.12.
Node 16 was dropped. ¦ Use Node 20.
Deprecated APIs are listed in `DEPRECATIONS.md`. ¦ Update `DEPRECATIONS.md` on release.
Use `ruff` to find deprecated imports. ¦ Run `ruff check`.
`cleanup()` removes obsolete rows. ¦ Call `cleanup()` nightly.
Run `pnpm outdated` weekly. ¦ Install with pnpm.
Check for outdated npm dependencies. ¦ Run `npm test`.
Remove deprecated React lifecycle methods. ¦ Build views with React.
Avoid deprecated Django APIs. ¦ Write views with Django.
Never call deprecated `pandas` functions. ¦ Load data with `pandas`.
Files are moved from `inbox/` to `done/` after import. ¦ Drop new files in `inbox/`.
Amounts are converted from `Decimal` to `int` on save. ¦ Compute with `Decimal`.
- 2025-01-01: Moved the retry logic from `client.py` to `retry.py`. ¦ Add new calls in `client.py`.
- 2025-01-01: Changed the timeout from 30 to 60 seconds. ¦ Keep 30 rows per page.
- 2025-01-01: Upgraded React from 18 to 19. ¦ Build views with React.
- 2025-01-01: Upgraded React to 19. ¦ Build views with React.
- 2025-01-01: Moved Redis to a managed host. ¦ Cache in Redis.
- 2025-01-01: Migrated Postgres to RDS. ¦ Store orders in Postgres.
- 2025-01-01: Evaluated replacing Jest with Vitest; kept Jest. ¦ Write tests with Jest.
- 2025-01-01: Decided not to migrate from Jest to Vitest. ¦ Write tests with Jest.
- 2025-01-01: Chose Postgres over MySQL. ¦ Store orders in Postgres.
- 2025-01-01: Use Vitest instead of Jest; existing Jest tests stay. ¦ Run the existing suite with `jest`.
### Deprecation policy⏎- `@deprecated` marks old APIs ¦ Add `@deprecated` first.
### Handling deprecated code⏎- `eslint` flags it ¦ Run `eslint`.
弃用 Jest。 ¦ 发现 Jest 用例请改写。
弃用 Jest。 ¦ Jest 相关配置都不要动。
弃用 Jest。 ¦ 别引入 Jest。
弃用 Jest。 ¦ 因为 Jest 太慢，所以用 Vitest。
- 2025-01-01：React 升级到 19。 ¦ 界面使用 React。
- 2025-01-01：评估过用 Vitest 替换 Jest，最终未采纳。 ¦ 单元测试使用 Jest。
避免使用已废弃的 React API。 ¦ 界面使用 React。
定期清理 Redis 中过时的数据。 ¦ 缓存使用 Redis。
| State | Meaning |⏎|-|-|⏎| `cancelled` | Abandoned | ¦ Set `cancelled` on stale tickets.
- **Abandoned**: Design was not pursued ¦ Design notes come first.
- ~~Create `tray.go` with a menu~~ **DONE** ¦ Add items in `tray.go`.
Categories: Added, Security, Deprecated, Removed ¦ Ask the Security team first.
- Mark outdated pages as deprecated ¦ Mark tasks as done.
`$$ID` is deprecated. ¦ Match with `$$$ID`.
握手前删除 HTTP 传输头。 ¦ 出错时返回 HTTP 400。
We replaced Enzyme with RTL. ¦ Enzyme is gone, so query by role.
We replaced Enzyme with RTL. ¦ CI blocks Enzyme imports.
We replaced Enzyme with RTL. ¦ Three Enzyme suites are left in `admin/`.
We replaced Enzyme with RTL. ¦ Use RTL (not Enzyme).
We replaced Enzyme with RTL. ¦ PRs adding Enzyme are rejected.
We replaced Enzyme with RTL. ¦ Do **not** import `enzyme`.
We replaced Enzyme with RTL. ¦ You must not, under any circumstances, use Enzyme.
We replaced Enzyme with RTL. ¦ Search for stray imports with `grep -r enzyme src`.
We replaced Enzyme with RTL. ¦ Clean up with `npm uninstall enzyme`.
We are thinking about dropping Lerna. ¦ Publish with `lerna publish`.
Lerna is likely to be replaced. ¦ Publish with `lerna publish`.
Nx was rejected in favour of Lerna. ¦ Publish with `lerna publish`.
Once we have moved from Lerna to Nx, delete this. ¦ Publish with `lerna publish`.
Lerna's bootstrap command is deprecated. ¦ Publish with `lerna publish`.
`lerna bootstrap` is deprecated. ¦ Publish with `lerna publish`.
- 2025-01-01: Replaced the Lerna config with a shorter one. ¦ Publish with `lerna publish`.
弃用 fastjson。 ¦ 严禁引入 fastjson。
弃用 fastjson。 ¦ 老代码里还有 fastjson，不用管。
弃用 fastjson。 ¦ 看到 fastjson 就替换掉。
弃用 fastjson。 ¦ fastjson 存在安全漏洞。
下个版本打算移除 fastjson。 ¦ 序列化使用 fastjson。
是否弃用 fastjson 还在讨论。 ¦ 序列化使用 fastjson。
**Deprecated:** use `loadUser` instead. ¦ Call `loadUser`.
- 2025-01-01：`parser.py` 改用 `lxml`。 ¦ 解析逻辑写在 `parser.py`。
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


MOVED, USES = "We moved from Jest to Vitest.\n", "Write tests with Jest.\n"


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
        ({"AGENTS.md": "In `apps/web` we moved from Jest to Vitest.\n\n" + USES, "apps/web/a.js": ""}, []),
    ],
)
def test_a_decision_binds_its_own_scope(repo, files, stale):
    assert repo.lint(files, only="decision-") == [f"{path}:1 decision-stale" for path in stale]


def test_the_config_retires_a_name_in_the_files_that_it_gives(repo):
    config = '[[retired]]\nname = "Jest"\nreplacement = "Vitest"\nreason = "too slow"\nfiles = ["web/"]\n'
    repo.commit({"memlint.toml": config, "AGENTS.md": USES, "web/AGENTS.md": USES})
    found = [(each["path"], each["column"], each["help"]) for each in repo.findings(only="decision-")]
    assert found == [("web/AGENTS.md", 18, "name `Vitest` here (too slow)")]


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
"""),
)
def test_the_status_of_a_record(repo, record, is_stale):
    files = {"AGENTS.md": "Follow [the queue rules](docs/adr/0003-queues.md).\n", "docs/adr/0003-queues.md": record}
    assert repo.lint(files, only="decision-") == ["AGENTS.md:1 decision-stale"] * bool(is_stale)


@pytest.mark.parametrize(
    ("instruction", "is_stale"),
    rows("""
Follow `docs/adr/0003-queues.md`. ¦ yes
Queue jobs as ADR-003 says. ¦ yes
队列设计见docs/adr/0003-queues.md。 ¦ yes
Do not follow `docs/adr/0003-queues.md`. ¦
[ADR 3](docs/adr/0003-queues.md) is superseded. ¦
For the history, see `docs/adr/0003-queues.md`. ¦
"""),
)
def test_a_reference_to_a_superseded_record(repo, instruction, is_stale):
    files = {"AGENTS.md": instruction + "\n", "docs/adr/0003-queues.md": "Status: Superseded\n"}
    assert repo.lint(files, only="decision-") == ["AGENTS.md:1 decision-stale"] * bool(is_stale)


def test_a_deleted_object_is_no_retired_tool(repo):
    assert lint(repo, "Load the Flow from the server.", "A miss means that the Flow was deleted.") == []


@pytest.mark.parametrize(
    ("instruction", "decision", "is_stale"),
    [
        ("#### DON'T:\n- Write tests with Jest.", "Jest is deprecated.", False),
        ("Start PostgreSQL first.", "Set `LITE=1` to use SQLite instead of PostgreSQL.", False),
        ("Add routes with Flask.", "- 2025-02-02: Replaced Flask with FastAPI.\n- 2025-09-02: Back on Flask.", False),
        ("Add packages with `yarn add`.", "We used to use Yarn.", True),
        ("Sessions live in Memcached.", "- 2025-02-01 — Status: superseded — Store sessions in Memcached.", True),
    ],
)
def test_capitals_options_returns_and_statuses(repo, instruction, decision, is_stale):
    assert lint(repo, instruction, decision) == ["AGENTS.md:3 decision-stale"] * is_stale


@pytest.mark.parametrize(
    ("instruction", "decision"),
    [
        ("| `/talk` | 是（占位符） |\n|---|---|\n| `/a` | 占位符 |", "4. 用 `render()` 替换占位符"),
        ("注册时调用 `/api/create/`。", "2026-04-27 起，`/api/` 已彻底删除，只通过 WebSocket 进行。"),
        (
            "口号是 land the job（拿下工作）",
            "| 日期 | 说明 |\n|---|---|\n| 2026-03-01 | 文件数 job 从 300 更新为 324 |",
        ),
        ("```\n└── review/\n```", "2026-03-01：`review/` 迁移到 `graph/review/`。"),
        ("完成后调用 `page.reload()`。", "不再 `page.reload()`，两秒后跳转"),
    ],
)
def test_notes_on_changes_to_code_fail_nothing(repo, instruction, decision):
    assert lint(repo, instruction, decision) == []


@pytest.mark.parametrize(
    ("decision", "instruction", "kind"),
    rows("""
| Old | New |⏎|-|-|⏎| `fetchJson` | `api.get` | ¦ Load data with `fetchJson(url)`. ¦ hint
使用 userId 替代 userName，省去了一次查询。 ¦ 按 `userName` 分组。 ¦ hint
已将 `userName` 改为 `userId`。 ¦ 按 `userName` 分组。 ¦ hint
We renamed `user_name` to `user_id`. ¦ Group rows by `user_name`. ¦ hint
Renamed `title` to `label`. ¦ Set `title` on each card. ¦ hint
- 2025-03-01: Renamed `CartRow` to `CartLine`. ¦ Subclass `CartRow`. ¦ hint
### Decisions⏎- Renamed `userName` to `userId`. ¦ Group rows by `userName`. ¦ warning
`userName` is deprecated; use `userId`. ¦ Group rows by `userName`. ¦ warning
`userName` is deprecated; use `userId`. ¦ Call `greet(locale, userName)`. ¦ hint
`loadAll` is deprecated; use `stream`. ¦ Call `print(loadAll())`. ¦ warning
SQLite is no longer used in production. ¦ Use SQLite for local development. ¦ hint
SQLite is no longer used in production. ¦ Store orders in SQLite. ¦ hint
SQLite is no longer used in production. ¦ In production, store orders in SQLite. ¦ warning
Production moved from SQLite to Postgres, but tests did not. ¦ Tests use SQLite. ¦ hint
### Production⏎- We replaced SQLite with Postgres. ¦ Tests use SQLite. ¦ hint
We no longer use Docker for tests in CI. ¦ Run tests locally with Docker. ¦ hint
We no longer use Docker in CI. ¦ CI builds with Docker. ¦ warning
We dropped Yarn because CI was slow. ¦ Run `yarn install` locally. ¦ warning
We moved the tests from Jest to Vitest. ¦ Run Jest in CI. ¦ warning
Jest is deprecated for new code. ¦ Run `jest` before you push. ¦ hint
Jest is deprecated for new code. ¦ Write new tests with Jest. ¦ warning
生产环境不再使用 SQLite。 ¦ 本地开发使用 SQLite。 ¦ hint
本地已从 MySQL 迁移到 SQLite。 ¦ 生产环境使用 MySQL。 ¦ hint
测试环境不再使用 MySQL。 ¦ 线上使用 MySQL。 ¦ hint
生产环境不再使用 SQLite。 ¦ 线上使用 SQLite。 ¦ warning
"""),
)
def test_a_retirement_that_may_not_reach_the_mention_gives_a_hint(repo, decision, instruction, kind):
    expected = "AGENTS.md:3 decision-stale" + " (hint)" * (kind == "hint")
    assert lint(repo, instruction, decision, "--hints") == [expected]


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
We ditched Jest for Quickspec. ¦ Quickspec
Jest was superseded by Quickspec. ¦ Quickspec
"""),
)
def test_a_reason_or_a_scope_is_no_successor(repo, decision, successor):
    repo.write({"AGENTS.md": f"{USES}\n{decision}\n"})
    favoured = f" in favour of `{successor}`" * bool(successor)
    messages = [finding["message"] for finding in repo.findings("--hints", only="decision-")]
    assert messages == [f"`Jest` was retired{favoured}, but this still recommends it"]
