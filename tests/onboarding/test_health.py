import os

import pytest

from tests.vaults import note
from vaultkit.disk.workspace import Workspace
from vaultkit.syntax.note import read_note
from vaultkit.watch import Watcher

MARKERS = "<!-- vaultkit:health -->\n<!-- /vaultkit:health -->\n"


@pytest.fixture()
def vault(make_vault):
    return make_vault({"Health.md": MARKERS, "Log.md": "## Day 1\n![[map.png]]\n"})


def test_it_links_each_finding_and_follows_the_vault(vault):
    assert "map.png" in vault.run("compile", "--diff").stdout
    vault.run("compile")
    assert "[[Log#Day 1|Log]]" in vault.read("Health.md")
    assert vault.run("compile", "--check").exit_code == 0
    vault.write("map.png", b"")
    assert vault.findings() == []
    vault.run("compile")
    assert "map.png" not in vault.read("Health.md")
    assert "No errors" in vault.read("Health.md")


def test_the_watcher_keeps_it_fresh_and_then_rests(vault):
    workspace = Workspace(vault.root)
    watcher = Watcher(workspace, bool)
    os.utime(vault.root / "Health.md", (1, 1))  # The watcher waits for a note that was just saved.
    watcher.step()
    os.utime(vault.root / "Health.md", (2, 2))
    vault.write("Log.md", "![[chart.png]]")
    assert watcher.step().written == ["Health.md"]
    assert "chart.png" in vault.read("Health.md")
    assert watcher.step() is None


@pytest.mark.parametrize(
    "text",
    [
        f"{MARKERS}\n![[own.png]]\n\na %%x\ny%% b\n",
        note("type: npc\nsystem: social-hack\nwillpower: 12", MARKERS.strip()),
        "> [!note]\r\n> <!-- vaultkit:health -->\r\n> <!-- /vaultkit:health -->\r\n",
    ],
)
def test_a_second_compile_changes_nothing_and_one_undo_restores(vault, text):
    vault.write("Health.md", text)
    vault.write("Twin.md", MARKERS)
    before = vault.snapshot()
    assert "map.png" in vault.run("compile", "--diff").stdout
    vault.run("compile")
    after = vault.snapshot()
    assert b"map.png" in after["Health.md"]
    assert "unwritable-note" not in vault.run("compile").stdout
    assert vault.snapshot() == after
    vault.run("undo")
    assert vault.snapshot() == before


def test_a_hand_edit_is_left_alone(vault):
    vault.run("compile")
    vault.edit("Health.md", "map.png", "map.png (ask Sam)")
    edited = vault.read("Health.md")
    vault.write("map.png", b"")
    vault.run("compile")
    assert vault.read("Health.md") == edited
    assert vault.rules() == ["edited-block"]


def test_a_players_note_holds_nothing(vault):
    vault.run("compile")
    vault.write("Health.md", note("type: pc", vault.read("Health.md")))
    vault.run("compile")
    assert not read_note("Health.md", vault.read("Health.md")).regions[0].body.strip()


@pytest.mark.parametrize(
    ("path", "text"),
    [("Templates/Home.md", MARKERS), ("Home.md", note("vaultkit-write: false", MARKERS))],
)
def test_notes_that_are_never_written_stay_so(vault, path, text):
    vault.write(path, text)
    vault.run("compile")
    assert vault.read(path) == text


def test_it_is_capped_and_leaves_out_the_baseline(vault):
    vault.run("check", "--write-baseline")
    vault.write("Many.md", "".join(f"![[{n}.png]]\n" for n in range(300)))
    vault.run("compile")
    text = vault.read("Health.md")
    assert len(text.splitlines()) <= 100
    assert "300 errors" in text
    assert "map.png" not in text
    assert "holds back 1" in text


def test_quoted_text_stays_text(vault):
    vault.write("Log.md", "![[a ==b== <i> $c$ d:: e.png]]")
    vault.run("compile")
    inside = read_note("Health.md", vault.read("Health.md")).regions[0].body
    read = read_note("Copy.md", inside)
    assert [link.target for link in read.links if link.target != "Log"] == []
    assert not read.fields
    assert "\\<i>" in inside
