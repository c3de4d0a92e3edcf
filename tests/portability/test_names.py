"""Names on disks that ignore case and Unicode form, and names that Windows refuses."""

import os
from unicodedata import normalize

import pytest

from tests.vaults import DiskVault

NOTES = {"vaultkit.toml": "", "People/Ash.md": "Ash\n", "Log.md": "[[Ash]] [[People/Ash]]\n"}


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ("Ash", "ASH", "People/ASH.md"),
        ("People", "people", "people/Ash.md"),
        ("Ash", "Zoë", normalize("NFD", "People/Zoë.md")),
    ],
)
def test_a_rename_and_its_undo(mac_disk, make_vault, old, new, path):
    vault = make_vault(NOTES)
    before = vault.snapshot()
    assert vault.run("rename", old, new).exit_code == 0
    assert vault.snapshot().keys() == {"vaultkit.toml", "Log.md", path}
    assert vault.findings() == []
    vault.run("undo")
    assert vault.snapshot() == before


@pytest.mark.parametrize("command", [("rename", "Log", "people/ash"), ("new", "npc", "people/ASH")])
def test_a_note_is_not_overwritten_under_another_case(mac_disk, make_vault, command):
    vault = make_vault(NOTES)
    before = vault.snapshot()
    assert vault.run(*command).exit_code == 2
    assert vault.snapshot() == before


def test_a_vault_has_one_undo_journal_however_its_path_is_typed(mac_disk, tmp_path):
    vault = DiskVault(tmp_path / "Café", NOTES)
    before = vault.snapshot()
    assert vault.run("rename", "Ash", "Elm", "--vault", tmp_path / "CAFÉ").exit_code == 0
    vault.run("undo")
    assert vault.snapshot() == before


def test_decomposed_names_give_the_same_blocks(sample):
    composed = "People/Hésper Caulk.md"
    sample.run("rename", "Hesper Caulk", "Hésper Caulk")
    assert sample.run("compile", "--check").exit_code == 0
    os.rename(sample.root / composed, sample.root / normalize("NFD", composed))
    assert sample.run("compile", "--diff").stdout == ""


def test_a_checkout_with_windows_line_ends_gives_the_same_results(sample):
    sample.write("Broken.md", "![[lost.png]]\n")
    sample.run("check", "--write-baseline")
    before = sample.findings()
    for path, data in sample.snapshot().items():
        if path.endswith((".md", ".toml", ".json", ".canvas")):
            sample.write(path, data.replace(b"\n", b"\r\n"))
    assert sample.findings() == before
    assert sample.run("compile", "--check").exit_code == 0


@pytest.mark.parametrize("name", ["CON", "nul.old", "Misc./Elm", "Who?", "A: B", "x" * 300])
@pytest.mark.parametrize(
    "command", [("new", "npc"), ("rename", "Ash"), ("rules", "export", "contacts", "--to")]
)
def test_a_name_that_windows_refuses_is_not_made(make_vault, command, name):
    vault = make_vault(NOTES)
    before = vault.snapshot()
    assert vault.run(*command, name).exit_code == 2
    assert vault.snapshot() == before


def test_the_sites_names_are_short_and_legal_everywhere(make_vault, tmp_path):
    names = ["CON", "aux.old", "Who?", "x" * 240, "Ash", "ASH", "Zoë", normalize("NFD", "Zoë")]
    vault = make_vault({f"nul/{name}.md": "Words #prn\n" for name in names})
    assert vault.run("site", "--out", tmp_path / "site", "--publish", ".").exit_code == 0
    paths = list(DiskVault(tmp_path / "site").snapshot())
    assert len(paths) > len(names)
    for path in paths:
        assert path.isascii()
        assert path == path.lower()
        assert len(path) < 80
        assert not set(path) & set('<>:"\\|?*')
        assert path.rpartition("/")[2].partition(".")[0] not in ("con", "aux", "nul", "prn")
