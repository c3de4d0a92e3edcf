"""Contacts, relationships, groups and stat blocks, as each game's players write them."""

import pytest

from tests.redact.redacting import redacted
from tests.sheets.reading import UNKNOWN, Read
from tests.vaults import note

OTHERS = {
    "Wen.md": note("type: contact\nconnection: 4\nloyalty: 2"),
    "Nib.md": note("type: contact\nconnection: 1\nloyalty: 1"),
    "Aoi.md": note("type: npc\nsystem: kannagara\npoints: 1"),
    "Ren.md": note("type: npc\nsystem: kannagara\npoints: 1"),
    "Captain.md": note("type: npc\nsystem: exalted-2e\nwillpower: 7"),
    "Mate.md": note("type: npc\nsystem: exalted-2e\nwillpower: 4"),
}
WEN_AT_THREE = [
    "- [[Wen]] Loyalty 3",
    "- [[Wen]], fence, Loyalty 3 (owes her)",
    "- [[Wen]] - Loyalty 3 - a fence",
    "- [[Wen]] | Loyalty 3 | fence",
    "- [[Wen]] - fence - 3",
    "- [[Wen]] (fence): 3",
    "- [[Wen]] (fence) 3",
    "- [[Wen]]\n\t- Connection 4, Loyalty 3",
    "### Wen\nConnection: 4\nLoyalty: 3",
    "### Wen\n- Connection: 4\n- Loyalty: 3",
    "**Wen**\nConnection: 4\nLoyalty: 3",
    "**[[Wen]]** (fence)\nConnection 4, Loyalty 3",
    "[[Wen]]\nConnection: 4\nLoyalty: 3",
    "[[Wen]] - a fence.\nLoyalty: 3",
    "| Role | Who | Loyalty |\n|-|-|-|\n| Fence | [[Wen]] | 3 |",
]


def contacts(body, kind="npc", front="presence: 2"):
    return Read(body, front, "contacts", kind, OTHERS)


def loyalties(ash):
    return [(item.member("note").name, item.member("loyalty")) for item in ash["contacts"]]


@pytest.mark.parametrize("typed", WEN_AT_THREE)
def test_a_loyalty_beside_a_contact_is_that_contacts(typed):
    ash = contacts(f"## Contacts\n{typed}")
    assert loyalties(ash) == [("Wen", 3)]
    assert (ash.values("connection", "loyalty"), ash.findings) == ((None, None), [])


@pytest.mark.parametrize("kind", ["npc", "pc"])
@pytest.mark.parametrize("typed", WEN_AT_THREE)
def test_players_see_no_loyalty_however_it_is_typed(typed, kind):
    ash = note(f"type: {kind}\npresence: 2", f"Tall.\n\n## Contacts\n{typed}")
    vault = redacted({"Ash.md": ash, **OTHERS})
    text = vault.notes["Ash.md"].text
    assert "Tall." in text
    assert not {"3", "4"} & set(text + vault.sheet_texts.get("Ash.md", ""))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("- [[Wen]], [[Nib]]", [None, None]),
        ("- [[Wen]] 3, [[Nib]] 5", [3, 5]),
        ("- [[Wen]]: 3; [[Nib]]: 5", [3, 5]),
        ("[[Wen]] - a fence at the docks.\n[[Nib]]: an urchin.", [None, None]),
        ("- [[Wen]], age: 9\n- [[Nib]], met in session 3", [None, None]),
    ],
)
def test_no_contact_is_lost(typed, expected):
    ash = contacts(f"## Contacts\n{typed}")
    assert loyalties(ash) == list(zip(["Wen", "Nib"], expected, strict=True))


@pytest.mark.parametrize("typed", ["Loyalty to [[Aoi]]: 3", "Loyal to [[Aoi]] (3)"])
def test_a_loyalty_that_is_not_read_is_reported(typed):
    ash = contacts(typed, "contact", "connection: 4")
    assert ash.lines("missing-trait") + ash.lines("unread-line") == [typed]


def kannagara(body):
    return Read(body, "points: 2", "kannagara", others=OTHERS)


def test_a_link_in_a_remark_is_not_rated():
    ash = kannagara("## Relationships\n- [[Aoi]], sister of [[Ren]] (3)\n- [[Ren]] (1)")
    [item] = ash["relationships"].about("Ren.md")
    assert (item.member("rating"), ash.findings) == (1, [])


@pytest.mark.parametrize(
    ("typed", "felt"),
    [
        ("- [[Aoi]] (3): hate", "hate"),
        ("- [[Aoi]] (3, Hate and love)", "hate, love"),
        ("- [[Aoi]] (sister): 3\n\t- contempt", "contempt"),
        ("- [[Aoi]] (3) - she could never hate him", None),
        ("| With | Relationship | Attitude |\n|-|-|-|\n| [[Aoi]] | 3 | envy |", "envy"),
    ],
)
def test_an_attitude_beside_a_relationship(typed, felt):
    [item] = kannagara(f"## Relationships\n{typed}")["relationships"]
    assert (item.member("rating"), item.member("felt")) == (3, felt)


