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
        ("npm {}", "start", "audit"),
        ("npm run {} -w web", "serve", "dev"),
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


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("npm start", {"server.js": ""}),
        ("pnpm run start", {"server.js": ""}),
        ("yarn start", {"server.js": ""}),
        ("npm run env", {}),
        ("pnpm clean", {}),
        ("bun lint", {}),
        ("bun run seed", {"seed.ts": ""}),
        ("bun seed", {"seed/index.js": ""}),
        ("make db:reset", {"Makefile": "db\\:reset:\n\ttrue\n"}),
        ("make vet", {"Makefile": "ifdef CI\n\tinclude vet.mk\nendif\nfmt:\n", "vet.mk": "vet &:\n"}),
        ("make hello", {"hello.c": ""}),
        ("just greet", {"justfile": "import? 'absent.just'\ngreet a='b:=c':\n  true\n"}),
        ("mise run audit", {".config/mise/conf.d/a.toml": "tasks.audit = 'true'\n"}),
        ("mise run audit", {".mise/config.toml": "tasks.audit = 'true'\n"}),
        ("mise run audit", {"mise-tasks/check.sh": '#MISE aliases=["audit"]\n'}),
    ],
)
def test_what_the_real_tools_run_is_accepted(repo, command, files):
    assert lint(repo, f"Run `{command}`.", PROJECT | files) == []


def test_a_broken_manifest_that_no_command_needs_is_left_alone(repo):
    files = PROJECT | {"tools/package.json": '{"scripts": {"bundle": '}
    assert lint(repo, "Run `npm run bundle`.\nRun `npm run pack`.", files) == ["AGENTS.md:2 stale-command"]


def scripts(**bodies):
    return json.dumps({"scripts": bodies}, indent=2)


@pytest.mark.parametrize("commit", [False, True])
@pytest.mark.parametrize(
    ("command", "fixed", "path", "form"),
    [
        ("bun run patch", "bun run mend", "package.json", '{"scripts": {"%s": "node p.js"}}'),
        ("deno task patch", "deno task mend", "deno.json", '{"tasks": {"%s": "p.ts"}}'),
        ("composer patch", "composer mend", "composer.json", '{"scripts": {"%s": "p.php"}}'),
        ("uv run poe patch", "uv run poe mend", "pyproject.toml", '[tool.poe.tasks]\n%s = "p.py"\n'),
        ("make patch V=1", "make mend V=1", "Makefile", "%s: all\n\t./p\n"),
        ("just patch", "just mend", "justfile", "%s:\n  ./p\n"),
        ("task patch", "task mend", "Taskfile.yml", "tasks:\n  %s:\n    cmds: [./p]\n"),
        ("mise patch", "mise mend", "mise.toml", '[tasks.%s]\nrun = "./p"\n'),
    ],
)
def test_a_script_with_the_same_body_is_a_rename(repo, command, fixed, path, form, commit):
    assert lint(repo, f"Run `{command}`.", {path: form % "patch"}) == []
    repo.write({path: form % "mend"})
    if commit:
        repo.commit()
    assert [finding["help"] for finding in repo.findings(only="stale-")] == ["it is now `mend`"]
    repo.run("--fix")
    assert repo.read("AGENTS.md") == f"Run `{fixed}`.\n"


@pytest.mark.parametrize(("old", "new"), [("npm start", "npm run serve"), ("pnpm start", "pnpm run pack")])
def test_a_fix_adds_run_where_the_new_name_needs_it(repo, old, new):
    lint(repo, f"Run `{old}`.", {"package.json": scripts(start="node a.js")})
    repo.write({"package.json": scripts(**{new.split()[-1]: "node a.js"})})
    repo.run("--fix")
    assert repo.read("AGENTS.md") == f"Run `{new}`.\n"


@pytest.mark.parametrize(
    ("command", "before", "after", "is_stale"),
    [
        ("bun run save", {}, {"package.json": scripts(load="node t.js load")}, True),
        ("npm run save", {"web/package.json": scripts(save="a")}, {"package.json": scripts()}, True),
        ("npm run save` in `web", {"web/package.json": scripts(save="a")}, {"package.json": scripts()}, False),
        ("bun run save", {}, {"package.json": scripts(), "save.ts": ""}, False),
        ("yarn save", {"package.json": scripts(save="save --all")}, {"package.json": scripts()}, False),
        ("mise run save", {"mise.toml": "tasks.save = 'a'"}, {"mise.toml": "", "mise-tasks/save": "a"}, False),
    ],
)
def test_a_removed_script_is_stale_unless_something_else_runs(repo, command, before, after, is_stale):
    assert lint(repo, f"Run `{command}`.", {"package.json": scripts(save="node t.js save"), **before}) == []
    repo.write(after)
    found = [(finding["severity"], finding["help"]) for finding in repo.findings("--hints", only="stale-command")]
    assert found == [("warning", "name a script that exists, or define this one")] * is_stale


def test_a_command_for_a_folder_that_is_not_here_is_a_hint(repo):
    assert lint(repo, "Run `pnpm docs:api` in `local/`.") == ["AGENTS.md:1 stale-command (hint)"]
    assert lint(repo, "Run `pnpm docs:api` in `web/`.") == ["AGENTS.md:1 stale-command"]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Run `make verify` or `npm run serve`.", " (hint)"),
        ("The copy had drifted (`npm run serve` vs `npm run build`).", " (hint)"),
        ("Run `npm run build` or `npm run serve`.", ""),
        ("Run `make verify` and `npm run serve`.", ""),
    ],
)
def test_an_alternative_that_git_never_saw_is_a_hint(repo, text, mark):
    assert lint(repo, text) == [f"AGENTS.md:1 stale-command{mark}"]


@pytest.mark.parametrize(
    ("more", "mark"), [("Run `npm run dev` from `web/`.", " (hint)"), ("Pages are in `web/`.", "")]
)
def test_a_script_that_moved_to_where_the_file_runs_commands_is_a_hint(repo, more, mark):
    before = {"package.json": package("shop", "db:seed"), "web/package.json": package("web", "dev")}
    assert lint(repo, f"Run `npm run db:seed`.\n\n{more}", before) == []
    repo.write({"package.json": package("shop"), "web/package.json": package("web", "dev", "db:seed")})
    assert repo.check("--hints", only="stale-") == [f"AGENTS.md:1 stale-command{mark}"]
