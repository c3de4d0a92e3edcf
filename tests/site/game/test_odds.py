from random import Random

import pytest

from tests.site.game.games import duel, rules, text_of
from tests.site.sites import BuiltSite
from tests.vaults import note
from vaultkit.compiler.in_memory import run_on
from vaultkit.formula.values import shown
from vaultkit.odds.exact import exact_odds
from vaultkit.site.game.supposing import Nobody, Supposed
from vaultkit.site.game.tabulating import tabulate, tenths


def table_of(system, roll, files=None):
    campaign = run_on(files or {}).campaign()
    return tabulate(Nobody(campaign, system), campaign.rules.book(system).rolls[roll])


def own_table(roll):
    return table_of("duel", "test", duel(More=rules(f"rolls:\n  test: {roll}")))


@pytest.mark.parametrize(
    ("system", "roll", "numbers", "chance"),
    [
        ("socialhack", "influence", (7, 4), "27.4%"),
        ("socialhack", "principle", (4,), "87.0%"),
        ("exalted2e", "socialattack", (7, 4), "27.4%"),
        ("kannagara", "keeptest", (7, 4, 18), "64.6%"),
        ("kannagara", "keeptest", (1, 4, 10), "47.8%"),
        ("contacts", "ask", (8, 5, 15), "38.5%"),
        ("unisystem", "sway", (7, 6), "50.0%"),
        ("4c", "repute", (34,), "1.0%"),
    ],
)
def test_the_rules_worked_numbers(system, roll, numbers, chance):
    assert table_of(system, roll).cells[numbers].chance == chance


def test_every_built_in_table_agrees_with_the_odds_command():
    campaign, random, compared = run_on({}).campaign(), Random(1), 0
    for system in campaign.rules.systems:
        nobody = Nobody(campaign, system)
        for roll in campaign.rules.book(system).rolls.values():
            table = tabulate(nobody, roll)
            for point in random.sample(list(table.cells), 12) if table else ():
                numbers = dict(zip((each.key for each in table.inputs), point, strict=True))
                odds, cell = exact_odds(Supposed(nobody, roll, numbers), roll), table.cells[point]
                assert cell.chance == tenths(*odds.chance.as_integer_ratio())
                bars = [(o, c) for o, c, _ in list(table.charts)[cell.chart]]
                exact = list(odds.chart.chances.items())[: len(bars)]
                assert bars == [(shown(o), tenths(*c.as_integer_ratio())) for o, c in exact]
                assert cell.winning == tuple(
                    place for place, (o, _) in enumerate(exact) if o in odds.chart.winning
                )
                compared += 1
    assert compared >= 120


@pytest.mark.parametrize(
    "success", ["d + poise > 3", "d > target.guard", "d > actor.grit", "d > bonus_of(1)"]
)
def test_a_roll_that_reads_a_sheet_has_no_table(success):
    block = f"""functions: {{bonus_of: (n) => n + poise}}
rolls:
  test: {{target: character, dice: {{d: {{faces: 6}}}}, success: {success}}}"""
    assert table_of("duel", "test", duel(More=rules(block))) is None


def test_extended_and_vast_rolls_have_no_table():
    assert table_of("socialhack", "longterm") is None
    totals = ", ".join(f"{name}: {{add: {{Grit: grit}}}}" for name in "abce")
    dice = "dice: {d: {faces: 6}}"
    assert own_table(f"{{totals: {{{totals}}}, {dice}, success: d + a + b > c + e}}") is None


def test_numbers_that_the_rules_refuse_have_no_chance():
    table = own_table(
        "{options: {aim: {required: true, max: 4}}, checks: {even: {require: aim != 3}},"
        " dice: {d: {faces: 4}}, success: 'any(range(aim, 4), (n) => n = d)'}"
    )
    assert [cell and cell.chance for cell in table.cells.values()] == [
        "100%", "75.0%", None, "25.0%",
    ]  # fmt: skip


def test_a_chance_is_never_rounded_to_certain_or_impossible():
    assert [tenths(n, 10_000) for n in (0, 1, 5, 9_999, 10_000)] == [
        "0%", "<0.1%", "0.1%", ">99.9%", "100%",
    ]  # fmt: skip


def test_a_house_rule_changes_the_table():
    # A d6 + 0 + 1 beats 4 on a 4, 5 or 6; with 2 in place of the 1, on a 3 too.
    assert table_of("duel", "lunge", duel()).cells[0, 4].chance == "50.0%"
    files = duel(More=rules("rolls: {lunge: {success: die + bonus + 2 > defence}}"))
    files["Duel.md"] = files["Duel.md"].replace("    success: die + bonus + edge > defence\n", "")
    assert table_of("duel", "lunge", files).cells[0, 4].chance == "66.7%"


def test_a_later_build_follows_a_change_of_the_rules(make_vault):
    vault = make_vault(duel())
    # With no bonus and no defence, any face of a d6 + 1 wins; less 3, half of them do.
    for edge, chance in (1, "100%"), (-3, "50.0%"):
        vault.write("Duel.md", duel()["Duel.md"].replace("edge: 1", f"edge: {edge}"))
        [table] = BuiltSite(vault).data("data/odds.js").values()
        assert table["cells"][0][0] == chance


def test_only_players_fill_in_numbers_and_only_their_own(build):
    site = build(
        duel(
            Ash=note("type: pc\ngrit: 3\npoise: 2"),
            Bo=note("type: npc\ngrit: 1\nreveal: all"),
            Cy=note("type: pc\npoise: 2"),
        )
    )
    [table] = site.data("data/odds.js").values()
    assert table["players"] == [["Ash", [[0, 5, "Grit 3 + Poise 2"]]]]
    assert "50.0%" in text_of(site, "odds.html")
