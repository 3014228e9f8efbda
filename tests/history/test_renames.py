"""What git calls a rename is not always one."""

import pytest


@pytest.mark.parametrize(("text", "expected"), [("", "@old/a.md\n"), ("Some text.\n", "@new/b.md\n")])
def test_two_empty_files_are_no_rename(repo, text, expected):
    repo.commit({"CLAUDE.md": "@old/a.md\n", "old/a.md": text})
    repo.commit({"old/a.md": None, "new/b.md": text})
    repo.run("--fix")
    assert repo.read("CLAUDE.md") == expected


@pytest.mark.parametrize(("moved", "folder"), [("a", "jobs"), ("ab", "tasks"), ("abc", "tasks")])
def test_a_folder_has_moved_when_most_of_it_has(repo, moved, folder):
    files = {name: f"print({name * 40!r})\n" for name in "abc"}
    repo.commit({"AGENTS.md": "Jobs live in `src/jobs/`.\n"} | {f"src/jobs/{name}.py": files[name] for name in files})
    repo.git("rm", "-qr", "src/jobs")
    repo.commit({f"src/tasks/{name}.py": files[name] for name in moved})
    repo.run("--fix")
    assert repo.read("AGENTS.md") == f"Jobs live in `src/{folder}/`.\n"


LICENCE = {
    "hashes": "".join(f"# Licensed to you under the terms in clause {n}.\n" for n in range(20)),
    "block": "/*\n" + "".join(f"  Licensed to you under the terms in clause {n}.\n" for n in range(20)) + "*/\n",
    "docstring": '"""\n' + "".join(f"Licensed to you under the terms in clause {n}.\n" for n in range(20)) + '"""\n',
    "imports": "".join(f"import library_number_{n}\n" for n in range(20)),
}


@pytest.mark.parametrize("header", LICENCE.values(), ids=LICENCE)
@pytest.mark.parametrize(("body", "folder"), [("send(mail)\n", "bank"), ("pay(card)\n", "mail")])
def test_a_shared_header_makes_no_rename(repo, header, body, folder):
    repo.commit(
        {
            "AGENTS.md": "See `lib/bank/pay.py`.\n",
            "lib/bank/pay.py": header + "pay(card)\n",
            "lib/bank/b.py": "b\n",
        }
    )
    repo.commit({"lib/bank/pay.py": None, "lib/mail/pay.py": header + body})
    repo.run("--fix")
    assert repo.read("AGENTS.md") == f"See `lib/{folder}/pay.py`.\n"


def test_a_file_is_followed_through_several_moves(repo):
    repo.commit({"AGENTS.md": "See `src/charge.py`.\n", "src/charge.py": "pay(card)\n"})
    repo.commit({"src/charge.py": None, "src/pay.py": "pay(card)\n"})
    repo.git("mv", "src/pay.py", "src/checkout.py")
    repo.run("--fix")
    assert repo.read("AGENTS.md") == "See `src/checkout.py`.\n"


def test_a_file_with_two_equal_heirs_is_not_followed(repo):
    repo.commit({"AGENTS.md": "See `src/charge.py`.\n", "src/charge.py": "pay(card)\n"})
    repo.commit({"src/charge.py": None, "src/pay.py": "pay(card)\n", "src/refund.py": "pay(card)\n"})
    repo.run("--fix")
    assert repo.read("AGENTS.md") == "See `src/charge.py`.\n"
