"""Numbers, in the frontmatter and the body."""

import unicodedata

import pytest

from tests.sheets.reading import UNKNOWN, Read
from tests.vaults import note
from vaultkit.checks.rule import rulebook

IN_THE_BODY = [
    "Integrity: 3",
    "integrity:3",
    "INTEGRITY : 3",
    "Integrity 3",
    "Integrity = 3",
    "Integrity - 3",
    "Integrity—3",
    "Integrity → 3",
    "Integrity.......3",
    "Integrity：３",
    "Integrity:\u00a03",
    "Integrity:&nbsp;3",
    "Integrity\t3",
    "Integrity: 3.",
    "Integrity: 3/10",
    "Integrity: 3 of 10",
    "Integrity: 3/3",
    "Integrity: 3 dots",
    "Integrity: `3`",
    "Integrity: **3**",
    "Integrity: ==3==",
    "Integrity: ~~2~~ 3",
    "~~Integrity: 2~~\nIntegrity: 3",
    "Integrity: 3 %% was 2 %%",
    "Integrity: 3 <!-- was 2 -->",
    "Integrity: 3[^1]",
    "Integrity: 3 ^stat",
    "Integrity: 3 #favoured",
    "Integrity: 3 ✓",
    "## Her stats\nIntegrity: 3",
    "Integrity: 3 - never breaks her word",
    "Integrity 3 (Against Fear +2)",
    "Integrity: 3 [Oaths +1] (favoured)",
    "Integrity (Oaths +1) 3",
    "Integrity (favoured): 3",
    "Integrity (vs. fear): 5\nIntegrity: 3",
    "**Integrity: 3**",
    "**Integrity:** 3",
    "**Integrity**: 3",
    "**Integrity** 3",
    "__Integrity__: 3",
    "*Integrity*: 3",
    "***Integrity:*** 3",
    "**Integrity** [3]",
    "**Integrity** \\[3\\]",
    "**Integrity [3]**",
    "Integrity (3)",
    "<u>**Integrity**</u><u> [3]</u>",
    "<u>**Integrity [3]**</u> *",
    '<span style="color: #a00">Integrity</span>: 3',
    "[[Integrity]]: 3",
    "[[Rules#Integrity|Integrity]] 3",
    "🛡️ Integrity: 3",
    "■ Integrity ●●●○○",
    "Integrity ●●●○○",
    "Integrity: •••",
    "Integrity ● ● ● ○ ○",
    "Integrity (●●●)",
    "Integrity ●●●○○ ○○○○○",
    "integrity:: 3",
    "**Integrity**:: 3",
    "She is stubborn [integrity:: 3] and tall.",
    "She is stubborn (integrity:: 3).",
    "- Integrity: 3",
    "- [x] Integrity 3",
    "1. Integrity: 3",
    "- Zenith\n\t- Integrity 3",
    "### Integrity: 3",
    "### Integrity\n3",
    "### Integrity\n\n●●●○○",
    "Integrity:\n- 3",
    "Presence:\nIntegrity:\n3",
    "> Integrity: 3",
    "> [!note] Integrity: 3",
    "> [!note]\n> Integrity: 3",
    "> [!note]+ ## Stats\n> > [!tip]- Zenith\n> > Integrity: 3",
    "```ad-note\ntitle: Stats\nIntegrity: 3\n```",
    "````ad-info\n```ad-note\n- **Integrity** [3]\n```\n````",
    "```statblock\nname: Ash\nintegrity: 3\n```",
    "```statblock\nskills:\n  - Integrity: 3\n  - Melee: 1\n```",
    "```\nIntegrity: 3\nPresence: 1\n```",
    "<table><tr><td>Integrity</td><td>3</td></tr></table>",
    "<div>\n<b>Integrity</b>: 3<br>Presence: 1\n</div>",
    "Presence 1, Integrity 3.",
    "Presence 1; Integrity 3; Sail 2",
    "Presence 1 Integrity 3 Sail 2",
    "Presence 1 | Integrity 3",
    "Presence 1 • Integrity 3 • Sail 2",
    "Presence 1 / Integrity 3",
    "Presence ● Integrity ●●● Sail ●●",
    "**Presence** 1 **Integrity** 3",
    "**Presence:** 1 · **Integrity:** 3",
    "presence 1, integrity 3, sail 2",
    "Craft (Air) 2, Integrity 3 (Oaths +1), Martial Arts 4",
    "Integrity 3, Sleight of Hand 2",
    "**Abilities:** Archery 2, Integrity 3, Lore 1",
    "Caste: Zenith | Integrity: 3",
    "Caste: Zenith, Integrity: 3",
    "Caste: Zenith    Integrity: 3",
    "Intimacies:\n- Her crew\nIntegrity: 3",
    "## Principles\n- Mercy (2)\n  - opposes: Duty\nIntegrity: 3",
    "## Principles\n| Name | Rating |\n|-|-|\n| Mercy | 2 |\nIntegrity: 3",
    "# The Charm Seller's Pet\nIntegrity: 3",
    "## Stats and Equipment\nIntegrity: 3",
    "## Familiar\nIntegrity: 1\n## Ash again\nIntegrity: 3",
    "## GM Notes\n### Stats\nIntegrity: 3",
    "**Equipment**\n- Rope\n\nIntegrity: 3",
    "| Trait | Value |\n|-|-|\n| Integrity | 3 |",
    "| Integrity | 3 |\n|-|-|\n| Presence | 1 |",
    "| | |\n|-|-|\n| | |\n| **Integrity:** | [3] |\n| | |",
    "| Integrity | Presence |\n|-|-|\n| 3 | 1 |",
    "| Integrity | Presence |\n|-|-|\n| | |\n| ●●● | ● |",
    "| Integrity |\n|-|\n| 3 |",
    "| Abilities | |\n|-|-|\n| Presence | Integrity |\n| 1 | 3 |",
    "| Ash's traits | |\n|-|-|\n| Trait | Rating |\n| Integrity | 3 |",
    "| Sail | Lore |\n|-|-|\n| 1 | 2 |\n| Presence | Integrity |\n| 1 | 3 |",
    "| Ability | | Ability | |\n|-|-|-|-|\n| Presence | 1 | Integrity | 3 |",
    "| Ability | Favoured | Rating | XP |\n|-|-|-|-|\n| Integrity | x | 3 | 6 |",
    "| Ability | XP | Rating |\n|-|-|-|\n| Integrity | 6 | 3 |",
    "| Ability | | |\n|-|-|-|\n| Integrity | 3 | ●●● |",
    "| | Integrity | Presence |\n|-|-|-|\n| Rating | 3 | 1 |",
    "| Dawn | Zenith |\n|-|-|\n| Melee 2 | Presence 1<br>Integrity 3 |",
    "> [!infobox]\n> ###### Stats\n> | Type | Stat |\n> |-|-|\n> | Integrity | 3 |",
]
IN_THE_FRONTMATTER = [
    "integrity: 3",
    'Integrity: "3"',
    "INTEGRITY: '3'",
    "integrity: ●●●○○",
    "integrity: [3]",
    "integrity:\n  - 3",
    "integrity:\n  3",
    "integrity: 3 # was 2",
    "integrity: 3.0",
    "integrity: 3 (Oaths +1)",
    "abilities:\n  integrity: 3",
    "stats: {abilities: {integrity: 3}}",
    "abilities: Presence 1, Integrity 3",
    "abilities: [Presence 1, Integrity 3]",
    "abilities:\n  - Integrity: 3",
    "abilities:\n  - {name: Integrity, rating: 3}",
]


