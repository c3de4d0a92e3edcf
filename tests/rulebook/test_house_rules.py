"""Rulebook pages in a vault: amending, extending, exporting, and what is wrong with them."""

import re

import pytest

from tests.vaults import note, values_of
from vaultkit.checks.catalog import all_rules
from vaultkit.compiler.in_memory import findings_of
from vaultkit.rulebook.loader import build_rules, built_in_pages, built_in_texts

ASH = note("type: npc\nwillpower: 5\nintegrity: 2\nresolve: 3\nprinciples: [Oath (3)]")
RESOLVE = """character:
  fields:
    resolve: {min: 0, max: 5}
  values:
    dodge_mdv: ceil((willpower + integrity + resolve) / 2)"""


def page(block, head="system: social-hack", prose=""):
    """The block's first line is line 6, plus the lines of the prose."""
    return note(f"type: rules\n{head}", f"{prose}```vaultkit\n{block}\n```\n")


def faults(texts):
    return [
        (f.rule, f.span.line, f.message) for f in findings_of(texts) if f.path.startswith("Rules")
    ]


def test_an_amendment_changes_every_sheet_of_the_system():
    assert values_of({"Ash.md": ASH}, "Ash.md")["dodge_mdv"] == 4
    values = values_of({"Ash.md": ASH, "Rules.md": page(RESOLVE)}, "Ash.md")
    assert (values["dodge_mdv"], values["principles"][0]["dodge_opposed"]) == (5, 8)


@pytest.mark.parametrize("word", ["false", "no", "Off", "0"])
def test_a_page_that_says_it_does_not_replace_amends(word):
    rules = page(RESOLVE, head=f"system: social-hack\nreplaces: {word}")
    assert values_of({"Ash.md": ASH, "Rules.md": rules}, "Ash.md")["dodge_mdv"] == 5


def test_an_extension_changes_only_the_sheets_that_name_it():
    texts = {
        "Ash.md": ASH,
        "Bo.md": ASH.replace("type: npc", "type: npc\nsystem: Our Table"),
        "Rules.md": page(RESOLVE, "system: our-table\nextends: social-hack"),
    }
    assert [values_of(texts, path)["dodge_mdv"] for path in ("Ash.md", "Bo.md")] == [4, 5]


def test_a_check_can_be_changed_or_removed():
    sheet = {"Ash.md": note("type: npc\nwillpower: 1\nprinciples: [A (1), B (1)]")}

    def capped(block):
        found = findings_of(sheet | {"Rules.md": page(block)})
        return "principle-cap" in [finding.rule for finding in found]

    check = "character:\n  checks:\n    principle-cap:\n      "
    assert capped(check + "level: warning")
    assert not capped(check + "require: length(principles) <= willpower + integrity + 1")
    assert not capped(check + "remove: true")


def test_a_house_rule_reaches_the_odds(make_vault):
    sheet = note("type: npc\nintelligence: 9\ninfluence: 9\nwillpower: 1\ndrama_points: 1")
    rules = page("constants:\n  penalty_cap: 7", "system: unisystem")
    vault = make_vault({"Ash.md": sheet, "Bo.md": sheet, "Rules.md": rules})
    assert max(map(int, vault.json("odds", "sway", "Ash", "Bo")["results"]["penalty"])) == 7


@pytest.mark.parametrize(
    ("block", "rule", "line", "told"),
    [
        ("character:\n  values:\n    x: wilpower + 1", "bad-formula", 8, 'mean "willpower"'),
        ("character:\n  values:\n    x: ciel(willpower)", "bad-formula", 8, 'mean "ceil"'),
        ("character:\n  values:\n    x: willpower-1", "bad-formula", 8, "spaces around the minus"),
        ("character:\n  values:\n    x: (1 +", "bad-formula", 8, "stops short"),
        ("character:\n  values:\n    x: y\n    y: x", "bad-formula", 8, "cycle"),
        ("character:\n  values:\n    willpower: dodge_mdv", "bad-formula", 8, "cycle"),
        ("character:\n  values:\n    x: 1 / (willpower - 5)", "bad-formula", 8, "zero"),
        ("character:\n  values:\n    x: chance(500d500 > 1)", "bad-formula", 8, "limit"),
        ("character:\n  valeus:\n    x: 1", "bad-rulebook", 7, 'mean "values"'),
        ("charcter:\n  values:\n    x: 1", "bad-rulebook", 6, 'mean "character"'),
        ("character:\n  checks:\n    x: {level: info}", "bad-rulebook", 8, "require"),
        ("character:\n  values:\n    x: 1\n    x: 2", "defined-twice", 9, "x"),
        ("character:\n  values:\n    x_y: 1\n    X Y: 2", "defined-twice", 9, "X Y"),
        ("character:\n  fields:\n    x: {}\n  values:\n    x: 2", "defined-twice", 10, "x"),
        ("tables:\n  x: '[[#Nowhere]]'", "bad-rulebook", 7, "no table"),
        ("rolls:\n  influence:\n    success: sucesses > mdv", "bad-formula", 8, "successes"),
        ("actions:\n  x:\n    effects:\n      - set: willpower", "bad-rulebook", 9, "set and to"),
        (
            "examples:\n  - given: {willpower: 5}\n    expect: {dodge_mdv: 2}",
            "example-fails",
            8,
            "should be 2, but is 3",
        ),
    ],
)
def test_a_fault_is_one_finding_at_its_line(block, rule, line, told):
    [(found, at, message)] = faults({"Ash.md": ASH, "Bo.md": ASH, "Rules.md": page(block)})
    assert (found, at) == (rule, line)
    assert told in message


