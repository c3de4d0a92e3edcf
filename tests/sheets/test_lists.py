"""Lists, and the names, ratings and details of their items."""

import pytest

from tests.sheets.reading import UNKNOWN, Read
from tests.vaults import note

TWO = "- Mercy (3)\n- Duty (2)"
IN_THE_BODY = [
    f"## Principles\n{TWO}",
    f"### 🔥 **Principles** (2/9):\n\n{TWO}",
    f"## 3. Principles\n{TWO}",
    f"## Her Principles\n{TWO}",
    f"Principles\n---\n{TWO}",
    f"## Principles\n---\n{TWO}",
    f"Principles:\n{TWO}",
    "Principles: Mercy 3 and Duty 2",
    "**Principles:** Mercy (3),\nDuty (2)\nIntegrity (3)\nAge: 40",
    "## Principles\n| Mercy | Duty |\n|-|-|\n| 3 | 2 |",
    "## Principles\n<ul><li>Mercy (3)</li><li>Duty (2)</li></ul>",
    "## Principles\n- Mercy, 3\n- Duty, 2",
    "## Principles\n### Mercy (3)\n### ~~Wine (1)~~\nRating: 1\n### Duty (2)",
    "## Principles\nMercy (3)\n\n~~Wine (1)~~\nShe drank.\n\nDuty (2)",
    "Principle 1: Mercy (3)\n**Principle #2:** Duty (2)",
    "## Principles\n- Mercy (3), Duty (2)",
    "## Principles\n| Mercy (3) | Duty (2) |\n|-|-|",
    "## Principles\n> Mercy (3)\n\n> Duty (2)",
    "## Principles\n> [!note] Mercy (3)\n> She spares all.\n\n> [!note] Duty (2)",
    "## Principles\n```\nMercy 3\nDuty 2\n```",
    "## Principles\n1. Mercy (3)\nShe spares all.\n2. Duty (2)",
    "## Principles\n**Mercy** (3)\nShe spares all.\n- Even rats\n\n**Duty** (2)\nAlways.\n\nXP: 4",
    "## Principles\nMajor\n- Mercy (3)\n\nMinor\n- Duty (2)",
    f"**Principles**\n\n{TWO}",
    f"**Principles:**\n{TWO}\n\nGear:\n- Rope (1)",
    f"Principles:\n{TWO}\nGear:\n- Rope (1)",
    f"Intimacies:\n- Her crew\nPrinciples:\n{TWO}",
    f"## Principles\nShe lost much, and holds to these.\n\n{TWO}",
    f"## Principles\n{TWO}\n\nXP: 4",
    f"## Principles\n{TWO}\n## Gear\n- Rope (1)",
    f"## Principles\n{TWO}\n### Former\n- Pride (4)",
    f"## Principles\n{TWO}\n\n**Old**\n- Pride (4)",
    f"## Principles\n{TWO}\n- ~~Pride (4)~~\n- ~~Greed~~ (1)\n- ~~Envy (1)~~ lost in session 4",
    f"## Principles\n{TWO}\n- <s>Pride (4)</s>\n- [x] ~~Greed (1)~~ Gone\n-\n- %% Envy (1) %%",
    f"## Principles (former)\n- Pride (4)\n## Principles\n{TWO}",
    f"## Familiar\nPrinciples:\n- Mice (1)\n## Principles\n{TWO}",
    "## Principles\n### Major\n- Mercy (3)\n### Minor\n- Duty (2)",
    "## Principles\n**Major**\n- Mercy (3)\n\n**Minor**\n- Duty (2)",
    "## Principles\n**Major**\n- Mercy (3)\n**Minor**\n- Duty (2)",
    "## Principles\n- Major\n  - Mercy (3)\n- Minor:\n  - Duty (2)",
    "## Principles\n### Mercy (3)\nShe spares.\n- even foes\n### Duty ●●\nShe serves.",
    "## Principles\n- Mercy (3)\n### Secret\n- Duty (2)",
    "## Principles\n- Mercy (3)\n\n> [!secret]\n> - Duty (2)",
    "## Principles\n- Mercy (3)\n\n![](https://example.org/a.png)\n\n- Duty: 2 #core",
    f"Principles (2/9):\n{TWO}",
    "## Principles\n1. Mercy (3)\n2. Duty (2)",
    "## Principles\n- [x] Mercy (3)\n- [ ] Duty (2)",
    "## Principles\n- [3] Mercy\n- ●● Duty",
    "## Principles\n- 3 - Mercy\n- (2) Duty",
    "## Principles\n- Mercy: 3\n- Duty 2",
    "## Principles\n- Mercy – 3\n- Duty = 2",
    "## Principles\n- **Mercy** (3): she spares 2 in 3\n- *Duty* ●●○○○ — since session 4",
    "## Principles\n- Mercy ~~(4)~~ (3)\n- ~~Fear~~ Duty (2)",
    "## Principles\n- Mercy (3, was 4)\n- Duty (2 dots)",
    "## Principles\n- Mercy (rating: 3)\n- Duty (rating 2)",
    "## Principles\n- Mercy\n  - rating: 3\n- Duty\n  - ●●",
    "## Principles\n- Mercy (3)\n  - she spared Bo (1)\n\n  More on that.\n- Duty (2)",
    "## Principles\nMercy (3)\nDuty: 2",
    "## Principles\nMercy (3), Duty (2)",
    "## Principles\n• Mercy (3)\n• Duty (2)",
    "Principles:\nMercy (3)\nDuty (2)\nAge: 4",
    "Principles: Mercy (3), Duty (2)",
    "Principles: Mercy (3) and Duty (2).",
    "**Principles:** Mercy ●●●; Duty ●●",
    "principles:: Mercy (3), Duty (2)",
    "principle:: Mercy (3)\nprinciple:: Duty (2)",
    "- Principles\n  - Mercy (3)\n  - Duty (2)\n- Gear\n  - Rope (1)",
    "> [!note] Principles\n> - Mercy (3)\n> - Duty (2)\n\n- Rope (1)",
    "> [!principles]\n> - Mercy (3)\n> - Duty (2)",
    "> [!note] Stats\n> > [!tip]- ### Principles\n> > - Mercy (3)\n> > - Duty (2)",
    "## Principles\n> - Mercy (3)\n> - Duty (2)",
    f"```ad-note\ntitle: Principles\n{TWO}\n```",
    "```statblock\nprinciples:\n  - Mercy (3)\n  - Duty: 2\n```",
    "## Principles\n| Name | Rating |\n|-|-|\n| Mercy | 3 |\n| | |\n| Duty | ●● |\n| ~~X~~ | 4 |",
    "## Principles\n| Mercy | 3 |\n|-|-|\n| Duty | 2 |",
    "## Principles\n| | |\n|-|-|\n| Name | Dots |\n| Mercy | 3 |\n| Duty | 2 |",
    "## Principles\n| # | Age | Name | ● |\n|-|-|-|-|\n| 1 | 5 | Mercy | 3 |\n| 2 | 4 | Duty | 2 |",
    "| Principle | Rating |\n|-|-|\n| Mercy | 3 |\n| Duty | 2 |",
    "| Rating | Principle |\n|-|-|\n| 3 | Mercy |\n| 2 | Duty |",
    "| Principles | |\n|-|-|\n| Name | Rating |\n| Mercy | 3 |\n| Duty | 2 |",
    "| Principles | |\n|-|-|\n| Mercy | 3 |\n| Duty | 2 |",
    "| Trait | Value |\n|-|-|\n| Age | 40 |\n| Principles | Mercy (3)<br>Duty (2) |",
]
IN_THE_FRONTMATTER = [
    "principles:\n  - Mercy (3)\n  - Duty ●●",
    "principles: [Mercy (3), 'Duty (2)']",
    "principles: Mercy (3), Duty (2)",
    'principles:\n  - Mercy: 3\n  - "Duty: 2"',
    "principles:\n  Mercy: 3\n  Duty: ●●",
    "principles:\n  Mercy: {rating: 3}\n  Duty: {dots: 2}",
    "Principles:\n  - name: Mercy\n    rating: 3\n  - {Rating: '2', Name: Duty}",
    "principles:\n  - Mercy (3)\n  -\n  - ~~Pride (4)~~\n  - Duty (2)",
]


