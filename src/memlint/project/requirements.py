"""What a manifest asks for: packages, runtimes and their versions."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from memlint.project.manifests import Manifests
from memlint.project.tasks import strings_in, table_at
from memlint.workspace.paths import name_of, suffix_of

PACKAGE, RUNTIME, OWN = "package", "runtime", "own"


class Requirement(NamedTuple):
    """OWN is the project that the manifest describes. A runtime has one of the names in `RUNTIMES`, or is a tool."""

    kind: str
    name: str
    # As written, such as "^18.2" or ">=3.11,<4"; "" for any.
    version: str


RUNTIMES = {
    **{name: name for name in "node python go rust ruby php java dotnet bun deno dart flutter elixir".split()},
    "nodejs": "node",
    "node.js": "node",
    "golang": "go",
    "rustc": "rust",
    "msrv": "rust",
    "cpython": "python",
    "jdk": "java",
    "openjdk": "java",
    ".net": "dotnet",
    "dotnet-core": "dotnet",
}
_SHARED_ENDINGS = (".toml", "-version", ".props", "sproj")
_Reader = Callable[[Manifests, str], Iterator[Requirement]]


class _UnreadableError(Exception):
    pass


def requirements_in(manifests: Manifests, path: str) -> list[Requirement] | None:
    """None if the manifest cannot be read, which says nothing of what it holds."""
    reader = _reader_of(path)
    try:
        return list(reader(manifests, path)) if reader else []
    except _UnreadableError:
        return None


def manifests_in(manifests: Manifests) -> list[str]:
    """Every listed file that `requirements_in` understands."""
    # Each search reads the whole listing, so names that end alike share one.
    endings = {next((end for end in _SHARED_ENDINGS if name.endswith(end)), name) for name in (*_BY_NAME, *_BY_ENDING)}
    fragments = ["requirements", *(f"{ending}\0" for ending in sorted(endings))]
    return sorted({path for part in fragments for path in manifests.files.listing.containing(part) if _reader_of(path)})


def _reader_of(path: str) -> _Reader | None:
    name = name_of(path)
    if suffix_of(name) in ("txt", "in"):
        return _pip if "requirements" in "/".join(path.split("/")[-2:]) else None
    return _BY_NAME.get(name) or next((read for end, read in _BY_ENDING.items() if name.endswith(end)), None)


def _data(manifests: Manifests, path: str) -> dict[str, Any]:
    if (data := manifests.data(path)) is None:
        raise _UnreadableError
    return data


def _text(manifests: Manifests, path: str, comment: str) -> str:
    """Without what the pattern `comment` matches."""
    if (text := manifests.plain(path)) is None:
        raise _UnreadableError
    return re.sub(comment, "", text)


_HASH_COMMENT, _SLASH_COMMENT, _XML_COMMENT = r"(?m)(?:^|\s)#.*", r"(?m)(?:^|\s)//.*", r"(?s)<!--.*?(?:-->|\Z)"


def _version_in(value: object) -> str:
    value = value.get("version") if isinstance(value, dict) else value
    return next(iter(strings_in(value)), "")


def _table(kind: str, data: object, *keys: str) -> Iterator[Requirement]:
    for name, value in table_at(data, *keys).items():
        yield Requirement(kind, RUNTIMES.get(name, name) if kind == RUNTIME else name, _version_in(value))


def _runtime(name: str, value: object) -> Iterator[Requirement]:
    if version := _version_in(value):
        yield Requirement(RUNTIME, name, version)


def _own(table: dict[str, Any]) -> Iterator[Requirement]:
    if isinstance(table.get("name"), str):
        yield Requirement(OWN, table["name"], _version_in(table.get("version")))


def _found(kind: str, pattern: str, text: str) -> Iterator[Requirement]:
    """The pattern has two groups, the name and the version."""
    return (Requirement(kind, name, version) for name, version in re.findall(pattern, text))


def _runtimes_found(name: str, pattern: str, text: str, operator: str = "") -> Iterator[Requirement]:
    return (Requirement(RUNTIME, name, operator + version) for version in re.findall(pattern, text))


# Files that pin runtimes.


def _pin(name: str) -> _Reader:
    def read(manifests: Manifests, path: str) -> Iterator[Requirement]:
        return _runtimes_found(name, r"(?m)^(?:[a-z]+-|v)?(\d[\d.]*)", _text(manifests, path, _HASH_COMMENT))

    return read


def _tool_versions(manifests: Manifests, path: str) -> Iterator[Requirement]:
    for name, version in re.findall(r"(?m)^(\S+)[ \t]+(?:[a-z]+-)?(\d\S*)", _text(manifests, path, _HASH_COMMENT)):
        yield Requirement(RUNTIME, RUNTIMES.get(name, name), version)


def _mise(manifests: Manifests, path: str) -> Iterator[Requirement]:
    for tool in _table(RUNTIME, _data(manifests, path), "tools"):
        # A tool may come with its backend, as in `npm:prettier`, and a version with its vendor, as in `temurin-21`.
        yield Requirement(RUNTIME, tool.name.rpartition(":")[2], re.sub("^[a-z]+-", "", tool.version))


# JavaScript.


def _package_json(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    yield from _own(data)
    for key in ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies"):
        yield from _table(PACKAGE, data, key)
    yield from _catalogs(data)
    yield from _catalogs(table_at(data, "workspaces"))
    yield from _table(RUNTIME, data, "engines")
    yield from _table(RUNTIME, data, "volta")
    manager, _, version = _version_in(data.get("packageManager")).partition("@")
    yield from _runtime(manager, version.partition("+")[0])


def _catalogs(data: dict[str, Any]) -> Iterator[Requirement]:
    for catalog in (data.get("catalog"), *table_at(data, "catalogs").values()):
        yield from _table(PACKAGE, catalog)


def _pnpm_workspace(manifests: Manifests, path: str) -> Iterator[Requirement]:
    # Loading the YAML parser costs more than all else here.
    if "catalog" in _text(manifests, path, _HASH_COMMENT):
        yield from _catalogs(_data(manifests, path))


def _deno(manifests: Manifests, path: str) -> Iterator[Requirement]:
    return _found(PACKAGE, r'"(?:npm|jsr):(@?[^@"]+)@?([^"/]*)', _text(manifests, path, _SLASH_COMMENT))


# Python.


def _pep508(lines: list[str]) -> Iterator[Requirement]:
    for line in lines:
        if match := re.match(r"\s*([A-Za-z0-9][\w.-]*)(?![\w.:+-])\s*(?:\[[^]]*\])?\s*\(?([<>=!~][^;)]*)?", line):
            yield Requirement(PACKAGE, match[1], (match[2] or "").strip())


def _pip(manifests: Manifests, path: str) -> Iterator[Requirement]:
    return _pep508(_text(manifests, path, _HASH_COMMENT).split("\n"))


def _pyproject(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    project, poetry = table_at(data, "project"), table_at(data, "tool", "poetry")
    yield from _own(project or poetry)
    yield from _runtime("python", project.get("requires-python") or table_at(poetry, "dependencies").get("python"))
    lists = [
        project.get("dependencies"),
        table_at(data, "build-system").get("requires"),
        table_at(data, "tool", "uv").get("dev-dependencies"),
        *table_at(project, "optional-dependencies").values(),
        *table_at(data, "dependency-groups").values(),
        *table_at(data, "tool", "pdm", "dev-dependencies").values(),
        *(table_at(env).get("dependencies") for env in table_at(data, "tool", "hatch", "envs").values()),
    ]
    yield from _pep508([line for listed in lists for line in strings_in(listed)])
    for group in (poetry, *table_at(poetry, "group").values()):
        for key in ("dependencies", "dev-dependencies"):
            yield from (package for package in _table(PACKAGE, group, key) if package.name != "python")


def _pipfile(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    yield from _runtime("python", table_at(data, "requires").get("python_version"))
    for key in ("packages", "dev-packages"):
        yield from _table(PACKAGE, data, key)


def _setup(manifests: Manifests, path: str) -> Iterator[Requirement]:
    """Of `setup.py` and `setup.cfg`, as far as they are written out."""
    text = _text(manifests, path, _HASH_COMMENT)
    yield from _runtimes_found("python", r"""python_requires *= *["']?([<>=!~][^"'\n]+)""", text)
    for listed in re.findall(r"install_requires *= *\[((?:[^][]|\[[^][]*\])*)\]", text):
        yield from _pep508(re.findall(r"""["']([^"']+)["']""", listed))
    for listed in re.findall(r"(?m)^install_requires *=((?:\n[ \t]+.*)+)", text):
        yield from _pep508(listed.split("\n"))


# Go, Rust, Ruby, PHP and Dart.


def _go_mod(manifests: Manifests, path: str) -> Iterator[Requirement]:
    # An indirect module is another module's choice.
    text = _text(manifests, path, r"(?m)^.*// indirect.*|//.*")
    yield from _runtimes_found("go", r"(?m)^(?:go +|toolchain +go)(\d[\d.]*)", text)
    yield from _found(PACKAGE, r"(?m)^(?:require)?[ \t]+([\w.-]+/\S+)[ \t]+v(\d\S*)[ \t]*$", text)


def _cargo(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    workspace = table_at(data, "workspace")
    yield from _own(table_at(data, "package"))
    for package in (table_at(data, "package"), table_at(workspace, "package")):
        if oldest := _version_in(package.get("rust-version")):
            yield Requirement(RUNTIME, "rust", f">={oldest}")
    for holder in (data, workspace, *table_at(data, "target").values()):
        for key in ("dependencies", "dev-dependencies", "build-dependencies"):
            yield from _table(PACKAGE, holder, key)


def _rust_toolchain(manifests: Manifests, path: str) -> Iterator[Requirement]:
    return _runtimes_found("rust", r"""(?m)^(?:channel *= *["'])?(\d[\d.]*)""", _text(manifests, path, _HASH_COMMENT))


def _gems(manifests: Manifests, path: str) -> Iterator[Requirement]:
    text = _text(manifests, path, _HASH_COMMENT)
    yield from _runtimes_found("ruby", r"""(?m)(?:^ruby|required_ruby_version *=)[^"'\n]*["']([^"'a-z]+)["']""", text)
    yield from _found(PACKAGE, r"""\b(?:gem|add_\w*dependency)[ (]+["']([\w.-]+)["'](?:, *\[?["']([^"']+))?""", text)


def _composer(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    yield from _own(data)
    yield from _runtime("php", table_at(data, "require").get("php"))
    for key in ("require", "require-dev"):
        yield from (package for package in _table(PACKAGE, data, key) if "/" in package.name)


def _pubspec(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    yield from _own(data)
    yield from _runtime("dart", table_at(data, "environment").get("sdk"))
    yield from _runtime("flutter", table_at(data, "environment").get("flutter"))
    for key in ("dependencies", "dev_dependencies"):
        yield from _table(PACKAGE, data, key)


# The JVM and .NET. A Maven artifact is named "group:artifact".


def _pom(manifests: Manifests, path: str) -> Iterator[Requirement]:
    text = _text(manifests, path, _XML_COMMENT)
    if "</project>" not in text:
        raise _UnreadableError
    properties = dict(re.findall(r"<([\w.-]+)>([^<>$]+)</\1>", text))
    for key in ("java.version", "maven.compiler.release", "maven.compiler.source", "maven.compiler.target", "release"):
        yield from _runtime("java", properties.get(key, "").removeprefix("1."))
    for block in re.findall(r"<(?:dependency|parent|plugin)>((?:\s*<\w+>[^<>]*</\w+>)+)", text):
        parts = dict(re.findall(r"<(\w+)>\s*([^<>\s]*)", block))
        version = parts.get("version", "")
        version = properties.get(version[2:-1], "") if version.startswith("${") else version
        yield Requirement(PACKAGE, f"{parts.get('groupId', '')}:{parts.get('artifactId', '')}", version)


def _gradle(manifests: Manifests, path: str) -> Iterator[Requirement]:
    text = _text(manifests, path, _SLASH_COMMENT)
    level = r"""(?:LanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_|Compatibility *= *["']?)(?:1[._])?(\d+)"""
    yield from _runtimes_found("java", level, text)
    yield from _found(PACKAGE, r"""["']([a-z][\w-]*\.[\w.-]+:[\w.-]+)(?::(\d[\w.-]*)|:\$[^"']*)?["']""", text)
    yield from _found(PACKAGE, r"""\b(?:id|kotlin)[ (]+["']([\w.-]+)["']\)? +version[ (]+["']([\w.-]+)""", text)


def _version_catalog(manifests: Manifests, path: str) -> Iterator[Requirement]:
    data = _data(manifests, path)
    versions = table_at(data, "versions")
    # The keys of this table are what a team calls its libraries: "ktor", "room".
    yield from _table(PACKAGE, versions)
    for entry in (*table_at(data, "libraries").values(), *table_at(data, "plugins").values()):
        if isinstance(entry, str):
            name, _, version = entry.rpartition(":") if entry[-1:].isdigit() else (entry, "", "")
        else:
            entry = table_at(entry)
            name = str(entry.get("module") or entry.get("id") or f"{entry.get('group')}:{entry.get('name')}")
            version = _version_in(versions.get(str(table_at(entry, "version").get("ref")), entry))
        yield Requirement(PACKAGE, name, version)


def _msbuild(manifests: Manifests, path: str) -> Iterator[Requirement]:
    text = _text(manifests, path, _XML_COMMENT)
    if "</Project>" not in text:
        raise _UnreadableError
    for frameworks in re.findall(r"<TargetFrameworks?>([^<]*)", text):
        yield from _runtimes_found("dotnet", r"\bnet(?:coreapp)?(\d+\.\d+)", frameworks)
    reference = r'<\w*Package(?:Reference|Version) +(?:Include|Update)="([\w.-]+)"(?:[^<>]*?\bVersion="([^"$]*)")?'
    yield from _found(PACKAGE, reference, text)


def _global_json(manifests: Manifests, path: str) -> Iterator[Requirement]:
    # The file may have comments, and its last number is a feature band that no prose states.
    return _runtimes_found("dotnet", r'"version" *: *"(\d+\.\d+)', _text(manifests, path, _SLASH_COMMENT))


_BY_NAME: dict[str, _Reader] = {
    ".nvmrc": _pin("node"),
    **{f".{name}-version": _pin(name) for name in "node python go ruby php java bun".split()},
    ".tool-versions": _tool_versions,
    **dict.fromkeys(["mise.toml", ".mise.toml"], _mise),
    "package.json": _package_json,
    "pnpm-workspace.yaml": _pnpm_workspace,
    **dict.fromkeys(["deno.json", "deno.jsonc"], _deno),
    "pyproject.toml": _pyproject,
    "Pipfile": _pipfile,
    **dict.fromkeys(["setup.py", "setup.cfg"], _setup),
    "go.mod": _go_mod,
    "Cargo.toml": _cargo,
    **dict.fromkeys(["rust-toolchain", "rust-toolchain.toml"], _rust_toolchain),
    "Gemfile": _gems,
    "composer.json": _composer,
    "pubspec.yaml": _pubspec,
    "pom.xml": _pom,
    **dict.fromkeys(["build.gradle", "build.gradle.kts"], _gradle),
    "libs.versions.toml": _version_catalog,
    **dict.fromkeys(["Directory.Build.props", "Directory.Packages.props"], _msbuild),
    "global.json": _global_json,
}
_BY_ENDING: dict[str, _Reader] = {".gemspec": _gems, ".csproj": _msbuild, ".fsproj": _msbuild}
# Every kind of manifest, as patterns for `History`.
MANIFESTS = (*_BY_NAME, *(f"*{ending}" for ending in _BY_ENDING), "*requirements*", "requirements/*")
