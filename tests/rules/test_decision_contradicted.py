import pytest

PNPM = {"package.json": "{}", "pnpm-lock.yaml": ""}
VITEST = {"package.json": '{"devDependencies": {"vitest": "3"}}'}
UV = {"pyproject.toml": '[project]\ndependencies = ["ruff>=0.5", "fastapi"]\n', "uv.lock": ""}
CI = ".github/workflows/ci.yml"


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("Install with `npm ci`.", PNPM),
        ("Use Yarn for dependencies.", PNPM),
        ("包管理器：yarn", PNPM),
        ("Run `npm install`.", {**PNPM, CI: "run: npm install -g pnpm\n"}),
        ("Run `yarn build`.", {"package.json": '{"packageManager": "pnpm@9.0.0"}'}),
        ("Run `npx jest`.", VITEST),
        ("单元测试使用Jest。", VITEST),
        ("Run `poetry install`.", UV),
        ("Format with `black .`.", UV),
        ("The API is built on Flask.", UV),
        ("Lint with flake8.", {"requirements-dev.txt": "ruff==0.5\n"}),
        ("Route with Gin.", {"go.mod": "require github.com/go-chi/chi/v5 v5.0.0\n"}),
        ("Serve with actix-web.", {"Cargo.toml": '[dependencies]\naxum = "0.7"\n'}),
        ("Build with `mvn package`.", {"build.gradle.kts": ""}),
        ("Run `bundle exec rspec`.", {"Gemfile": 'gem "minitest"\n'}),
    ],
)
def test_a_replaced_tool_is_reported(repo, text, files):
    assert repo.lint({"AGENTS.md": text, **files}, only="decision-") == ["AGENTS.md:1 decision-contradicted"]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("Run `npm install`.", {**PNPM, "package-lock.json": ""}),
        ("Run `npm install`.", {**PNPM, "site/package-lock.json": ""}),
        ("Run `npm install`.", {"package.json": "{}"}),
        ("Run `bun install`.", {"package-lock.json": "", CI: "run: bun install\n"}),
        ("Run `yarn install`.", {"package-lock.json": "", ".gitignore": "yarn.lock\n"}),
        ("Release with `npm publish`.", PNPM),
        ("Never run `npm install`.", PNPM),
        ("Users run `npm install shop` or `pnpm add shop`.", PNPM),
        ("It is an npm package.", PNPM),
        ("We publish via npm.", PNPM),
        ("工作流通过 npm OIDC 上传。", PNPM),
        ("Write tests with Jest.", {**VITEST, "app/package.json": '{"devDependencies": {"jest": "29"}}'}),
        ("Write tests with Jest.", {**VITEST, "app/package.json": "{broken"}),
        ("Write tests with Jest.", {**VITEST, "jest.config.js": ""}),
        ("Write tests with Jest.", {"package.json": '{"description": "not vitest"}'}),
        ("Use a runner such as Jest.", VITEST),
        ("Run `pip install shop`.", UV),
        ("Format with `black .`.", {**UV, ".pre-commit-config.yaml": "- id: black\n"}),
        ("Use black text.", UV),
        ("Run `echo done`.", {"go.mod": "require github.com/go-chi/chi/v5 v5.0.0\n"}),
    ],
)
def test_a_look_alike_is_quiet(repo, text, files):
    assert repo.lint({"AGENTS.md": text, **files}, only="decision-") == []


PINNED = {"package.json": '{"packageManager": "bun@1.3.2"}', "bun.lock": ""}
ADDONS = {"addons/package.json": '{"packageManager": "pnpm@10.2.0"}', "addons/pnpm-lock.yaml": ""}


