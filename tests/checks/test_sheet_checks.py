"""The findings on a sheet's traits and on the choice of its system."""

import pytest

from tests.sheets.reading import UNKNOWN, Read
from tests.vaults import note, values_of
from vaultkit.compiler.in_memory import findings_of, run_on

WHOLE = "willpower: 6\nintegrity: 3\nmanipulation: 2\npresence: 2"


def told(ash):
    """Each finding's rule, and the characters that it points at."""
    return [(f.rule, ash.at(f.span)) for f in ash.findings if f.rule != "unwritten-note"]


def rules(texts):
    return [f.rule for f in findings_of(texts) if f.rule != "unwritten-note"]


@pytest.mark.parametrize(
    ("body", "rule", "place", "message"),
    [
        (
            "> **Essence** [11]",
            "out-of-range",
            "Essence",
            "Essence is 11, but must be from 1 to 10",
        ),
        ("Wits: 0", "out-of-range", "Wits", "Wits is 0, but must be from 1 to 10"),
        ("Current Willpower: 7", "out-of-range", "Current Willpower", "from 0 to 6"),
        ("## Principles\n- Mercy (6)", "out-of-range", "Mercy", 'Rating of "Mercy" is 6'),
        ("Wits: quick", "not-a-number", "Wits", 'Wits "quick" is not a number'),
        ("Wits: 2.5", "not-a-number", "Wits", "is not a whole number"),
        ("Wits: 2/5", "not-a-number", "Wits", "is two numbers"),
        ("- Willpower: 7", "trait-given-twice", "Willpower", "is 7 here, but 6 on line 4"),
        ("Wits 2\nWits 3", "trait-given-twice", "Wits", "is 3 here, but 2 on line 9"),
        ("Wits (day): 2\nWits (night): 3", "trait-given-twice", "Wits", "is 3 here"),
        (
            "Dodge MDV: 4",
            "stated-value-differs",
            "Dodge MDV",
            "given as 4, but the rules make it 5",
        ),
        ("Esence: 3", "unread-line", "Esence", 'did you mean "Essence"?'),
        ("Wits 3 on a good day", "unread-line", "Wits", "no value for Wits"),
        ("Willpower: 6 or 7", "unread-line", "Willpower", 'Willpower "6 or 7" is not a number'),
        ("| | Bo | Cy |\n|-|-|-|\n| Integrity | 1 | 2 |", "unread-line", "Integrity", "Integrity"),
        ("## Principals\n- Mercy (3)", "unread-line", "Principals", "not read as Principles"),
        ("## Goals & Principles\n- Mercy (3)", "unread-line", "Goals & Principles", "Principles"),
        ("## Principles\n- Duty (2)\n\nAlso\n- Mercy (3)", "unread-line", "Also", "Principles"),
    ],
)
def test_one_mistake_is_one_finding_at_its_place(body, rule, place, message):
    ash = Read(body, WHOLE)
    assert told(ash) == [(rule, place)]
    assert message in ash.findings[0].message


@pytest.mark.parametrize(
    "body",
    [
        "Willpower: 6\nIntegrity ●●●\nDodge MDV: 5",
        "She once faced a spirit of Willpower 9 and lived.",
        "Spend 1 Willpower to resist.\nWillpower 2 is the price.",
        "Appearance: tall, and about 40",
        "## Appearance\n6 feet of bad news",
        "**Wits:** as sharp as her tongue",
        "Her performance at 8 bells was the talk of the town.",
        "## Charms\n### Iron Calm\nMins: Integrity 4, Essence 2\nWillpower: 1",
        "## Familiar\n| Willpower | Integrity |\n|-|-|\n| 2 | 1 |",
        "## GM Notes\nWillpower: 9\nIntegrity: 5 when possessed",
        "## Contracts\n- Salt (3)\n## Guiding principles of the guild\n- Never lend",
        "Royalty: 3\nConnections: 2\nWillpwer: 6",
    ],
)
def test_ordinary_writing_gets_no_finding(body):
    ash = Read(body, WHOLE)
    assert told(ash) == []
    assert ash["dodge_mdv"] == 5