@pytest.mark.parametrize(
    ("body", "front"),
    [(body, "wits: 2") for body in IN_THE_BODY] + [("", front) for front in IN_THE_FRONTMATTER],
)
def test_a_trait_is_read_and_placed(body, front):
    ash = Read(body, front)
    assert ash["integrity"] == 3
    typed = ash.sheet.reading("integrity").typed
    assert ash.at(typed.span) == typed.text
    assert typed.text in ("3", "３", "3.0") or typed.text.count("●") + typed.text.count("•") == 3
    assert not {"unread-line", "not-a-number", "trait-given-twice"} & {f.rule for f in ash.findings}


@pytest.mark.parametrize(
    ("body", "front"),
    [
        ("Integrity: 3 ●●●", ""),
        ("Integrity ●●●○○ (3)", ""),
        ("Integrity: ●●● 3", ""),
        ("", "integrity: |\n  3"),
        ("", 'integrity: "\\x33"'),
        ("", "integrity: !!int 3"),
    ],
)
def test_a_number_that_cannot_be_changed_in_one_place_has_no_typed_text(body, front):
    ash = Read(body, front)
    typed = ash.sheet.reading("integrity").typed
    assert ash["integrity"] == 3
    assert typed is None or (front and ash.at(typed.span) == "3")


