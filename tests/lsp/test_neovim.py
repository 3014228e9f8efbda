"""A real editor, set up as the manual says."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.sandbox import PROJECT, SCRIPTS

SESSION = """
local function findings_become(wanted)
  local function codes()
    return vim.tbl_map(function(d) return { d.code, d.lnum, d.col, d.end_col } end, vim.diagnostic.get(0))
  end
  vim.wait(60000, function() return #codes() == wanted end)
  return codes()
end
local seen = {}
vim.cmd.edit("CLAUDE.md")
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "😀 @docs/Style.md" })
seen.typed = findings_become(1)
vim.api.nvim_win_set_cursor(0, { 1, 6 })
vim.lsp.buf.code_action({ apply = true })
seen.fixed = findings_become(0)
seen.text = vim.api.nvim_get_current_line()
os.remove("docs/style.md")
vim.cmd.write()
seen.deleted = findings_become(1)
io.stdout:write(vim.json.encode(seen))
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or later on PATH")
def test_typing_fixing_and_deleting(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
    repo.commit({"CLAUDE.md": "Be brief.\n", "docs/style.md": "Be brief.\n"})
    set_up = re.search(r"(?s)```lua\n(.*?)```", (PROJECT / "docs/editors.md").read_text(encoding="utf-8"))[1]
    (tmp_path / "session.lua").write_text(set_up + SESSION, encoding="utf-8")
    command = ["nvim", "--clean", "--headless", "-l", tmp_path / "session.lua"]
    done = subprocess.run(command, capture_output=True, check=True, stdin=subprocess.DEVNULL)
    # Neovim counts columns in bytes.
    missing = [["import-missing", 0, 5, 19]]
    assert json.loads(done.stdout) == {"typed": missing, "fixed": [], "text": "😀 @docs/style.md", "deleted": missing}
