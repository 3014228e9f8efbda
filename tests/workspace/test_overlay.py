from memlint.workspace.opening import start_opening
from memlint.workspace.stores import Disk


def test_a_new_file_brings_its_folders(repo):
    repo.commit({"a.md": ""})
    files = start_opening(Disk(repo.root.as_posix()))().with_changes({".claude/rules/new.md": b"New.\n"})
    assert list(files.walk("")) == [".claude/rules/new.md", "a.md"]