NOT_READ = [
    "She has an Integrity of 3.",
    "Her integrity is only 3, they say.",
    "Her Integrity dropped to 2 last winter.",
    "She has 3 dots in Integrity.",
    "Her Integrity is three.",
    "Ash has Presence 1, Integrity 3",
    "Integrity 3 spirits need 2",
    "Integrity 3 makes her hard to sway.",
    "Integrity 3, if she is sober",
    "In the year of the great flood she met and nearly wed a spirit of\nIntegrity 3\nand lived.",
    '"Integrity: 3," he wrote.',
    "Integrity +2",
    "Integrity: 2 or 3",
    "Integrity: 2-3",
    "Integrity: 2 → 3",
    "Integrity: 2 (3)",
    "Integrity: 3/5",
    "Integrity: 2,5",
    "Integrity: 2.5",
    "Integrity: 2 ●●●",
    "Integrity ●●● (2)",
    "Integrity ●●●○○ ■■□□□",
    "Integrity ●●● ■■",
    "Integrity: three",
    "Integrity: ***",
    "Integrity: ?",
    "Integrity: `= this.grit`",
    "Integrety: 3",
    "**Intergity** [3]",
    "Integ 3",
    "3 Integrity",
    "●●● Sail, Integrity, Lore",
    "Integrity, Sail and Lore 3",
    "Integrity   Presence\n3   1",
    "Presence\nIntegrity\n1\n3",
    "### Integrity\nBase: 3",
    "Requires Presence 2, Integrity 3",
    "Her hound: Presence 1; Integrity 3",
    "**Cost:** 5m; **Mins:** Presence 2; Integrity 3",
    "Prerequisites:\n- Integrity 3",
    "**Familiar**\nIntegrity: 3",
    "**Familiar**\n\n| Integrity | Presence |\n|-|-|\n| 3 | 1 |",
    "- Familiar: Soot\n  - Integrity: 3",
    "> [!note] Her familiar\n> Integrity: 3",
    "## Familiar: Soot\n### Stats\nIntegrity: 3",
    "## Solar Charms\n### Iron Calm\nIntegrity: 3",
    "## Specialties\n- Integrity (Oaths) 1",
    "## GM Notes\nIntegrity: 3",
    "## Her brother\nIntegrity: 3",
    "## Session 4\nIntegrity: 3",
    "| Session | Bought |\n|-|-|\n| 4 | Integrity 3 |",
    "## Contacts\n### Old Wen\nIntegrity: 3",
    "| Charm | Integrity |\n|-|-|\n| Iron Calm | 3 |",
    "| Name | Integrity |\n|-|-|\n| Her guard | 3 |",
    "| Name | Integrity |\n|-|-|\n| Bo | 3 |\n| Cy | 1 |",
    "| Trait | Bo | Cy |\n|-|-|-|\n| Integrity | 3 | 1 |",
    "| Trait | Bonus |\n|-|-|\n| Integrity | 2 |",
    "| Trait | Rating | Specialty |\n|-|-|-|\n| Integrity | | 2 |",
    "| 3 | Integrity | 1 | Presence |\n|-|-|-|-|",
    "| 3 | 1 |\n|-|-|\n| Integrity | Presence |\n| 2 | 4 |\n| Sail | Lore |",
    "| Integrety | 3 |\n|-|-|",
    "```\nIntegrity: 3\n```",
    "```statblock\nintegrity: 3\n bad: [\n```",
]


@pytest.mark.parametrize(
    ("body", "front"),
    [(body, "") for body in NOT_READ]
    + [
        ("", "integrety: 3"),
        ("", "integrity_score: 3"),
        ("", "integrity: [2, 3]"),
        ("", "integrity: {base: 3}"),
        ("", "familiar:\n  integrity: 3"),
        ("", "abilities: Integrity about 3"),
        ("", "abilities:\n  - {name: Integrity, rating: 3, favoured: true}"),
    ],
)
def test_a_number_that_was_not_read_makes_its_trait_unknown_and_is_reported(body, front):
    ash = Read(body, f"willpower: 5\nmanipulation: 2\n{front}")
    assert ash.values("integrity", "dodge_mdv") == (UNKNOWN, UNKNOWN)
    told = [f for f in ash.findings if "Integrity" in f.message]
    assert told
    assert len({f.span.line for f in told}) == len(told)


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Integrity:",
        "Integrity: -",
        "Integrity ○○○○○",
        "~~Integrity: 3~~",
        "%% Integrity: 3 %%",
        "A woman of integrity. 3 towns owe her.",
        "Her integrity cost her 300 marks.",
        "She kept her integrity, and 3 ships.",
        "| Integrity | |\n|-|-|\n| Presence | 3 |",
        "```dataview\nLIST WHERE integrity = 3\n```",
        "Intensity: 3",
        "Her ship takes -1 integrity in a storm.",
        "| Sail | Integrity |\n|-|-|\n| | |",
    ],
)
def test_an_ability_that_is_not_given_is_nought(body):
    assert Read(body)["integrity"] == 0


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Willpower: 4/7", (7, 4)),
        ("Willpower 4 / 7", (7, 4)),
        ("**Willpower** [4/7]", (7, 4)),
        ("Willpower: 7\nCurrent Willpower → 4/7", (7, 4)),
        ("Willpower (permanent): 7\nWillpower (current): 4", (7, 4)),
        ("Willpower ●●●●●●●○○○ □□□□□□□□□□", (7, 7)),
        ("## Willpower\n- Permanent: 7\n- Current: 4", (7, 4)),
        ("Willpower:\nCurrent: 4\nPermanent: 7", (7, 4)),
        ("| | Current | Max |\n|-|-|-|\n| Willpower | 4 | 7 |", (7, 4)),
        ("| Willpower | 4/7 |\n|-|-|", (7, 4)),
    ],
)
def test_current_and_permanent(body, expected):
    ash = Read(body)
    assert ash.values("willpower", "willpower_points") == expected
    assert not ash.lines("trait-given-twice") + ash.lines("unread-line")


