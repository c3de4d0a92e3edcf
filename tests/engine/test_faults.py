"""Whatever goes wrong at a write, a note is wholly old or wholly new, and undo still works."""

import errno
import os
import signal
import stat
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from tests.engine.game import block, faults, npc
from vaultkit.disk import writing
from vaultkit.disk.writing import replace_file, write_lock

FILES = {"Ash.md": npc(3), "Folk/Bo.md": npc(2, "patron: Ash")}
STEPS = ("open", "fsync", "chmod", "link", "replace", "unlink")
"""The calls in `os` that a write is made of."""


def at_step(monkeypatch, number, mishap, steps=STEPS):
    """Runs `mishap` just before that step. Gives a list that then holds the step's name."""
    turns, struck = count(), []

    def wrap(name, real):
        def step(*arguments, **options):
            if next(turns) == number:
                struck.append(name)
                mishap()
            return real(*arguments, **options)

        return step

    for name in steps:
        monkeypatch.setattr(os, name, wrap(name, getattr(os, name)))
    return struck


@pytest.fixture()
def story(game):
    """A vault, with all its files before and after a compile."""
    vault = game(FILES)
    old = vault.snapshot()
    vault.run("compile")
    new = vault.snapshot()
    vault.run("undo")
    return vault, old, new


def assert_recovers(vault, old, new):
    now = vault.snapshot()
    assert all(now[path] in (old[path], new[path]) for path in old)
    assert vault.run("undo").exit_code == 0
    assert vault.snapshot() == old
    assert vault.run("compile").exit_code == 0
    assert vault.snapshot() == new
    vault.run("undo")


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.EIO])
def test_an_error_at_every_step(story, monkeypatch, code):
    def fail():
        raise OSError(code, os.strerror(code))

    vault, old, new = story
    for number in count():
        with monkeypatch.context() as patch:
            struck = at_step(patch, number, fail)
            result = vault.run("compile")
        if any(vault.snapshot()[path] != new[path] for path in FILES):
            assert os.strerror(code) in result.stdout + result.stderr
        assert_recovers(vault, old, new)
        if not struck:
            break
    assert number > len(STEPS) * len(FILES)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_every_step(story, monkeypatch, how):
    vault, old, new = story
    for number in count():
        if (child := os.fork()) == 0:
            try:
                signal.signal(signal.SIGINT, signal.default_int_handler)
                struck = at_step(monkeypatch, number, lambda: signal.raise_signal(how))
                vault.run("compile")
            finally:
                os._exit(len(struck))
        _, status = os.waitpid(child, 0)
        assert_recovers(vault, old, new)
        if not status:
            break
    assert number > len(STEPS) * len(FILES)


def test_an_editor_saving_at_every_step(story, monkeypatch):
    vault, typed = story[0], npc(5, body="Typed just now.\n")
    for number in count():
        with monkeypatch.context() as patch:
            struck = at_step(patch, number, lambda: vault.write("Ash.md", typed))
            vault.run("compile")
        if not struck:
            break
        assert "Typed just now." in vault.read("Ash.md"), struck
        vault.run("compile")
        assert "75" in block(vault.read("Ash.md"))
        for path, text in FILES.items():
            vault.write(path, text)
    assert number > len(STEPS) * len(FILES)


def test_a_write_is_redone_when_the_note_was_saved_since_it_was_read(game, monkeypatch):
    vault = game({"Ash.md": npc(3)})

    def save_atomically():
        vault.write(".swap", npc(5, body="Typed just now.\n"))
        (vault.root / ".swap").replace(vault.root / "Ash.md")

    at_step(monkeypatch, 0, save_atomically, ["fsync"])
    vault.run("compile")
    assert "Typed just now." in vault.read("Ash.md")
    assert "75" in block(vault.read("Ash.md"))


def test_a_note_deleted_meanwhile_does_not_come_back(game, monkeypatch):
    vault = game({"Ash.md": npc(3)})
    at_step(monkeypatch, 0, (vault.root / "Ash.md").unlink, ["fsync"])
    assert vault.run("compile").exit_code == 0
    assert not (vault.root / "Ash.md").exists()


