import json

import pytest


def package(name, *scripts, **more):
    return json.dumps({"name": name, "scripts": dict.fromkeys(scripts, "true"), **more})


PROJECT = {
    "package.json": package("shop", "build", "test:unit", devDependencies={"lint-staged": "1"}),
    "web/package.json": package("@shop/web", "dev"),
    "Makefile": "APP := till\ninclude mk/*.mk\n\nverify fmt: ; true\n$(APP)-image:\n\ttrue\ndeploy-%:\n\ttrue\n",
    "mk/docs.mk": "manual:\n\ttrue\n",
    "web/Makefile": "bundle:\n\ttrue\n",
    "justfile": "import 'more.just'\nmod db\nalias s := serve\nport := '1'\n\n@serve host='a':\n  true\n",
    "more.just": "seed:\n  true\n",
    "Taskfile.yml": "includes:\n  db: ./db\ntasks:\n  serve:\n    aliases: [up]\n",
    "mise.toml": '[tasks.serve]\nrun = "true"\nalias = "up"\n',
    "mise-tasks/db/seed": "true\n",
    "pyproject.toml": '[project.scripts]\nshop-serve = "shop:serve"\n',
    "scripts/seed.sh": "true\n",
    "scripts/load.py": "x = 1\n",
    "cmd/till/main.go": "package main\n",
    ".gitignore": "local/\n",
}


def lint(repo, text, files=PROJECT):
    return repo.lint(files | {"AGENTS.md": text + "\n"}, "--hints", only="stale-")


@pytest.mark.parametrize(
    ("command", "dead", "live"),
    [
        ("npm run {}", "bundle", "build"),
        ("CI=1 pnpm {} --watch", "test:e2e", "test:unit"),
        ("yarn {}", "lint", "lint-staged"),
        ("bun run {}", "typecheck", "vitest"),
        ("cd web && npm run {}", "serve", "dev"),
        ("pnpm --filter @shop/web {}", "build", "dev"),
        ("yarn workspace @shop/web {}", "build", "dev"),
        ("npm --prefix web run {}", "build", "dev"),
        ("make {}", "precheck", "fmt"),
        ("make -j4 verify {} V=1", "guide", "manual"),
        ("make {}", "shop-image", "till-image"),
        ("make {}", "ship-eu", "deploy-eu"),
        ("make -C web {}", "verify", "bundle"),
        ("just {}", "port", "serve"),
        ("just {}", "sow", "seed"),
        ("just {} reset", "cache", "db"),
        ("task {}", "down", "up"),
        ("task {}", "cache:reset", "db:reset"),
        ("mise run {}", "down", "up"),
        ("mise run {}", "db:reset", "db:seed"),
        ("uv run {}", "shop-sync", "shop-serve"),
        ("poetry run {}", "shop-sync", "pytest"),
        ("{} --all", "./scripts/sow.sh", "./scripts/seed.sh"),
        ("uv run python {}", "scripts/dump.py", "scripts/load.py"),
        ("bash {}", "tools/run.sh", "local/run.sh"),
        ("go run {}", "./cmd/shop", "./cmd/till"),
    ],
)
def test_a_command_is_checked_in_spans_and_blocks(repo, command, dead, live):
    text = "Run `{0}`.\n\n```sh\n$ {0}  # often\n```"
    assert lint(repo, text.format(command.format(dead))) == ["AGENTS.md:1 stale-command", "AGENTS.md:4 stale-command"]
    assert lint(repo, text.format(command.format(live))) == []


@pytest.mark.parametrize(
    "text",
    [
        "Run `pnpm install`, `bun test`, `npm audit`, `npx prettier` and `mise install`.",
        "Run `npm run dev` in the web folder.",
        "Run `npm run <script>`, `make my-target` or `npm run lint --if-present`.",
        "Run `make -f other.mk precheck`.",
        "Always make sure to just ask.",
        "There is no `make precheck`.",
        "不要使用 `make precheck`。",
        "```\nmake sure that it works\n```",
        "```python\nmake precheck\n```",
        "```sh\n# make precheck\necho 'npm run bundle'\n```",
        "```sh\ncd ~/other\nmake precheck\n```",
        "```sh\ngit clone https://example.org/other\nmake precheck\n```",
    ],
)
def test_what_calls_nothing_of_ours_is_left_alone(repo, text):
    assert lint(repo, text) == []


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        ("npm run bundle", "package.json", '{"scripts": '),
        ("make precheck", "Makefile", "fmt:\n%:\n\ttrue\n"),
        ("make precheck", "Makefile", "include $(SDK)/rules.mk\nfmt:\n"),
        ("make precheck", "Makefile", "ALL = $(shell ls)\n$(ALL):\n\ttrue\n"),
        ("make precheck", "Makefile", "fmt:\n$(eval $(call rule,precheck))\n"),
        ("make precheck", "CMakeLists.txt", "project(shop)\n"),
        ("just precheck", "justfile", "import 'absent.just'\nfmt:\n"),
        ("task precheck", "Taskfile.yml", "tasks: [\n"),
        ("mise run precheck", "mise.toml", "[tasks\n"),
        ("uv run shop-sync", "pyproject.toml", "[project\n"),
    ],
)
def test_nothing_follows_from_a_manifest_that_cannot_be_read(repo, command, name, text):
    broken = [f"{name}:1 stale-command"] if name.endswith((".json", ".toml", ".yml")) else []
    assert lint(repo, f"Run `{command}`.", {name: text}) == broken


def test_a_command_with_no_manifest_at_all_is_a_hint(repo):
    assert lint(repo, "Run `npm run build`.", {}) == ["AGENTS.md:1 stale-command (hint)"]


def test_the_help_never_names_a_look_alike(repo):
    repo.commit(PROJECT | {"AGENTS.md": "Run `npm run test:units`.\n"})
    assert [(finding["message"], finding["help"]) for finding in repo.findings(only="stale-")] == [
        ("`package.json` has no script `test:units`", "name a script that exists, or define this one")
    ]


def test_a_renamed_script_file_is_fixed(repo):
    repo.commit(PROJECT | {"AGENTS.md": "Run `python ./scripts/load.py --all`.\n"})
    repo.git("mv", "scripts/load.py", "scripts/fill.py")
    repo.run("--fix")
    assert repo.read("AGENTS.md") == "Run `python ./scripts/fill.py --all`.\n"
