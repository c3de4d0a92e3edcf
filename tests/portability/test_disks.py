"""Locks, placeholders and folder attributes as Windows and macOS have them."""

import errno
import os
import stat

from vaultkit import watch


def refuse_at_first(monkeypatch, name):
    """As when a sync client holds each file for a moment."""
    call, seen = getattr(os, name), set()

    def locked(path, *more, **named):
        if os.fspath(path) not in seen:
            seen.add(os.fspath(path))
            raise PermissionError(errno.EACCES, "it is being used by another process")
        return call(path, *more, **named)

    monkeypatch.setattr(os, name, locked)


def test_a_rename_waits_for_a_lock(make_vault, monkeypatch):
    vault = make_vault({"Ash.md": "", "Log.md": "[[Ash]]"})
    for name in ("rename", "replace"):
        refuse_at_first(monkeypatch, name)
    assert vault.run("rename", "Ash", "Elm").exit_code == 0
    assert vault.snapshot() == {"Elm.md": b"", "Log.md": b"[[Elm]]"}


def test_a_site_waits_for_a_lock(make_vault, tmp_path, monkeypatch):
    vault = make_vault({"Ash.md": "The heir", "Elm.md": ""})
    command = ("site", "--out", tmp_path / "site", "--publish", ".")
    vault.run(*command)
    (vault.root / "Ash.md").unlink()
    for name in ("unlink", "replace"):
        refuse_at_first(monkeypatch, name)
    assert vault.run(*command).exit_code == 0
    assert not list((tmp_path / "site").glob("ash-*"))


def test_a_new_file_is_writable_in_a_folder_marked_read_only(make_vault, monkeypatch):
    """Windows marks so any folder with an icon of its own, and still lets it be written to."""
    vault, real_stat = make_vault({"Ash.md": ""}), os.stat

    def marked(path, **named):
        status = real_stat(path, **named)
        is_marked = str(path) == str(vault.root)
        return os.stat_result((stat.S_IFDIR | 0o555, *status[1:])) if is_marked else status

    monkeypatch.setattr(os, "stat", marked)
    assert vault.run("init").exit_code == 0
    assert (vault.root / "vaultkit.toml").stat().st_mode & stat.S_IWUSR


def test_files_that_icloud_has_not_downloaded_are_still_there(make_vault):
    vault = make_vault({"Log.md": "[[Ash]] ![[a.png]]", ".Ash.md.icloud": "", ".a.png.icloud": ""})
    assert [(f["path"], f["rule"]) for f in vault.findings()] == [("Ash.md", "unreadable-note")]


def test_a_folders_icon_on_macos_is_no_file_of_the_vault(make_vault):
    assert make_vault({"Ash.md": "", "Icon\r": ""}).findings() == []


def test_the_watcher_wakes_with_the_observer_of_macos(make_vault, monkeypatch):
    class WithoutFilter(watch.Observer):
        """watchdog 4.0's FSEventsObserver takes no `event_filter`."""

        def schedule(self, event_handler, path, recursive=False):
            return super().schedule(event_handler, path, recursive)

    monkeypatch.setattr(watch, "Observer", WithoutFilter)
    vault = make_vault({"People/Oak.md": ""})
    with watch._observing(vault.root) as waker:
        vault.write("People/Elm.md", "New")
        assert waker.stirred.wait(10)