def test_a_missing_trait_says_what_it_holds_up():
    ash = Read(front="integrity: 3\nmanipulation: 2")
    [finding] = ash.findings
    assert finding.rule == "missing-trait"
    assert "Willpower not found, so Dodge MDV" in finding.message
    assert ash.values("dodge_mdv", "parry_mdv") == (UNKNOWN, 1)


@pytest.mark.parametrize(
    ("body", "front", "rule"),
    [
        ("Willpwer: 6", "integrity: 3", "unread-line"),
        ("", "willpower: 6\nintegrety: 3", "unread-line"),
        ("Integrity 3 or so", "willpower: 6", "missing-trait"),
        ("Integrity: 3 or so", "willpower: 6", "not-a-number"),
    ],
)
def test_a_line_that_was_not_understood_is_reported_once(body, front, rule):
    ash = Read(body, f"manipulation: 2\n{front}")
    assert [f.rule for f in ash.findings] == [rule]
    assert ash["dodge_mdv"] == UNKNOWN


def test_the_frontmatter_wins():
    ash = Read("Willpower: 2\n## Principles\n- Duty (2)", f"{WHOLE}\nprinciples: [Mercy (3)]")
    assert ash["willpower"] == 6
    assert ash.names("principles") == ["Mercy"]
    assert ash.lines("trait-given-twice") == ["Willpower: 2", "## Principles"]


WEN = {"Old Wen.md": note("type: contact\nsystem: contacts\nconnection: 4\nloyalty: 2")}


def test_a_contact_that_names_no_note():
    ash = Read("## Contacts\n- [[Old Wen]]\n- Old Wenn", "", "contacts", others=WEN)
    assert told(ash) == [("dangling-reference", "Old Wenn")]
    assert '"Old Wen"' in ash.findings[0].message + ash.findings[0].advice


@pytest.mark.parametrize(("kind", "expected"), [("pc", ["secret-on-player-note"]), ("npc", [])])
def test_loyalty_is_secret_from_players(kind, expected):
    ash = Read("", 'contacts: ["[[Old Wen]] (3)"]', "contacts", kind, WEN)
    assert [f.rule for f in ash.findings] == expected


@pytest.mark.parametrize(
    "text",
    [
        note("type: npc\nstrength: 8\ncharisma: 16", "Performance +5\n\n## Skills\n- Stealth 7"),
        note("type: npc", "A woman of integrity, with a Willpower of 6 by all accounts."),
        note("type: npc", "## Relationships\n- [[Bo]], her brother\n\n## Contacts\n- A fence"),
        note("type: npc", "## Principles\n- Never lie\n- Never kneel"),
        note("type: group\nmembers: 13"),
        note("willpower: 60\nprinciples: [Mercy (9)]"),
    ],
)
def test_a_note_without_a_systems_marks_gets_nothing(text):
    assert values_of({"Ash.md": text}, "Ash.md") is None
    assert rules({"Ash.md": text}) == []


def test_a_character_in_prose_has_no_sheet_even_where_a_system_is_set():
    body = "Appearance: tall\nMotivation: revenge\nHer Integrity is 3 or so.\nPerformace: 4"
    texts = {"vaultkit.toml": 'system = "exalted-2e"', "Ash.md": note("type: npc", body)}
    assert values_of(texts, "Ash.md") is None
    assert rules(texts) == []


BOTH = {"vaultkit.toml": 'system = ["social-hack", "exalted-2e"]'}
EITHER = f"type: npc\n{WHOLE}\nessence: 4\ncharisma: 2\ncompassion: 2"


@pytest.mark.parametrize("settings", [BOTH, {}])
@pytest.mark.parametrize(
    ("mark", "dodge"),
    [
        ("principles: [Mercy (3)]", 5),
        ("intimacies: [Her crew]", 6),
        ("system: Exalted 2e", 6),
        ("system: social-hack\nintimacies: [Her crew]", 5),
    ],
)
def test_marks_or_the_notes_system_choose(settings, mark, dodge):
    texts = {**settings, "Ash.md": note(f"{EITHER}\n{mark}")}
    assert values_of(texts, "Ash.md")["dodge_mdv"] == dodge
    assert rules(texts) == []