def test_two_pages_may_not_define_one_value():
    texts = {
        "Rules A.md": page(RESOLVE),
        "Rules B.md": page("character:\n  values:\n    dodge_mdv: 1"),
    }
    assert faults(texts) == [
        ("defined-twice", 8, '"dodge_mdv" is already defined at Rules A.md:10')
    ]


@pytest.mark.parametrize(
    "broken",
    [
        page(RESOLVE.replace("resolve)", "resolve")),
        page(RESOLVE.replace("  values", " values")),
        page(RESOLVE, "system: [social-hack"),
    ],
)
def test_a_half_typed_rule_changes_no_note(make_vault, broken):
    vault = make_vault({"Ash.md": ASH, "Rules.md": page(RESOLVE)})
    vault.run("compile")
    compiled = vault.read("Ash.md")
    vault.write("Rules.md", broken)
    assert vault.run("compile").exit_code == 1
    assert vault.read("Ash.md") == compiled
    assert vault.values("Ash")["dodge_mdv"] is None


@pytest.mark.parametrize(
    ("rows", "rule", "numbers"),
    [
        ("| 6 | 651–1200 |\n| 7 | 1251–2500 |\n| 9 | 2501–10000+ |", "table-gap", "1201 to 1250"),
        ("| 1 | 1-10 |\n|  |  |\n| 2 | 10 to 20 |", "table-overlap", "10"),
        ("| 2 | 1,001 and up |\n| 1 | 1–1,000 |", None, ""),
    ],
)
def test_a_column_of_ranges_is_checked(rows, rule, numbers):
    prose = f"## Sizes\nA title\n\n| Magnitude | Members |\n|---|---|\n{rows}\n\n"
    found = faults(
        {"Rules.md": page('tables:\n  magnitudes: "[[#Sizes]]"', "system: exalted-2e", prose)}
    )
    assert [(r, message.endswith(numbers)) for r, _, message in found] == [(rule, True)] * bool(
        rule
    )


@pytest.mark.parametrize("system", sorted({page.system for page in built_in_pages()}))
def test_an_exported_system_is_clean_and_gives_the_same_numbers(sample, system):
    def numbers():
        texts = (data.decode() for data in sample.snapshot().values())
        return [
            re.findall(r"/vaultkit:sheet \w+(.*)-->", text)
            for text in texts
            if "/vaultkit:sheet" in text
        ]

    sample.run("compile")
    before, files = numbers(), sample.snapshot()
    assert sample.run("rules", "export", system).exit_code == 0
    assert sample.run("compile").exit_code == 0
    assert (sample.rules(), sorted(numbers())) == ([], sorted(before))
    assert sample.run("rules", "export", system).exit_code == 2
    while sample.snapshot() != files:
        assert "nothing to undo" not in sample.run("undo").stdout


def test_an_exported_page_is_the_rule_and_sheets_link_to_it(make_vault):
    vault = make_vault({"Ash.md": ASH})
    vault.run("rules", "export", "social-hack")
    vault.run("compile")
    assert "[[Social Hack#Mental Defence Values\\|Dodge MDV]]" in vault.read("Ash.md")
    vault.edit("Rules/Social Hack.md", "ceil((willpower + integrity) / 2)", "willpower + integrity")
    assert "+dodge_mdv: 7" in vault.run("compile", "--diff").stdout
    assert "example-fails" in vault.rules()


def test_a_house_rule_does_not_trip_an_exported_pages_examples(make_vault):
    vault = make_vault({"Ash.md": ASH, "Ours.md": page(RESOLVE)})
    vault.run("rules", "export", "social-hack")
    assert "example-fails" not in vault.rules()
    assert vault.values("Ash")["dodge_mdv"] == 5


def test_a_gm_can_add_trait_tests_as_the_page_shows(make_vault):
    [block] = re.findall(r"```yaml\n(.*?)\n```", built_in_texts()["Four Color.md"], re.DOTALL)
    table = "## Master table\n\n| Value | Needs |\n|---|---|\n| 1–29 | 51 |\n| 30+ | 41 |\n\n"
    hero = note("type: npc\nmelee: 20\nbrawn: 20\nfortitude: 20")
    vault = make_vault({"Ash.md": hero, "Rules.md": page(block, "system: 4c", table)})
    chances = [
        vault.json("odds", "trait-test", "Ash", "trait=brawn", f"skill={skill}")["chance"]
        for skill in ("false", "true")
    ]
    assert chances == [0.5, 0.6]


RULEBOOK_CHECKS = {
    "principle-cap", "context-conflict", "unknown-principle", "intimacy-cap", "group-loyalty",
    "relationship-mismatch", "contextual-principle", "extra-principles", "duplicate-principle",
    "five-dot-principle",
}  # fmt: skip


@pytest.mark.parametrize("rule", sorted(RULEBOOK_CHECKS))
def test_a_rulebooks_check_is_explained_with_an_example_that_finds_it(make_vault, rule):
    assert all_rules(build_rules([]))[rule].explanation
    assert re.search(
        rf"Example\.md:\d+:\d+: \w+ {rule}: ", make_vault({}).run("rules", rule).stdout
    )
