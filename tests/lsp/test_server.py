import json
from unittest.mock import patch

import pytest

from benchmarks.editor import Editor
from tests.fake_secrets import letters, token
from tests.sandbox import SCRIPTS, Link, posix_only

FILES = {"CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Be brief.\n"}
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


@pytest.fixture
def start(repo):
    editors = []

    def start(files, capabilities=None):
        repo.commit(files)
        editors.append(Editor([SCRIPTS / "memlint", "lsp"], repo.root, capabilities))
        return editors[-1]

    yield start
    assert [editor.close() for editor in editors] == [0]


def places(diagnostics):
    return [(d["code"], d["range"]["start"]["line"], d["range"]["start"]["character"]) for d in diagnostics]


def fixes(editor, path, diagnostic):
    asked = {"textDocument": {"uri": editor.uri(path)}, "range": diagnostic["range"], "context": {"diagnostics": []}}
    return editor.request("textDocument/codeAction", asked)


@pytest.mark.parametrize(("encoding", "column"), [("utf-16", 5), ("utf-8", 9), ("utf-32", 4)])
def test_unsaved_text_gets_findings_and_fixes(repo, start, encoding, column):
    editor = start(FILES, {"general": {"positionEncodings": [encoding]}})
    assert editor.open("CLAUDE.md", FILES["CLAUDE.md"]) == []
    found = editor.change("CLAUDE.md", "One\ftwo\u2028three.\r\n😀 读 @docs/Style.md\r\n")
    assert places(found) == [("import-missing", 1, column)]
    [fix] = fixes(editor, "CLAUDE.md", found[0])
    assert fix["edit"]["changes"] == {
        editor.uri("CLAUDE.md"): [{"range": found[0]["range"], "newText": "@docs/style.md"}]
    }
    editor.notify("textDocument/didClose", {"textDocument": {"uri": editor.uri("CLAUDE.md")}})
    assert editor.diagnostics("CLAUDE.md") == [] and repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize("event", ["didChangeWatchedFiles", "didDeleteFiles", "didRenameFiles"])
def test_a_closed_file_is_told_when_what_it_names_goes(repo, start, event):
    editor = start(FILES, WATCHING)
    assert editor.open("docs/style.md", FILES["docs/style.md"]) == []
    old, new = editor.uri("docs"), editor.uri("manual")
    change = {"uri": old, "type": 3, "oldUri": old, "newUri": new}
    for source, target, expected in (("docs", "manual", [("import-missing", 0, 0)]), ("manual", "docs", [])):
        repo.path(source).rename(repo.path(target))
        editor.notify(f"workspace/{event}", {"changes": [change], "files": [change]})
        assert places(editor.diagnostics("CLAUDE.md")) == expected
    assert "client/registerCapability" in [message.get("method") for message in editor.received]


def test_without_a_watcher_a_pause_in_typing_shows_a_deletion(repo, start):
    editor = start(FILES)
    editor.open("CLAUDE.md", FILES["CLAUDE.md"])
    repo.write({"docs/style.md": None})
    found = editor.change("CLAUDE.md", "# Shop\n@docs/style.md\n") or editor.diagnostics("CLAUDE.md")
    assert places(found) == [("import-missing", 1, 0)]


def test_no_secret_is_sent_back(start):
    editor, half = start(FILES), letters(40, 1)
    found = editor.open("CLAUDE.md", f"`{token()}` / `{half}` @docs/Style.md @docs/{half}.md\n")
    assert [d["code"] for d in found][:2] == ["secret-token", "import-missing"] and fixes(editor, "CLAUDE.md", found[1])
    assert token()[-10:] not in json.dumps(editor.received) and half[-10:] not in json.dumps(editor.received)


def test_a_broken_config_is_told_once(repo, start):
    editor = start(FILES | {"memlint.toml": "["})
    assert editor.open("CLAUDE.md", "@gone.md\n") == editor.change("CLAUDE.md", "@lost.md\n") == []
    told = [
        message["params"]["message"] for message in editor.received if message.get("method") == "window/showMessage"
    ]
    assert len(told) == 1 and "memlint.toml" in told[0]
    repo.write({"memlint.toml": None})
    editor.notify("workspace/didDeleteFiles", {"files": [{"uri": editor.uri("memlint.toml")}]})
    assert places(editor.diagnostics("CLAUDE.md")) == [("import-missing", 0, 0)]


def test_a_file_that_only_the_editor_can_decode(start):
    editor = start({"CLAUDE.md": "金额以分保存。\n".encode("gbk")})
    assert [found["code"] for found in editor.open("CLAUDE.md", "金额以分保存。\n")] == ["load-encoding"]


def test_no_fix_is_offered_where_the_editor_counts_other_columns(start):
    editor = start(FILES | {"CLAUDE.md": "金额以分保存。 @docs/Style.md\n".encode("gbk")})
    found = editor.open("CLAUDE.md", "金额以分保存。 @docs/Style.md\n")
    assert [fixes(editor, "CLAUDE.md", each) for each in found if each["code"] == "import-missing"] == [[]]


def test_a_bom_in_the_buffer_counts_as_a_column(start):
    assert places(start(FILES).open("CLAUDE.md", "\ufeff@gone.md\n")) == [("import-missing", 0, 1)]


@posix_only
def test_a_file_that_is_opened_through_a_link(start):
    editor = start({"AGENTS.md": "Be brief.\n", "CLAUDE.md": Link("AGENTS.md")})
    assert places(editor.open("CLAUDE.md", f"Use {token()}\n")) == [("secret-token", 0, 4)]


def test_without_the_extra(repo):
    with patch("memlint.cli.lsp.find_spec", return_value=None):
        outcome = repo.run("lsp")
    assert outcome.status == 2 and "agent-memlint[lsp]" in outcome.err