def test_jottings_are_read_when_the_note_has_nothing_else():
    assert Read("## Notes\nWillpower: 6\nIntegrity: 3", front="")["dodge_mdv"] == 5


def test_a_secret_rating_is_read_among_the_gms_notes():
    ash = Read("## GM Notes\nLoyalty: 3", "connection: 4", "contacts", "contact")
    assert ash["loyalty"] == 3


HEROES = rulebook(
    "character:\n  fields:\n"
    "    melee: {}\n    coordination: {aliases: [coord]}\n    brawn: {}\n"
    "    fortitude: {aliases: [fort]}\n    intellect: {aliases: [int]}\n"
    "    awareness: {aliases: [aware]}\n    willpower: {aliases: [will]}\n"
    "    repute: {aliases: [rep], optional: true}\n"
    "    lifestyle: {aliases: [life], optional: true}\n"
    "  values:\n"
    "    damage: {aliases: [dmg], formula: melee + coordination + brawn + fortitude}\n"
    "    fortune: {aliases: [for], formula: intellect + awareness + willpower}"
)
COLUMNS = """\
Melee~30+~Dmg 100+~Type: Robot
Coord~10+~For 36+~Origin: Built
Brawn~40+~Rep Varies - 10 ave.~Weakness: Deep Water (See below)
Fort~20+~Life Varies - 10 ave.~Effect: Damage/Power Loss
Int~6+
Aware~20+
Will~10+
"""


@pytest.mark.parametrize("gap", [" ", "    ", "\t", " \u00a0\u00a0 ", "\u00a0"])
@pytest.mark.parametrize("frame", ["plain", "indented", "fenced"])
def test_traits_in_columns(gap, frame):
    block = COLUMNS.replace("~", gap)
    framed = {
        "plain": block,
        "indented": "    " + block.replace("\n", "\n    "),
        "fenced": f"```\n{block}```",
    }
    ash = Read(f"{framed[frame]}\n\nFor 3 years it slept.", "", "ours", others=HEROES)
    assert ash.values("melee", "coordination", "brawn", "fortitude") == (30, 10, 40, 20)
    assert ash.values("damage", "fortune") == (100, 36)
    assert [ash.sheet.reading(key).value for key in ("damage", "fortune")] == [100, 36]
    assert not ash.findings


@pytest.mark.parametrize("alias", ["Volonté", "Сила воли", "意志力", "इच्छाशक्ति", "Force d'âme"])
@pytest.mark.parametrize("form", ["{}: 6", "**{}** ●●●●●●", "| {} | 6 |\n|-|-|", "## {}\n6"])
def test_aliases_from_a_rulebook_page(alias, form):
    block = f'```vaultkit\ncharacter:\n  fields:\n    willpower: {{aliases: ["{alias}"]}}\n```'
    page = {"House.md": note("type: rules\nsystem: social-hack", block)}
    assert Read(form.format(unicodedata.normalize("NFD", alias)), others=page)["willpower"] == 6


STATS = {
    "Stock.md": "## Guard\nWillpower: 4\nIntegrity: 1\n\n## Captain\nWillpower: 6\nIntegrity: 3\n",
    "Blocks.md": "Willpower: 2\n\nWillpower: 6\nIntegrity: 3 ^b\n\n"
    "| Willpower | 6 |\n|-|-|\n| Integrity | 3 |\n\n^t\n",
    "Plain.md": note("willpower: 6", "Integrity: 3"),
    "Bo.md": note("type: npc\nwillpower: 6", "## Stats\nIntegrity: 3"),
    "Vague.md": "\n" * 30 + "About Integrity 3, give or take.",
}