@pytest.mark.parametrize(
    ("text", "files", "is_reported"),
    [
        ("Run `pnpm install`.", {**PINNED, "pnpm-lock.yaml": ""}, True),
        ("Run `pnpm test`.", {**PINNED, **ADDONS}, True),
        ("Run `npm ci`.", {**PNPM, "package-lock.json": "", CI: "run: pnpm install\n"}, True),
        ("Run `npm ci`.", {**PNPM, ".gitignore": "package-lock.json\n", CI: "run: pnpm install\n"}, True),
        ("In addons, run `pnpm install`.", {**PINNED, **ADDONS}, False),
        ("Run `pnpm install`.", {**PINNED, CI: "run: pnpm install\n"}, False),
        ("Run `npm test`.", {**PINNED, "package-lock.json": ""}, False),
        ("- DB: Bun", PNPM, False),
        ("Write tests with Jest.", {"fixtures/app/package.json": VITEST["package.json"]}, False),
    ],
)
def test_what_is_left_of_the_old_tool(repo, text, files, is_reported):
    found = repo.lint({"AGENTS.md": text, **files}, only="decision-")
    assert found == ["AGENTS.md:1 decision-contradicted"] * is_reported


def test_a_dropped_tool_with_a_rival_gives_one_finding(repo):
    repo.commit({"AGENTS.md": "- Use Jest.\n- Run `jest`.\n", "package.json": '{"devDependencies": {"jest": "29"}}'})
    assert repo.lint(VITEST, only="decision-") == ["AGENTS.md:1 decision-contradicted"]


def test_a_file_gets_one_finding_for_a_tool(repo):
    repo.commit({"AGENTS.md": "- `npm ci`\n- `npm test`\n", **PNPM})
    found = [(f["line"], [(r["path"], r["line"]) for r in f["related"]]) for f in repo.findings(only="decision-")]
    assert found == [(1, [("pnpm-lock.yaml", 1), ("AGENTS.md", 2)])]


def test_a_recorded_decision_explains_it(repo):
    files = {"AGENTS.md": "- Run `npm ci`.\n- 2025-01-10: Moved from npm to pnpm.\n", **PNPM}
    assert repo.lint(files, only="decision-") == ["AGENTS.md:1 decision-stale"]


@pytest.mark.parametrize(
    "text",
    ["```sh\nnpm install @shop/cart\n```", "| Provider | About |\n|---|---|\n| `bun` | Bun JavaScript runtime |"],
)
def test_lines_for_users_and_catalogues_choose_nothing(repo, text):
    files = {"package.json": '{"name": "@shop/cart"}', "pnpm-lock.yaml": "", "AGENTS.md": text}
    assert repo.lint(files, only="decision-") == []


@pytest.mark.parametrize(
    ("more", "expected"), [("", ["AGENTS.md:1 decision-contradicted"]), ("Use Mocha. Use Vitest.", [])]
)
def test_advice_on_each_of_many_tools_chooses_none(repo, more, expected):
    assert repo.lint({"AGENTS.md": f"Use Jest.\n\n{more}\n", **VITEST}, only="decision-contradicted") == expected


VITE = {"package.json": '{"devDependencies": {"vite": "6"}}'}


@pytest.mark.parametrize(
    ("harmless", "wrong", "files"),
    [
        ("Use Webpack, Rollup, or esbuild to bundle.", "Use Webpack, and keep bundles small.", VITE),
        ("Use Webpack, Rollup or esbuild.", "Use Webpack, not Rollup.", VITE),
        ("使用 Webpack、Rollup 或 esbuild 打包。", "使用 Webpack 打包。", VITE),
        ("Match `test|spec|jest`.", "Run `cat list | npx jest`.", VITEST),
        ('```\npattern="docker run|npm install"\n```', "```\nnpm install | tee log\n```", PNPM),
        ("Get it using npm: `npm install -g shelver`.", "Get it using npm: `npm install shelver`.", PNPM),
        ("Install using npm:\n```sh\nnpm i -g shelver\n```", "Install using npm:\n```sh\nnpm ci\n```", PNPM),
        ("## Ruff\n- I — isort (order of imports)", "## Ruff\n- Then run `isort .`", UV),
    ],
)
def test_options_patterns_global_installs_and_rule_names_choose_nothing(repo, harmless, wrong, files):
    assert repo.lint({"AGENTS.md": harmless, **files}, only="decision-") == []
    assert [found.split()[1] for found in repo.lint({"AGENTS.md": wrong}, only="decision-")] == [
        "decision-contradicted"
    ]