@pytest.mark.parametrize(
    ("body", "front"),
    [(body, "wits: 2") for body in IN_THE_BODY] + [("", front) for front in IN_THE_FRONTMATTER],
)
def test_a_list_is_read_and_placed(body, front):
    ash = Read(body, front)
    assert ash.items("principles") == [("Mercy", 3), ("Duty", 2)]
    for item in ash["principles"]:
        typed = item.reading("rating").typed
        assert ash.at(typed.span) == typed.text
        assert ash.at(item.span) == item.name
    assert not ash.lines("unread-line")


@pytest.mark.parametrize("place", ["body", "double quotes", "single quotes"])
@pytest.mark.parametrize(
    "name",
    [
        "Blood, Sweat, and Tears",
        "Rule 1: Never Kneel",
        "Remember 1204",
        "Psalm 23:4",
        "Work 9–5",
        "10: A Number to Fear",
        "Avenge the Siege (1204)",
        "The Sea (and All in It)",
        "My Lord's Man, My Lady's Fool",
        'They Call Me "Lucky"',
        "Верность царю",
        "仁義",
        "Willpower Is Everything",
        "3 Sisters Before All",
    ],
)
def test_names(name, place):
    typed = f"{name} (4)"
    if place == "body":
        ash = Read(f"## Principles\n- {typed}")
    elif place == "single quotes":
        ash = Read(front=f"principles:\n  - '{typed.replace("'", "''")}'")
    else:
        ash = Read(front=f'principles:\n  - "{typed.replace('"', '\\"')}"')
    assert ash.items("principles") == [(name, 4)]
    assert ash.at(ash["principles"][0].reading("rating").typed.span) == "4"


def test_an_item_may_have_the_name_of_a_trait():
    ash = Read("## Principles\nCharisma (4)\nDuty (2)")
    assert ash.items("principles") == [("Charisma", 4), ("Duty", 2)]
    assert ash["charisma"] == UNKNOWN


def test_a_colon_in_an_unquoted_name():
    ash = Read(front="principles:\n  - Rule 1: Never Kneel (4)\n  - Motto: Onward (2)")
    assert ash.items("principles") == [("Rule 1: Never Kneel", 4), ("Motto: Onward", 2)]


def test_an_escaped_mark_is_part_of_the_name():
    ash = Read("## Principles\n" + r"- **Pay** \$5 \#1 \<soon> \| \*now\* (1)")
    assert ash.items("principles") == [("Pay $5 #1 <soon> | *now*", 1)]


def test_links_in_names():
    ash = Read("## Principles\n- Loyal to [[Ardo (2)|the Prince]] (3)\n- [Bo](Bo.md) First: 2")
    assert ash.items("principles") == [("Loyal to the Prince", 3), ("Bo First", 2)]


def test_a_digit_is_part_of_a_name_that_is_rated_apart():
    ash = Read("| Principle | Rating |\n|-|-|\n| Hold Pier 4 | 3 |")
    assert ash.items("principles") == [("Hold Pier 4", 3)]


@pytest.mark.parametrize("item", ["Mercy", "Mercy (2-3)", "Mercy (3) → (4)", "Mercy ●●● (2)"])
def test_a_rating_is_never_guessed(item):
    ash = Read(f"## Principles\n- {item}")
    assert ash.items("principles") == [("Mercy", UNKNOWN)]
    assert ash.lines("missing-trait").count(f"- {item}") + len(ash.lines("not-a-number")) == 1


@pytest.mark.parametrize(
    "body",
    [
        "- Duty (2)\n  - opposes: Love, Above All",
        "- Duty (2)\n  - **Opposes:** Love, Above All",
        "- Duty (2) (opposes: Love, Above All)",
        "- Duty (2) [opposes:: Love, Above All]",
        "-\u00a0Duty\u00a0(2)\n  - opposes: Love, Above All",
        "- Duty (2); opposes: Love, Above All",
        "- Duty (2) - opposes: Love, Above All, context: the crown",
    ],
)
def test_details(body):
    ash = Read(f"## Principles\n{body}\n- Love, Above All (3)")
    assert [item.name for item in ash["principles"][0].member("opposes")] == ["Love, Above All"]
    assert not ash.lines("unknown-principle")


@pytest.mark.parametrize(
    "body",
    [
        "Intimacies: Her crew, The sea (love)",
        "Intimacies: Her crew, and The sea (love)",
        "## Intimacies\nHer crew\nThe sea (love)",
        "Intimacies:\nHer crew\nThe sea (love)\nAge: 30",
        "**Intimacies**\nHer crew\nThe sea (love)\n**Gear**\nRope\nKnife",
        "## Intimacies\n- Her crew\n### Negative\n- The sea (love)",
        "## Intimacies\n| Positive | Negative |\n|-|-|\n| Her crew | The sea (love) |",
        "## Intimacies\n- Positive:\n  - Her crew\n  - The sea (love)\n- Former:\n  - Bo",
        "## Intimacies\n- Her crew\n  - they saved her\n- The sea (love)\n- none",
        "## Intimacies\n- Her crew\n- The sea (love)\n## GM Notes\nIntimacies: may add one soon",
    ],
)
def test_unrated_lists(body):
    assert Read(body, system="exalted-2e").names("intimacies") == ["Her crew", "The sea (love)"]


@pytest.mark.parametrize(
    ("body", "loyalty"),
    [
        ("- [[Wen]]", None),
        ("- [[Wen]] (3)", 3),
        ("- [[Wen]]: 3", 3),
        ("- [[Wen]] 3", 3),
        ("- [[Wen]] (Loyalty 3)", 3),
        ("- [[Wen]] — Loyalty 3", 3),
        ("- [[Wen]] — Connection: 4, Loyalty: 3", 3),
        ("- [[Wen]] (Connection 4, Loyalty 3)", 3),
        ("- [[Wen]]\n  - Loyalty 3", 3),
        ("### [[Wen]]\nConnection: 4\nLoyalty: 3", 3),
        ("- [[Wen]] — Connection: 4", None),
        ("- [[Wen]], age: 9", None),
        ("- [[Wen]] - 9 years old", None),
        ("- [[Wen]] (2-3)", UNKNOWN),
        ("| Contact | Connection |\n|-|-|\n| [[Wen]] | 4 |", None),
        ("| Contact | Connection | Loyalty |\n|-|-|-|\n| [[Wen]] | 4 | 3 |", 3),
    ],
)
def test_only_the_rating_is_taken_for_a_links_rating(body, loyalty):
    wen = {"Wen.md": note("type: contact\nconnection: 4\nloyalty: 1")}
    ash = Read(f"## Contacts\n{body}", "", "contacts", others=wen)
    [contact] = ash["contacts"]
    assert contact.references[0].path == "Wen.md"
    assert ash.items("contacts", "loyalty")[0][1] == loyalty
    assert ash.sheet.reading("connection") is None


@pytest.mark.parametrize(
    ("body", "front"),
    [
        ("", 'contacts: ["[[Wen]]", "[[Bo]]"]'),
        ("", "contacts:\n  - [[Wen]]\n  - [[Bo]]"),
        ("", 'contacts: "[[Wen]], [[Bo]]"'),
        ("", "contacts: [Wen, Bo]"),
        ("Contacts: [[Wen]] and [[Bo]]", ""),
        ("## Contacts\n[[Wen]], [[Bo]]", ""),
        ("## Contacts\n[[Wen]]\n[[Bo]]\n\nShe met [[Cy]] once.", ""),
    ],
)
def test_lists_of_links(body, front):
    assert Read(body, front, "contacts").names("contacts") == ["Wen", "Bo"]


@pytest.mark.parametrize(
    "body",
    [
        "Contacts ●●\nMentor ●",
        "Contacts: 3\n- Resources (2)",
        "- Contacts 3\n- Resources 2",
        "Contacts: 3 (smugglers), mostly in the docks",
        "Contacts: She knows everybody in the docks.",
        "## Contacts\nNobody to speak of",
    ],
)
def test_a_lists_label_with_a_rating_or_a_sentence_has_no_items(body):
    assert Read(body, "connection: 2", "contacts").names("contacts") == []


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_name_may_run_over_two_lines(indent):
    ash = Read(f"## Principles\n- Mercy for all\n{indent}who ask it (3)\n- Duty (2)")
    assert [rating for _, rating in ash.items("principles")] == [3, 2]


def test_a_rating_that_must_be_given_may_be_a_bare_negative_number():
    assert Read("## Principles\n- Mercy -1").items("principles") == [("Mercy", -1)]


def test_an_items_extent_is_its_lines_with_what_is_nested():
    ash = Read("## Principles\n- Mercy (3)\n  - opposes: Duty\n- Duty (2)\nWillpower: 6", "wits: 2")
    extents = [item.typed.extent for item in ash["principles"]]
    assert [(e.line, e.column, e.end_line, e.end_column) for e in extents] == [
        (7, 1, 9, 1),
        (9, 1, 10, 1),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "**Positive:** Mother, Rum\n**Negative:** The Guild",
        "- Positive\n  - Mother\n  - Rum\n- Negative\n  - The Guild",
        "- Positive: Mother, Rum\n- **Negative**: The Guild",
    ],
)
def test_a_list_divided_by_labels(body):
    ash = Read(f"## Intimacies\n{body}", system="exalted-2e")
    assert ash.names("intimacies") == ["Mother", "Rum", "The Guild"]


