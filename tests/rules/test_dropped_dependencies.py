import json

import pytest

WARNED, HINTED = ["AGENTS.md:1 decision-contradicted"], ["AGENTS.md:1 decision-contradicted (hint)"]


def package(*names):
    return json.dumps({"dependencies": dict.fromkeys(["zod", *names], "^1.0.0")}, indent=2)


def after_change(repo, text, before, after):
    repo.commit({"AGENTS.md": text + "\n", **before})
    repo.write(after)
    pending = repo.check("--hints", only="decision-")
    repo.commit()
    assert repo.check("--hints", only="decision-") == pending
    return pending


@pytest.mark.parametrize(
    ("path", "form", "entry"),
    [
        ("package.json", '{"dependencies": {%s"zod": "^3"}}', '"cache-kit": "^1", '),
        ("pyproject.toml", '[project]\ndependencies = [\n%s  "rich",\n]\n', '  "Cache_Kit[redis]>=1",\n'),
        ("pyproject.toml", "[tool.poetry.dependencies]\n%s", 'cache-kit = "^1"\n'),
        ("requirements/dev.txt", "rich\n%s", "cache-kit==1.0\n"),
        ("go.mod", "module shop\n\nrequire (\n%s)\n", "\texample.org/ann/cache-kit/v2 v2.0.0\n"),
        ("Cargo.toml", "[dependencies]\n%s", 'cache-kit = { version = "1" }\n'),
        ("Gemfile", "gem 'rake'\n%s", "gem 'cache-kit', '~> 1'\n"),
        ("composer.json", '{"require": {%s"php": "^8"}}', '"ann/cache-kit": "^1", '),
        ("pom.xml", "<project>\n%s</project>", "<dependency><artifactId>cache-kit</artifactId></dependency>\n"),
        ("build.gradle", "dependencies {\n%s}\n", "  api 'org.example:cache-kit:1.0'\n"),
        ("a.csproj", "<Project>\n%s</Project>", '<PackageReference Include="Cache-Kit" Version="1" />\n'),
        ("pubspec.yaml", "dependencies:\n  path: any\n%s", "  cache_kit: ^1.0.0\n"),
    ],
)
def test_a_package_that_left_any_manifest_is_reported(repo, path, form, entry):
    assert after_change(repo, "Prices are cached with cache-kit.", {path: form % entry}, {path: form % ""}) == WARNED


@pytest.mark.parametrize(
    ("left", "expected"),
    [
        ({"package-lock.json": '{"packages": {"node_modules/katex": {}}}'}, WARNED),
        ({"package.json": package("@types/katex", "katex-fonts")}, WARNED),
        ({"katex.config.js": "export default { katex: true }\n", "a.js": "f() // as katex did\n"}, WARNED),
        ({"a.js": "import k from 'katex'\n"}, []),
        ({"web/package.json": package("katex")}, []),
        ({"package.json": package("katex-core")}, []),
        ({"package.json": package()[:-1]}, []),
        ({"a.py": '# /// script\n# dependencies = ["katex"]\n# ///\n'}, []),
    ],
)
def test_leftovers_hide_nothing_but_a_use_does(repo, left, expected):
    before = {"package.json": package("katex", "@types/katex", "katex-fonts")}
    assert after_change(repo, "Formulas use KaTeX.", before, {"package.json": package(), **left}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Curves come from `elliptic`.", WARNED),
        ("| Crypto | elliptic, zod |", WARNED),
        ("曲线使用 elliptic。", WARNED),
        ("It wraps elliptic curve operations.", HINTED),
        ("Run `npx elliptic sign`.", HINTED),
        ("Never add elliptic.", []),
        ("Keys go in `keys/elliptic/`.", []),
    ],
)
def test_the_line_must_teach_the_package(repo, text, expected):
    assert after_change(repo, text, {"package.json": package("elliptic")}, {"package.json": package()}) == expected


def test_a_sibling_package_hides_nothing_from_a_nested_file(repo):
    before = {f"{app}/package.json": package("katex") for app in ("web", "docs")} | {"docs/a.js": "import 'katex'\n"}
    before |= {f"{app}/AGENTS.md": "Formulas use KaTeX.\n" for app in ("web", "docs")}
    found = after_change(repo, "Formulas use KaTeX.", before, {"web/package.json": package()})
    assert found == ["web/AGENTS.md:1 decision-contradicted"]
