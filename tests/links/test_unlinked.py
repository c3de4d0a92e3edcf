import pytest

from tests.vaults import note
from vaultkit.checks.rule import sheet_example

FILES = {
    "Places/Mill.md": "The Mill is its own.",
    "Mill Lane.md": "",
    "Old Wen.md": note("aliases: [the ferrywoman]"),
    "Björk Vale.md": "",
    "A/Twin.md": "",
    "B/Twin.md": "",
    "Secrets/King Ardo.md": note("aliases: [The Stranger]"),
    "Templates/Town.md": "Mill",
}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("İ 🎲 The Mill's wheel, and the Mill.", "İ 🎲 The [[Mill]]'s wheel, and the Mill."),
        ("Down Mill Lane to **old wen**", "Down [[Mill Lane]] to **[[Old Wen|old wen]]**"),
        ("\ufeff> The ferrywoman\r\n", "\ufeff> [[Old Wen|The ferrywoman]]\r\n"),
        ("| a |\n|-|\n| the ferrywoman |", "| a |\n|-|\n| [[Old Wen\\|the ferrywoman]] |"),
        ("- [ ] See Björk Vale", "- [ ] See [[Björk Vale]]"),
    ],
)
def test_the_first_mention_is_linked_once(make_vault, before, after):
    vault = make_vault(FILES | {"Log.md": before})
    saved = vault.snapshot()
    vault.run("unlinked")
    vault.run("unlinked", "--diff")
    assert vault.snapshot() == saved
    vault.run("unlinked", "--apply")
    assert vault.snapshot() == saved | {"Log.md": after.encode()}
    assert "Nothing to link" in vault.run("unlinked", "--apply").stdout
    vault.run("undo")
    assert vault.snapshot() == saved


@pytest.mark.parametrize(
    "text",
    [
        "Miller, Millstone, Mill-race, a mill, a Twin, a Town, The Stranger",
        "`Mill` $Mill$ %% Mill %% <!-- Mill -->\n\n    Mill\n\n```\nMill\n```",
        "# Mill\n\nMill\n---\n\n> [!note] Mill\n> ## Mill\n\n| Mill |\n|-|",
        note("home: Mill"),
        "https://example.org/Mill www.Mill.org Mill.png Mill@example.org #Mill #a/Mill ^Mill",
        "[the Mill](https://example.org/?a=Mill) [[Old Wen|at the Mill]] [^Mill]",
        "<a title='Mill'>Mill</a>",
        "<div>\nMill\n</div>",
        "**Mill:** 3\n\nhome:: Mill",
        "<!-- vaultkit:sheet -->\n\nMill\n\n<!-- /vaultkit:sheet -->",
        "<% tp.Mill %> {{Mill}} Look!Mill",
    ],
)
def test_what_is_no_mention(make_vault, text):
    assert make_vault(FILES | {"Log.md": text}).json("unlinked") == []


def test_a_note_that_has_the_link_is_listed_but_left(make_vault):
    vault = make_vault(FILES | {"Log.md": "[[Mill]]\nThe Mill"})
    assert vault.json("unlinked") == [
        {"path": "Log.md", "line": 2, "column": 5, "text": "Mill", "target": "Places/Mill.md"}
    ]
    assert "Nothing to link" in vault.run("unlinked", "--apply").stdout


def test_a_sheets_traits_are_left(make_vault):
    sheet = sheet_example("", "Grit 3\nPatron: Old Wen\n\nBorn at the Mill.")
    vault = make_vault(FILES | sheet | {"Grit.md": ""})
    assert [mention["text"] for mention in vault.json("unlinked")] == ["Mill"]


def test_a_protected_note_is_left(make_vault):
    vault = make_vault(FILES | {"Log.md": note("vaultkit-write: false", "The Mill")})
    assert "it has vaultkit-write: false" in vault.run("unlinked", "--apply").stdout
    assert "[[" not in vault.read("Log.md")