@pytest.mark.parametrize(("refusals", "is_written"), [(2, True), (1000, False)])
def test_a_note_that_a_sync_client_has_locked(game, monkeypatch, refusals, is_written):
    vault, tries, real = game(FILES), count(), os.replace

    def replace(draft, target):
        if str(target).endswith("Ash.md") and next(tries) < refusals:
            raise PermissionError(errno.EACCES, "The file is in use by another process")
        real(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    before = vault.snapshot()
    assert ("in use" in vault.run("compile").stdout) != is_written
    assert (vault.read("Ash.md") != FILES["Ash.md"]) == is_written
    assert "72" in block(vault.read("Folk/Bo.md"))
    assert vault.snapshot().keys() == before.keys()


def test_a_save_in_the_instant_of_the_swap_is_kept_even_if_the_note_is_then_locked(
    tmp_path, monkeypatch
):
    file, real = tmp_path / "Ash.md", os.replace
    file.write_text("old")

    def replace(source, target):
        if Path(target) == file and file.read_text() == "new":
            raise PermissionError(errno.EACCES, "locked")
        if Path(target) == file:
            file.write_text("typed")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(OSError, match="conflicted copy"):
        replace_file(file, b"old", b"new")
    assert sorted(each.read_text() for each in tmp_path.iterdir()) == ["new", "typed"]


def test_a_file_system_without_hard_links(game, monkeypatch):
    def link(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(os, "link", link)
    vault = game(FILES)
    vault.run("compile")
    assert "73" in block(vault.read("Ash.md"))


def test_a_write_keeps_the_mode_and_a_symlink(game, tmp_path):
    vault, elsewhere = game({}), tmp_path / "elsewhere.md"
    elsewhere.write_text(npc(3))
    elsewhere.chmod(0o640)
    (vault.root / "Ash.md").symlink_to(elsewhere)
    vault.run("compile")
    assert (vault.root / "Ash.md").is_symlink()
    assert "73" in block(elsewhere.read_text())
    assert stat.S_IMODE(elsewhere.stat().st_mode) == 0o640


def test_a_written_note_looks_new_to_a_sync_client(game):
    vault = game(FILES)
    os.utime(vault.root / "Ash.md", (1e9, 1e9))
    vault.run("compile")
    assert (vault.root / "Ash.md").stat().st_mtime > 1e9


def test_a_file_system_whose_modes_are_fixed(game, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    vault = game(FILES)
    (vault.root / "Ash.md").chmod(0o600)
    monkeypatch.setattr(os, "chmod", refuse)
    writing.replace_file(vault.root / "Ash.md", FILES["Ash.md"].encode(), b"New.")
    assert vault.read("Ash.md") == "New."


def test_nothing_is_written_that_could_not_be_undone(game, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    vault = game(FILES)
    before = vault.snapshot()
    result = vault.run("compile")
    assert (result.exit_code, "journal" in result.stderr) == (2, True)
    assert vault.snapshot() == before


def test_a_second_vaultkit_does_not_write_beside_the_first(game, monkeypatch):
    vault = game(FILES)
    monkeypatch.setattr(writing, "_LOCK_SECONDS", 0)
    with write_lock(vault.root):
        result = vault.run("compile")
    assert (result.exit_code, "another vaultkit" in result.stderr) == (2, True)
    assert vault.read("Ash.md") == FILES["Ash.md"]


def test_several_vaultkits_at_once(game):
    vault = game({f"N{n}.md": npc(3, f"patron: N{n // 2}") for n in range(30)})
    before = vault.snapshot()
    command = [sys.executable, "-m", "vaultkit", "compile", vault.root]
    rivals = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [rival.wait() for rival in rivals] == [0, 0, 0]
    assert all("73" in block(vault.read(f"N{n}.md")) for n in range(30))
    assert faults(vault) == []
    vault.run("undo")
    assert vault.snapshot() == before
