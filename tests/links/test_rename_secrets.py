"""`rename` says when players would get something that was hidden from them."""

import pytest

from tests.vaults import note
from vaultkit.rename import uncovering

SHEET = "Willpower 5, Integrity 2, Presence 3\n"


def warnings(vault, old, new):
    """Also proves that --diff gives the same."""
    outputs = vault.run("rename", old, new, "--diff").stderr, vault.run("rename", old, new).stdout
    assert "Renamed" in outputs[1]
    foretold, told = ([x for x in each.splitlines() if "No longer" in x] for each in outputs)
    assert foretold == told
    return told


@pytest.mark.parametrize(
    ("files", "old", "new", "amount", "place"),
    [
        (
            {"Secret Cult.md": note("publish: false"), "A.md": "Hi.\n## [[Secret Cult]]\nRobes."},
            "Secret Cult", "Ash Cult", "1 passage", "A.md:3",
        ),
        ({"A.md": "## GM Notes\nHe lies."}, "A#GM Notes", "Notes", "1 passage", "A.md:2"),
        ({"A.md": "He lies.\n## Plot #secret"}, "A#Plot secret", "Plot", "1 note", "A.md"),
        (
            {"GM.md": note("draft: true"), "A.md": "> [!note] For [[GM]]\n> He lies."},
            "GM", "Sam", "1 passage", "A.md:1",
        ),
        (
            {"GM.md": note("draft: true"), "A.md": note('audience: "[[GM]]"', "He lies.")},
            "GM", "Sam", "1 note", "A.md",
        ),
        (
            {"A.md": note("type: npc", "Tall.\n## Principles\nHe loves gold.")},
            "A#Principles", "Ways", "1 passage", "A.md:6",
        ),
        (
            {"NPC.md": "", "A.md": note('type: "[[NPC]]"', "Tall.\n\nHP: 12")},
            "NPC", "Folk", "1 passage", "A.md:6",
        ),
        ({"NPCs/Bo.md": "A smith.\n\nHP: 12"}, "NPCs", "Folk", "1 passage", "Folk/Bo.md:3"),
        (
            {"NPCs/Bo.md": "![[Numbers]]", "Numbers.md": "HP: 12"},
            "Bo", "/", "1 passage", "Numbers.md:1",
        ),
        (
            {"GM/Bo.md": note("draft: true"), "A.md": "## [[GM/Bo]]\nHe lies."},
            "GM", "Folk", "1 passage", "A.md:2",
        ),
        ({"GM/map.png": ""}, "map.png", "Art/", "1 attachment", "Art/map.png"),
    ],
)  # fmt: skip
def test_what_is_uncovered_is_named(make_vault, files, old, new, amount, place):
    [warning] = warnings(make_vault(files), old, new)
    assert warning.startswith(f"No longer hidden from players: {amount} (until now, ")
    assert warning.endswith(f": {place}")


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        ({"A.md": "## GM Notes\nHe lies."}, "A#GM Notes", "The secrets of the old mill"),
        ({"A.md": "## Secrets\n### GM Notes\nHe lies."}, "A#GM Notes", "Notes"),
        ({"GM/A.md": "## GM Notes\nHe lies."}, "A#GM Notes", "Notes"),
        ({"Bo.md": "", "A.md": "## [[Bo]]\n%% a [[Bo]] b %% c\n## Secrets\nd"}, "Bo", "Bo Major"),
        ({"NPCs/Bo.md": note("type: npc", "HP: 12")}, "NPCs", "Folk"),
        ({"NPCs/Bo.md": SHEET}, "NPCs", "Folk"),
        ({"NPCs/Bo.md": "A smith."}, "NPCs", "Folk"),
        ({"NPCs/Numbers.md": "HP: 12", "Bo.md": note("type: npc", "![[Numbers]]")}, "NPCs", "Folk"),
        ({"GM/map.png": ""}, "map.png", "Secrets/"),
        (
            {"GM.md": note("draft: true"), "A.md": note("vaultkit-write: false", "## [[GM]]\nHi.")},
            "GM", "Sam",
        ),
    ],
)  # fmt: skip
def test_nothing_is_said_of_what_stays_hidden(make_vault, files, old, new):
    assert warnings(make_vault(files), old, new) == []


def test_an_ordinary_rename_redacts_nothing(make_vault, monkeypatch):
    monkeypatch.delattr(uncovering, "redact_vault")
    vault = make_vault({"NPCs/Bo.md": SHEET, "NPCs/Al.md": f"[[Bo]]\n{SHEET}## Secrets\nHe lies."})
    assert warnings(vault, "Bo", "Cy") == warnings(vault, "NPCs", "Town/NPCs") == []
