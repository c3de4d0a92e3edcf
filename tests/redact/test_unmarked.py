"""Sheets on notes that nothing calls a character."""

import pytest

from tests.redact.redacting import GAME, RULES, redacted
from tests.vaults import note

HEADS = ["type: villain", "type: faction", "mood: grim"]
SHEETS = [
    "Grit: 77\nNerve: 77",
    "- **Grit** ●●●\n- **Nerve** ●●",
    "| Grit | Nerve |\n|-|-|\n| 77 | 77 |",
    "> [!infobox]\n> [grit:: 77] [nerve:: 77]",
    "- [[Grit]] 77\n- [[Nerve]] 77",
    "## Principles\n- ZZ (3)",
    "## Intimacies\n- ZZ",
    "Drama Points: 77",
    "Connection: 7\nLoyalty: 2",
    "> [!note] Principles\n> - ZZ (3)",
    "Grit 77, Nerve 77",
    "```statblock\ngrit: 77\nnerve: 77\n```",
]


def text_of(head, body, **others):
    return redacted(GAME | {"A.md": note(head, body)} | others).notes["A.md"].text


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("sheet", SHEETS)
def test_its_stats_leave_no_trace(head, sheet):
    assert text_of(head, f"Tall.\n\n{sheet}") == "Tall.\n"


@pytest.mark.parametrize(
    "prose",
    [
        "It takes Grit 3 to climb, and more than 2 Nerve to jump.\n",
        "Grit: 3\n",
        "## Principles\n- Be kind\n- Share the spotlight\n",
        "## Requirements\nGrit: 3\nNerve: 2\n",
        "Size: 3\nInfluence: 2\n",
    ],
)
def test_prose_that_names_traits_stays(prose):
    assert text_of("type: place", prose) == prose


def test_a_rulebook_page_keeps_its_examples():
    example = "Grit: 3\nNerve: 2\n"
    assert text_of("type: rules\nsystem: ours", example) == example


def test_a_statblock_is_the_sheet_of_a_note_with_a_type():
    assert text_of("type: monster", "Big.\n\n```statblock\nhp: 77\n```") == "Big.\n"


def test_reveal_shows_them():
    assert text_of("type: villain\nreveal: all", "Grit: 3\nNerve: 2\nDoom: 77") == (
        "Grit: 3\nNerve: 2\n"
    )


def test_hidden_content_does_not_make_a_sheet():
    assert text_of("grit: 1\nnerve: 1", "Grit: 3\n\n## GM\nNerve: 2") == "Grit: 3\n"


def test_listed_properties_count_and_are_withheld():
    listed = {"vaultkit.toml": '[site]\nproperties = "grit, nerve, lair"'}
    vault = redacted(GAME | listed | {"A.md": note("grit: 77\nnerve: 77\nlair: cave")})
    assert vault.notes["A.md"].facts.properties == {"lair": "cave"}


def test_a_monster_keeps_its_stats_back_though_a_player_embeds_it():
    ash = {"Ash.md": note("type: pc", "![[A]]")}
    assert text_of("type: monster", "Big.\n\nGrit: 77\nNerve: 77", **ash) == "Big.\n"


def test_the_gms_copy_marks_them():
    vault = redacted(GAME | {"A.md": "Tall.\n\nGrit: 77\nNerve: 77"}, for_gm=True)
    assert [span.line for span in vault.notes["A.md"].secrets][:1] == [3]


def test_it_is_withheld_while_its_rulebook_is_broken():
    broken = {"Rules.md": RULES.replace("  values:", "  values: [")}
    assert "A.md" not in redacted(GAME | broken | {"A.md": "Grit: 77\nNerve: 77"}).notes


def test_an_edit_is_judged_again():
    memo = {}
    redacted(GAME | {"A.md": "Tall.\n\nGrit: 3"}, memo=memo)
    vault = redacted(GAME | {"A.md": "Tall.\n\nGrit: 3\nNerve: 2"}, memo=memo)
    assert vault.notes["A.md"].text == "Tall.\n"


def test_labels_may_be_in_any_alphabet():
    rules = {"Rules.md": RULES.replace("grit", "сила").replace("nerve", "воля")}
    assert text_of("type: villain", "Tall.\n\nСила: 77\nВоля: 77", **rules) == "Tall.\n"