@pytest.mark.parametrize("marks", ["", "principles: [Mercy (3)]\nintimacies: [Her crew]"])
def test_no_number_is_guessed_between_two_systems(marks):
    texts = {**BOTH, "Ash.md": note(f"{EITHER}\n{marks}")}
    assert rules(texts) == ["ambiguous-system"]
    assert values_of(texts, "Ash.md") is None


@pytest.mark.parametrize(("system", "expected"), [("socal-hack", ["unknown-system"]), ("5e", [])])
def test_a_system_that_no_rulebook_has(system, expected):
    assert rules({**BOTH, "Ash.md": note(f"type: npc\nsystem: {system}\nwits: 16")}) == expected


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("", ["extra-principles"]), ("type: villager", ["extra-principles"]), ("type: npc", [])],
)
def test_a_folder_gives_the_kind_where_the_note_does_not(kind, expected):
    texts = {
        "vaultkit.toml": '[kinds]\n"Town" = "extra"',
        "Town/Docks/Ash.md": note(f"{kind}\n{WHOLE}\nprinciples: [Ale (1), Pay (2), Kin (3)]"),
    }
    assert rules(texts) == expected


@pytest.mark.parametrize(
    "allow", ["vaultkit-allow: [out-of-range]", "Vaultkit_Allow: out-of-range"]
)
def test_an_allowed_rule_is_the_only_one_silenced(allow):
    assert told(Read("Essence: 11\nWits: quick", f"{WHOLE}\n{allow}")) == [("not-a-number", "Wits")]


AS_TYPED = """\
---
Created: 2023-09-30T19:00:00
---
**Motivation**: Relight the beacons

> [!info]- ## Attributes
> **Charisma** [2]
>
> **Manipulation [5]**
>
> > [!info]+ ### Favoured
> > <u>**Integrity**</u><u> [4]</u>
> >
> > <u>**Performance [2]**</u> *

> [!info]+ ## Essence
> Essence: 3
> > Peripheral pool ([Essence x 7] + Willpower)

> [!info]+ ## Willpower and Virtues
> > **Willpower: 6**
> > Compassion ●●○○○
> Current Willpower → 2/6

Parry MDV: 3

### Intimacies:
- The beacon keepers
- ~~His old regiment~~
- [[Marn]]

He bargained with a god of Essence 7, and lost.
"""


@pytest.mark.parametrize("saved", [AS_TYPED, "\ufeff" + AS_TYPED.replace("\n", "\r\n").rstrip()])
def test_a_sheet_as_players_type_one(saved):
    texts = {
        "vaultkit.toml": 'system = "exalted-2e"\n[kinds]\n"Cast" = "character"',
        "Cast/Oren.md": saved,
        "Marn.md": "",
    }
    values = values_of(texts, "Cast/Oren.md")
    expected = {"willpower": 6, "willpower_points": 2, "integrity": 4, "essence": 3}
    expected |= {"dodge_mdv": 6, "parry_mdv": 4, "intimacy_cap": 8}
    assert {name: values[name] for name in expected} == expected
    assert len(values["intimacies"]) == 2
    assert [(f.rule, f.span.line) for f in findings_of(texts)] == [("stated-value-differs", 25)]


def test_a_note_far_too_long_for_a_sheet_says_so_and_gets_no_number():
    text = "---\ntype: npc\nsystem: social-hack\nwillpower: 3\n---\n" + "A line.\n" * 20_000
    run = run_on({"Ash.md": text})
    assert [finding.rule for finding in run.results.findings()] == ["too-large"]
    assert run.results.edits() == {}


@pytest.mark.parametrize(
    "body",
    [
        "word " * 5_000 + ", Integrity: 3",
        "| Name | Rating |\n|-|-|\n" + "| x | 1 |\n" * 2_000 + "| Integrity | 3 |",
    ],
    ids=["line", "table"],
)
def test_a_trait_past_a_limit_is_unknown_and_not_0(body):
    head = "type: npc\nsystem: social-hack\nwillpower: 3\nmanipulation: 2"
    findings = run_on({"Ash.md": note(head, body)}).results.findings()
    [finding] = [finding for finding in findings if finding.severity != "info"]
    assert (finding.rule, finding.message[:18]) == ("missing-trait", "Integrity is named")
