import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.project.manifests import Manifests
from memlint.project.requirements import requirements_in
from memlint.references.commands.runners import PROGRAMS
from memlint.workspace.listing import Listing
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace


def manifests_with(path, text):
    files = Workspace("/absent", Disk("/absent"), Listing(b""), None, True, None)
    return Manifests(files.with_changes({path: text.encode()}))


def read(path, text):
    found = requirements_in(manifests_with(path, text), path)
    return found if found is None else [" ".join(requirement).strip() for requirement in found]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (".nvmrc", "\ufeffv20.1\r\n", ["runtime node 20.1"]),
        (".nvmrc", "lts/iron\n", []),
        ("mise.toml", 'tools = {java = "temurin-21", golang = ["1.24"]}', ["runtime java 21", "runtime go 1.24"]),
        ("pnpm-workspace.yaml", "catalog:\n  vue: 3.10\n", ["package vue 3.10"]),
        ("requirements.txt", "-r a.txt\n# b\nc[d]>=1 ; os_name\nhttps://e/f.zip\n", ["package c >=1"]),
        ("setup.py", 'setup(install_requires=["a[b]>=2", "c"])', ["package a >=2", "package c"]),
        ("go.mod", "require a.org/b v1.2.0\nrequire (\n\ta.org/c v1.0.0 // indirect\n)\n", ["package a.org/b 1.2.0"]),
        ("a.gemspec", 's.add_runtime_dependency "rack", "~> 3.0"\n# gem "a"', ["package rack ~> 3.0"]),
        (
            "libs.versions.toml",
            'versions.a = "2"\nlibraries.b = {module = "c:d", version.ref = "a"}',
            ["package a 2", "package c:d 2"],
        ),
        (
            "pom.xml",
            "<project><v>3</v><parent><groupId>a</groupId><artifactId>b</artifactId><version>${v}</version></project>",
            ["package a:b 3"],
        ),
        ("package.json", "", None),
        ("pom.xml", "<project>", None),
        ("go.mod", "<<<<<<< HEAD\ngo 1.22\n=======\ngo 1.24\n>>>>>>> b\n", None),
    ],
)
def test_a_manifest_is_read(path, text, expected):
    assert read(path, text) == expected


KEYS = "name version scripts tasks includes aliases cmds dependencies engines catalogs packageManager require a".split()
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "a", "^1.2", "a@1"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4))
def test_values_of_any_type_give_plain_strings(data):
    for path in ("package.json", "composer.json", "pubspec.yaml"):
        found = requirements_in(manifests_with(path, json.dumps(data)), path)
        assert all(isinstance(part, str) for requirement in found for part in requirement)
    for runner in (PROGRAMS["npm"].runner, PROGRAMS["task"].runner):
        path = runner.manifests[0]
        tasks = runner.read(manifests_with(path, json.dumps(data)), path)
        assert all(isinstance(part, str) for pair in tasks.bodies.items() for part in pair)