def test_attitudes_may_be_nested():
    ash = kannagara("## Attitudes\n- [[Aoi]]\n\t- hate\n\t- contempt")
    assert ash.items("attitudes", "felt") == [("Aoi", "hate, contempt")]


def group(body, front='leader: "[[Captain]]"'):
    return Read(body, front, "exalted-2e", "group", OTHERS)


@pytest.mark.parametrize(
    "typed", ["formerly [[Mate]], now [[Captain]]", "[[Mate]]'s widow", "none since [[Mate]] died"]
)
def test_a_link_that_is_not_the_leader_lends_no_traits(typed):
    ash = group(f"Leader: {typed}", "members: 40")
    assert (ash["full_loyalty"], ash.lines("missing-trait")) == (UNKNOWN, [f"Leader: {typed}"])


def test_a_count_of_members_is_read_beside_links():
    ash = group("## Members (40)\n- [[Mate]]")
    assert (ash["magnitude"], ash.names("roster")) == (2, ["Mate"])
    assert group("Members: 40 (led by [[Captain]])")["magnitude"] == 2
    assert group("", 'members:\n  - "40"')["magnitude"] == 2


@pytest.mark.parametrize("typed", ["Loyalty: 7\nCurrent Loyalty: 3", "Loyalty 3, Max 7"])
def test_a_group_spends_the_loyalty_that_is_left(typed):
    ash = group(typed)
    assert (ash["loyalty"], ash.lines("trait-given-twice")) == (3, [])


def unisystem(body):
    return Read(body, "intelligence: 3", "unisystem")


def test_a_unisystem_stat_block():
    ash = unisystem("Per 2, Wil 4\nSkills: Gun Fu 2, Mr. Fix-It 3, Influence 4")
    assert ash.values("sway_bonus", "resistance") == (7, 8)


@pytest.mark.parametrize("typed", ["7/10", "10 (7 left)", "10 (3 spent)"])
def test_drama_points_are_those_that_are_left(typed):
    assert unisystem(f"Drama Points: {typed}")["drama_points"] == 7


@pytest.mark.parametrize(
    "typed",
    [
        "Drawbacks: Clown, Honorable (2)",
        "## Drawbacks\n- Clown\n- Honorable, 2 points",
        "## Drawbacks\n- Clown\n- Honorable 2: never lies",
        "## Drawbacks\n| Drawback | Points |\n|-|-|\n| Clown | |\n| Honorable | 2 |",
    ],
)
def test_drawbacks_with_and_without_levels(typed):
    assert unisystem(typed).items("drawbacks", "level") == [("Clown", 1), ("Honorable", 2)]


def test_an_intimacy_without_a_number_counts_beside_one_with():
    ash = Read("Intimacies: Her crew, Her ship, The guild (1)", system="exalted-2e")
    assert ash["intimacy_count"] == 3


def test_a_rank_beside_a_value_is_not_the_value():
    rows = "".join(f"| {n} | 5 | 20 |\n" for n in ("Melee", "Coordination", "Brawn", "Fortitude"))
    ash = Read(f"| Trait | Rank | Value |\n|-|-|-|\n{rows}\n## Attacks\nDamage: 30", "", "4c")
    assert (ash["damage"], ash.lines("stated-value-differs")) == (80, [])


@pytest.mark.parametrize(
    "typed",
    [
        "- Flight 30: She soars",
        "- **Flight** 30 - she soars",
        "### Flight\nRank: 30\nDamage: 20",
        "| Power | Rank Value |\n|-|-|\n| Flight | 30 |",
    ],
)
def test_a_power_with_its_rank(typed):
    assert Read(f"## Powers\n{typed}", "melee: 20", "4c").items("powers", "rank") == [
        ("Flight", 30)
    ]


@pytest.mark.parametrize("title", ["Rex (familiar)", "Rex - her bodyguard", "Sidekick"])
def test_a_companions_traits_are_not_the_characters(title):
    body = f"## {title}\nWillpower: 3\nIntegrity: 1\n## Stats\nWillpower: 6\nIntegrity: 3"
    ash = Read(body, "")
    assert (ash["dodge_mdv"], ash.lines("trait-given-twice")) == (5, [])


def test_a_character_may_be_somebodys_bodyguard():
    assert Read("## Ash (bodyguard)\nWillpower: 6\nIntegrity: 3", "")["dodge_mdv"] == 5


@pytest.mark.parametrize(
    "typed",
    [
        "Per 2, Wil 4",
        "Wil: 4",
        "Skills: Mr. Fix-It 3, Influence 4",
        "Current Drama Points: 4",
        "Drawbacks: Clown, Honorable (4)",
        "## Powers\n### Flight\nRank: 40",
        "| Trait | Rank | Value |\n|-|-|-|\n| Melee | Good | 40 |",
        "## Sidekick\nWillpower: 4",
        "## Attacks\nDamage: 40",
    ],
)
def test_players_see_none_of_an_npcs_stat_block(typed):
    text = redacted({"Ash.md": note("type: npc", f"Tall.\n\n{typed}")}).notes["Ash.md"].text
    assert ("Tall." in text, "4" in text) == (True, False)