@pytest.mark.parametrize("embed", ["Stock#Captain", "Blocks#^b", "Blocks#^t", "Plain"])
def test_stats_embedded_from_another_note(embed):
    assert Read(f"![[{embed}]]", others=STATS).values("willpower", "integrity") == (6, 3)


def test_a_notes_own_trait_wins_over_an_embedded_one_without_complaint():
    ash = Read("Willpower: 8\n\n![[Stock#Captain]]", others=STATS)
    assert ash.values("willpower", "integrity") == (8, 3)
    assert not ash.lines("trait-given-twice")


@pytest.mark.parametrize(
    "body",
    ["![[Bo]]", "![[Bo#Stats]]", "## Charms\n![[Plain]]", "## Contacts\n- ![[Plain]]", "[[Plain]]"],
)
def test_someone_elses_embedded_stats_are_not_borrowed(body):
    assert Read(body, others=STATS).values("willpower", "integrity") == (UNKNOWN, 0)


@pytest.mark.parametrize(
    ("body", "secret"),
    [
        ("Integrity: 3", False),
        ("![[Open]]", False),
        ("![[Mixed#Known]]", False),
        ("## Secrets\nIntegrity: 3", True),
        ("**Secret:** she is a spy\n\nIntegrity: 3", True),
        ("> [!secret]\n> Integrity: 3", True),
        ("> [!secret]\n> ![[Open]]", True),
        ("## Secrets\n![[Open]]", True),
        ("![[Mixed#Real]]", True),
        ("![[Secrets/Shut]]", True),
    ],
)
def test_a_trait_from_a_secret_place_is_marked(body, secret):
    others = {
        "Open.md": "Integrity: 3",
        "Secrets/Shut.md": "Integrity: 3",
        "Mixed.md": "## Known\nIntegrity: 3\n## Secrets\n### Real\nIntegrity: 3",
    }
    assert Read(body, others=others).sheet.reading("integrity").entry.source.secret == secret


def test_a_doubt_in_an_embedded_note_is_placed_at_the_embed():
    ash = Read("Willpower: 4\n![[Vague]]", "manipulation: 2", others=STATS)
    assert ash.lines("missing-trait") == ["![[Vague]]"]


def test_generated_text_is_never_an_input(make_vault):
    vault = make_vault(
        {"Crew.md": note("type: group\nsystem: exalted-2e\nmembers: 40\nloyalty: 2")}
    )
    vault.run("compile")
    assert "magnitude: 2" in vault.read("Crew.md")
    vault.edit("Crew.md", "members: 40\n", "")
    assert vault.values("Crew")["magnitude"] is None


@pytest.mark.parametrize(
    "body",
    [
        "Willpower: 3 (max 5)",
        "Willpower 5 (current 3)",
        "**Willpower:** 5 (3 left)",
        "Willpower ●●●●● [Temp: 3]",
        "Willpower 5 (2 spent)",
        "Willpower 5, Current 3",
        "Willpower: 3 | Max: 5",
        "| Trait | Permanent | Temporary |\n|-|-|-|\n| Willpower | 5 | 3 |",
    ],
)
def test_a_pool_and_what_is_left_of_it(body):
    assert Read(body).values("willpower", "willpower_points") == (5, 3)


def test_a_remark_on_a_trait_that_is_no_pool_changes_nothing():
    assert Read("Essence 3 (max 5)")["essence"] == 3


@pytest.mark.parametrize(
    "line", ["Damage: 55/80", "Dmg 55 of 80", "Current Damage: 55", "Damage points: 55/80"]
)
def test_what_is_left_of_a_computed_pool(line):
    ash = Read(f"Melee 20, Coordination 20, Brawn 20, Fortitude 20\n{line}", "", "4c")
    assert ash.values("damage", "damage_points") == (80, 55)


@pytest.mark.parametrize("header", ["| Ability | 1 | 2 | 3 | 4 | 5 |", "| | | | | | |"])
def test_a_dot_to_each_cell(header):
    rows = "| Integrity | ● | ● | ● | ○ | ○ |\n| Presence | ● | ● | | | |"
    ash = Read(f"{header}\n|-|-|-|-|-|-|\n{rows}")
    assert ash.values("integrity", "presence") == (3, 2)


def test_single_dots_under_their_own_headings_are_not_added_up():
    ash = Read("| | Integrity | Presence |\n|-|-|-|\n| Rating | ● | ● |")
    assert ash.values("integrity", "presence") == (1, 1)
