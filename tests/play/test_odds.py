"""Exact odds against seeded rolls, and what the commands say of bad input."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from tests.vaults import note
from vaultkit.compiler.in_memory import run_on
from vaultkit.odds.exact import exact_odds
from vaultkit.odds.rolling import roll_dice
from vaultkit.odds.situation import Situation
from vaultkit.rulebook.loader import build_rules
from vaultkit.wording import key_of

TRAITS = (
    "charisma: 4\npresence: 3\nmanipulation: 2\nappearance: 2\nwillpower: 4\nintegrity: 2\n"
    "essence: 2\nwits: 3\nsocialize: 2\nprinciples: [Oath (2)]\nconnection: 4\nloyalty: 2\n"
    "intelligence: 3\ninfluence: 4\nmelee: 20"
)
PAIR, ONE = ["Ana.md", "Bo.md"], ["Ana.md"]
CASES = [
    ("social-hack", "influence", PAIR, {"channel": "Oath", "opposing": "Oath"}),
    ("social-hack", "principle", ONE, {"principle": "Oath"}),
    ("social-hack", "read", PAIR, {}),
    ("social-hack", "long-term", PAIR, {"opposing": "Oath", "intervals": "4"}),
    ("exalted-2e", "social-attack", PAIR, {"first_excellency": "2", "bonus_successes": "1"}),
    ("exalted-2e", "join-debate", [*PAIR, "Cy.md"], {}),
    ("contacts", "connection", ONE, {"tier": "20"}),
    ("contacts", "loyalty", PAIR, {"tier": "15"}),
    ("contacts", "ask", PAIR, {"tier": "15"}),
    ("kannagara", "keep-test", ONE, {"roll": "7", "keep": "4", "difficulty": "18"}),
    ("kannagara", "keep-test", ONE, {"roll": "1", "keep": "4", "difficulty": "10"}),
    ("unisystem", "sway", PAIR, {}),
    ("4c", "repute", ONE, {"at_least": "20"}),
]
ROLLS = 1500


def test_every_built_in_roll_is_simulated():
    rules = build_rules([])
    rolls = {(s.name, roll.name) for s in rules.systems.values() for roll in s.book.rolls.values()}
    assert rolls == {case[:2] for case in CASES}


def is_near(count, chance):
    return abs(count - ROLLS * chance) <= 4 * sqrt(ROLLS * chance * (1 - chance)) + 1


@pytest.mark.parametrize(("system", "name", "paths", "options"), CASES)
def test_exact_odds_agree_with_rolling(system, name, paths, options):
    text = note(f"type: npc\nsystem: {system}\n{TRAITS}")
    campaign = run_on(dict.fromkeys(paths, text)).campaign()
    roll = campaign.rules.book(key_of(system)).rolls[key_of(name)]
    given = {option: [value] for option, value in options.items()}
    situation = Situation(campaign, key_of(system), roll, paths, given)
    odds, random = exact_odds(situation, roll), Random(2024)
    rolled = [roll_dice(situation, roll, random) for _ in range(ROLLS)]

    assert 0 < odds.chance < 1
    assert sum(odds.chart.chances.values()) == 1
    assert is_near(sum(rolls[-1].fall["success"] for rolls in rolled), odds.chance)
    if roll.extended:
        seen = Counter(len(r) if r[-1].fall["success"] else "later" for r in rolled)
    else:
        seen = Counter(rolls[0].fall[key_of(odds.chart.name)] for rolls in rolled)
    assert seen.keys() <= odds.chart.chances.keys()
    assert all(is_near(seen[outcome], chance) for outcome, chance in odds.chart.chances.items())


@pytest.fixture()
def vault(table):
    return table("social-hack", Anna=TRAITS, Bo=TRAITS, Plain="willpower: 3")


def test_a_seed_repeats_a_roll(vault):
    rolls = [vault.json("roll", "influence", "Anna", "Bo", "--seed", seed) for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]
    [faces] = rolls[0]["dice"]
    assert len(faces) == 7
    assert rolls[0]["values"]["successes"] == sum((f >= 7) + (f == 10) for f in faces)


def test_the_text_gives_each_modifier_its_source(vault):
    text = vault.run("odds", "influence", "Anna", "Bo", "opposing=Oath", "modifier=-1").stdout
    for expected in (
        "+4  Charisma",
        "+3  Bo's Dodge MDV",
        '+2  goes against "Oath"',
        "-1  modifier",
        "27.4%",
        "█",
    ):
        assert expected in text


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_with_no_roll_named_the_actors_are_listed(vault, command):
    text = vault.run(command, "Anna").stdout
    assert "long-term ACTOR TARGET" in text
    assert "defence=dodge|parry" in text
    assert "social-attack" not in text


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["influenc", "Anna", "Bo"], 'did you mean "influence"'),
        (["influence", "Ana", "Bo"], 'did you mean "Anna"'),
        (["influence", "Anna", "Bo", "oposing=Oath"], 'did you mean "opposing"'),
        (["influence", "Anna", "Bo", "opposing=Oaht"], 'did you mean "Oath"'),
        (["influence", "Anna", "Bo", "defence=pary"], 'did you mean "parry"'),
        (["influence", "Anna", "Bo", "modifier=lots"], "whole number"),
        (["influence", "Anna"], "influence ACTOR TARGET"),
        (["influence", "Plain", "Bo"], "Charisma not found: put it in Plain.md"),
        (["influence", "Anna", "Bo", "bonus_dice=1000000000"], "limit of 100 dice"),
        (["long-term", "Anna", "Bo", "intervals=100000"], "from 1 to 100"),
        (["principle", "Anna"], 'choose from "Oath"'),
        (["sway", "Anna", "Bo"], "belongs to unisystem"),
    ],
)
def test_bad_input_is_named(vault, arguments, told):
    result = vault.run("odds", *arguments)
    assert result.exit_code == 2
    assert told in result.stderr