def test_a_sentence_after_a_dividing_label_is_one_item():
    ash = Read("## Intimacies\n- Major: Keep Mother safe, whatever it costs", system="exalted-2e")
    assert ash.names("intimacies") == ["Keep Mother safe, whatever it costs"]


@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_property_with_an_item_to_a_line(bullet):
    ash = Read(front=f"principles: |\n  {bullet}Mercy (3)\n\n  {bullet}Duty (2)")
    assert ash.items("principles") == [("Mercy", 3), ("Duty", 2)]


@pytest.mark.parametrize("item", ["Love (2): opposes Duty", "Love 2 (opposes Duty)"])
def test_a_detail_after_the_rating(item):
    _, love = Read(f"## Principles\n- Duty 3\n- {item}")["principles"]
    assert (love.name, love.member("rating")) == ("Love", 2)
    assert [other.name for other in love.member("opposes")] == ["Duty"]


@pytest.mark.parametrize("level", ["(3 levels)", "(Greedy, 3 pts)", "(Greedy; 3)"])
def test_a_rating_among_words_in_brackets(level):
    ash = Read(f"Drawbacks: Covetous {level}, Lazy (1)", system="unisystem")
    assert ash.items("drawbacks", "level") == [("Covetous", 3), ("Lazy", 1)]


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("Intimacies - Mother / Rum", ["Mother", "Rum"]),
        ("Intimacies: Mother | Rum", ["Mother", "Rum"]),
        ("## Intimacies\nMother, Rum\n## Gear", ["Mother", "Rum"]),
        ("## Intimacies\nMother", ["Mother"]),
        ("## Intimacies\nThese two\n\n- Mother\n- Rum", ["Mother", "Rum"]),
        ("## Intimacies\nTo be decided", []),
        ("Intimacies - She has lost them all.", []),
    ],
)
def test_names_without_bullets_or_ratings(body, names):
    assert Read(body, "willpower: 5", "exalted-2e").names("intimacies") == names


def test_items_that_share_the_rating_before_them():
    ash = Read("## Principles\n**3 dots:** Mercy, Love\n●●: Duty")
    assert ash.items("principles") == [("Mercy", 3), ("Love", 3), ("Duty", 2)]


@pytest.mark.parametrize(("rest", "line"), [("\nDuty (2)", "Duty (2)"), ("---\n- Duty (2)", "---")])
def test_an_item_that_is_cut_off_from_its_list_is_reported(rest, line):
    ash = Read(f"## Principles\n- Mercy (3)\n{rest}")
    assert (ash.names("principles"), ash.lines("unread-line")) == (["Mercy"], [line])


def test_a_number_with_a_label_of_its_own_is_no_rating():
    ash = Read("## Relationships\n- [[Aoi]], sister, age 9", "points: 2", "kannagara")
    assert [rating for _, rating in ash.items("relationships")] == [UNKNOWN]
