import json

import pytest

WARNED, HINTED = ["AGENTS.md:1 stale-version"], ["AGENTS.md:1 stale-version (hint)"]
NPM = '{"dependencies": {"%s": "^%%s"}}'
PYTHON = '[project]\nname = "shop"\nrequires-python = ">=%s"\n'


def after_bump(repo, text, path, form, old, new, others=None):
    repo.commit({"AGENTS.md": text + "\n", path: form % old, **(others or {})})
    assert repo.check("--hints", only="stale-") == []
    repo.write({path: form % new})
    return repo.check("--hints", only="stale-")


@pytest.mark.parametrize(
    ("text", "path", "form", "old", "new"),
    [
        ("Use Node.js 18.", ".nvmrc", "v%s\n", "18.19.0", "22.1.0"),
        ("Needs Node >= 18", "package.json", '{"engines": {"node": ">=%s"}}', "18", "20"),
        ("- **Python**: 3.10+", "pyproject.toml", PYTHON, "3.10", "3.12"),
        ("需要 Python 3.9 及以上。", "pyproject.toml", PYTHON, "3.9", "3.11"),
        ("| **Go**                         | 1.23 |", "go.mod", "module shop\n\ngo %s\n", "1.23.4", "1.25"),
        ("脚本使用Python3.9。", ".python-version", "%s\n", "3.9", "3.13"),
        ("前端基于Vue2。", "package.json", NPM % "vue", "2.7.0", "3.5.0"),
        ("JDK 1.8", "pom.xml", "<project><java.version>%s</java.version></project>", "1.8", "17"),
        ("MSRV 1.75", "Cargo.toml", '[package]\nrust-version = "%s"\n', "1.75", "1.85"),
        ("Ruby 3.2", ".tool-versions", "ruby %s\n", "3.2.2", "3.4.1"),
        ("PHP 8.1 or later", "composer.json", '{"require": {"php": "^%s"}}', "8.1", "8.3"),
        ("JDK 17", "pom.xml", "<project><java.version>%s</java.version></project>", "17", "21"),
        ("Java 17", "build.gradle.kts", "kotlin { jvmToolchain(%s) }", "17", "21"),
        ("Built on .NET 8.", "a.csproj", "<Project><TargetFramework>net%s</TargetFramework></Project>", "8.0", "9.0"),
        ("Use pnpm 9.", "package.json", '{"packageManager": "pnpm@%s"}', "9.1.0", "10.0.0"),
        ("The app is on Next.js 14.", "package.json", NPM % "next", "14.1.0", "16.0.1"),
        ("**Tailwind CSS** v3", "package.json", NPM % "tailwindcss", "3.4.0", "4.0.0"),
        ("TanStack Query (v4)", "package.json", NPM % "@tanstack/react-query", "4.1.0", "5.0.0"),
        ("`@angular/core@17`", "package.json", NPM % "@angular/core", "17.0.0", "19.0.0"),
        ("Django 4.2", "requirements.txt", "Django==%s\n", "4.2.7", "5.1"),
        ("Laravel 11", "composer.json", '{"require": {"laravel/framework": "^%s"}}', "11.0", "12.0"),
    ],
)
def test_a_version_that_the_manifest_left_is_reported(repo, text, path, form, old, new):
    assert after_bump(repo, text, path, form, old, new) == WARNED
    repo.commit()
    assert repo.check(only="stale-") == WARNED


@pytest.mark.parametrize(
    ("text", "path", "form", "old", "new", "expected"),
    [
        ("React 18", "package.json", NPM % "react", "18.2.0", "18.3.1", []),
        ("React 18.2", "package.json", NPM % "react", "18.2.0", "18.3.1", HINTED),
        ("React 18+", "package.json", NPM % "react", "18.2.0", "19.0.0", []),
        ("React 18.x (or newer)", "package.json", NPM % "react", "18.2.0", "19.0.0", []),
        ("Needs at least React 18.", "package.json", NPM % "react", "18.2.0", "19.0.0", []),
        ("Target React 18.\n\nReact 18 or newer will do.", "package.json", NPM % "react", "18.2.0", "19.0.0", []),
        ("Target React 18.\n\nNode 18 or newer will do.", "package.json", NPM % "react", "18.2.0", "19.0.0", WARNED),
        ("React 17", "package.json", NPM % "react", "18.2.0", "19.0.0", []),
        ("React 18", "package.json", NPM % "react", "18.2.0", "19.0.0 || ^18.0.0", []),
        ("React 18", "package.json", NPM % "react", "18.2.0", '19.0.0",,', ["package.json:1 stale-command"]),
        ("Prettier (2 spaces)", "package.json", NPM % "prettier", "2.8.0", "3.0.0", []),
        ("Log in with OAuth2.", "package.json", NPM % "oauth", "2.0.0", "3.0.0", []),
        ("Node 18+", ".nvmrc", "%s\n", "18", "22", HINTED),
        ("Go 1.23.1", "go.mod", "go %s\n", "1.23.1", "1.23.6", HINTED),
        ("Python 3.12", "pyproject.toml", PYTHON, "3.12", "3.10", []),
        ("`match` has been there since Python 3.10.", "pyproject.toml", PYTHON, "3.10", "3.12", []),
        ("Current version: 2.3.0", "package.json", '{"name": "shop", "version": "%s"}', "2.3.0", "2.4.0", HINTED),
        ("**shop** v2.3.0", "package.json", '{"name": "shop", "version": "%s"}', "2.3.0", "3.0.0", WARNED),
    ],
)
def test_minimums_small_steps_and_other_numbers(repo, text, path, form, old, new, expected):
    assert after_bump(repo, text, path, form, old, new) == expected


def test_a_nested_file_speaks_of_its_own_package(repo):
    old = json.dumps({"dependencies": {"react": "^18.2.0"}})
    others = {"web/AGENTS.md": "React 18\n", "admin/AGENTS.md": "React 18\n", "admin/package.json": old}
    found = after_bump(repo, "React 18", "web/package.json", NPM % "react", "18.2.0", "19.0.0", others)
    assert found == ["web/AGENTS.md:1 stale-version"]


def test_the_finding_names_the_manifest_and_the_change(repo):
    after_bump(repo, "Use Node.js 18.", ".nvmrc", "%s\n", "18", "22.1.0")
    repo.commit()
    commit = repo.git("rev-parse", "HEAD")[:7]
    assert [(finding["message"], finding["help"]) for finding in repo.findings(only="stale-")] == [
        (
            f"this says Node.js 18, but `.nvmrc` has `22.1.0`; that changed in commit {commit}",
            "write 22, or leave the number to the manifest",
        )
    ]


@pytest.mark.parametrize(
    ("text", "is_relied_on"),
    [
        ("We use React 17.", True),
        ("Format dates with `moment`.", True),
        ("Run `npm run lint` on React 17, and format dates with `moment`.", True),
        ("Follow step 3 of the guide.", False),
    ],
)
def test_a_manifest_that_does_not_parse_is_named_once(repo, text, is_relied_on):
    manifest = {"scripts": {"lint": "true"}, "dependencies": {"moment": "^2.0.0", "react": "^17.0.0"}}
    repo.commit({"AGENTS.md": text + "\n", "package.json": json.dumps(manifest, indent=1)})
    repo.write({"package.json": '{"dependencies": {"react": "^19.0.0",}}'})
    assert repo.check() == ["package.json:1 stale-command"] * is_relied_on
