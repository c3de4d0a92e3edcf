from fractions import Fraction

import pytest

from tests.formula.evaluating import lookup_in, value_of
from vaultkit.formula.errors import FormulaError, UnknownError
from vaultkit.formula.evaluator import FUNCTION_NAMES, evaluate
from vaultkit.formula.functions import FUNCTIONS
from vaultkit.formula.operators import Row
from vaultkit.formula.parser import parse, parse_phrase
from vaultkit.formula.ranges import read_range
from vaultkit.formula.tree import free_names
from vaultkit.formula.values import exact, percent, shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("2 * 7 % 4", 2),
        ("-7 % 3", -1),
        ("2 - -3", 5),
        ("1 + 1 = 2", True),
        ("!0 = true", True),
        ("true or false and false", False),
        ("true or (false and false)", True),
        ("false AND true OR true", True),
        ("1 & 0 | 1", True),
        ("0.1 + 0.2 = 0.3", True),
        ("1 / 3 * 3", 1),
        ("7 / 2", Fraction(7, 2)),
        ('"a" + 1 + 2', "a12"),
        ('1 + 2 + "a"', "3a"),
        (r'"say \"no\" \\ \d"', r'say "no" \ \d'),
        ("[1] + [2, 3]", [1, 2, 3]),
        ("[[1, 2], [3]][0][1]", 2),
        ("[1, 2][2]", None),
        ('{a: 1, "b c": 2}["b c"]', 2),
        ("[{a: 1}, {b: 2}].a", [1, None]),
        ("null.a", None),
    ],
)
def test_signs(text, expected):
    value = value_of(text)
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    "text",
    [
        '"5" != 5',
        "true != 1",
        "null != 0",
        "null < -100",
        '[9] < false and (false < 0) and (99 < {}) and ({} < "")',
        '"a" != "A"',
        '"apple" < "Banana"',
        '"Élan" < "Ezra"',
        '"a b" < "a-b" and ("a-b" < "a1") and ("a1" < "ab")',
        "[1, 2] < [1, 3]",
        "{a: 1, b: 2} = {b: 2, a: 1}",
        '!null and !0 and !"" and ![] and !{}',
    ],
)
def test_types_compare_as_in_dataview(text):
    assert value_of(text) is True


def test_names():
    assert value_of("hp-1", **{"hp-1": 9}) == 9
    assert value_of("hp - 1 + order + d6_bonus + 🔥", hp=3, order=1, d6_bonus=1, **{"🔥": 1}) == 5
    assert value_of("[[Old Wen]]", **{"[[Old Wen]]": "a link"}) == "a link"
    assert free_names(parse("map(items, (x) => x.a + b) + b")) == ["items", "b"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chance(d20 >= 11)", Fraction(1, 2)),
        ("chance(2d6 = 7)", Fraction(1, 6)),
        ("chance(d6 + d6 = 12)", Fraction(1, 36)),
        ("chance(max(d20, d20) = 20)", Fraction(39, 400)),
        ("chance(d6 > d6)", Fraction(15, 36)),
        ("average(3d6 + 1)", Fraction(23, 2)),
        ("average(floor(d4 / 2))", 1),
        ("average(clamp(d4, 2, 3))", Fraction(5, 2)),
        ("average(-dice(2, 4))", -5),
        ("average(dice(-1, 6))", 0),
        ("chance(3 > 2)", 1),
        ("d6 = null", False),
    ],
)
def test_dice_are_exact(text, expected):
    assert value_of(text) == expected


def test_every_missing_input_is_named_once():
    with pytest.raises(UnknownError, match="^grit not found; poise not found$"):
        value_of("max(grit + poise, grit)")


@pytest.mark.parametrize(
    "text",
    ["grit * 0", "grit = null", "default(grit, 0)", "true and grit", "!grit", "[grit]",
     "or_else(faulty, 0)", "known(faulty)"],
)  # fmt: skip
def test_unknown_never_becomes_a_value(text):
    with pytest.raises(UnknownError):
        value_of(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("grit and false", False),
        ("grit or true", True),
        ("choice(true, 1, grit)", 1),
        ("default(2, grit)", 2),
        ("or_else(grit, 3)", 3),
        ("or_else(null, 3)", None),
        ("[known(grit), known(null), known(0)]", [False, False, True]),
    ],
)
def test_unknown_can_be_passed_by(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "the formula is empty"),
        ("(1 + 2", "is a bracket or a term missing?"),
        ("a == 1", "compare with a single ="),
        ("a && b", "a single &"),
        ("not a", "write ! for not"),
        ("2 x 3", '"x" does not belong after "2"; multiply with *'),
        ("a ≥ 2", "write >="),
        ("'a'", "at the start; text goes in double quotes"),
        ("“a”", "straight double quotes"),
        ('"a', "is the closing quote missing?"),
        ("1 <= 9 <= 5", "compare two things at a time"),
        ("null + 1", "+ does not work on nothing and a number"),
        ('-"a"', "not before text"),
        ("1 / (2 - 2)", "division by zero"),
        ('ceil("a")', "a number is needed here, not text"),
        ("range(1, 2.5)", "a whole number is needed here, not 2.5"),
        ("ceil()", "ceil() needs at least 1 value, not 0"),
        ("lower(1, 2)", "lower() takes at most 1 value, not 2"),
        ("choice(1, 2)", "choice() takes 3 values, not 2"),
        ("map([1], (a, b) => a)", "was given 1 value"),
        ("choice(d6 > 3, 1, 0)", "ask for their chance(...)"),
        ('d6 + "a"', "dice go with numbers, not with text"),
        ("2d0", "at least one face"),
        ('regextest("(", "a")', "a pattern cannot be read"),
        ('matches("a", "@kin")', 'no list of words called "kin"'),
    ],
)
def test_messages(text, message):
    with pytest.raises(FormulaError) as caught:
        value_of(text)
    assert message in str(caught.value)


def test_phrases():
    phrase = parse_phrase('{{x}} is {x + 1}{choice(x, "}", "")}')
    assert shown(evaluate(phrase, lookup_in({"x": 2}))) == "{x} is 3}"
    with pytest.raises(FormulaError, match="has no partner"):
        parse_phrase("a { b")


def test_showing():
    numbers = [Fraction(1, 3), Fraction(-5, 2), Fraction(-1, 10**6), Fraction(999_999, 10**5), 100]
    assert shown(numbers) == "0.3333, -2.5, 0, 10, 100"
    chances = [0, Fraction(1, 999), Fraction(1, 8), Fraction(998, 999), 1]
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "13%", ">99%", "100%"]
    assert exact({"a": [0.1, 2.0]}) == {"a": [Fraction(1, 10), 2]}


def test_tables():
    table = [Row({"Roll": read_range(roll), "Full Name": name})
             for roll, name in [("1–10", "Ash"), ("11+", "Elm")]]  # fmt: skip
    assert value_of('lookup(table, "roll", 500).full_name', table=table) == "Elm"
    assert value_of("typeof(table[0])", table=table) == "object"
    with pytest.raises(UnknownError, match="no row for roll 0"):
        value_of('lookup(table, "roll", 0)', table=table)
    with pytest.raises(FormulaError, match='did you mean "Roll"'):
        value_of("table.rol", table=table)


@pytest.mark.parametrize(
    ("text", "ends"),
    [("7", (7, 7)), ("2 to 10", (2, 10)), ("91-00", (91, 100)), ("5,001+", (5001, None)),
     ("up to 3", (None, 3)), ("−3 or less", (None, -3)), ("a few", None)],
)  # fmt: skip
def test_ranges(text, ends):
    found = read_range(text)
    assert (found and (found.low, found.high)) == ends


def test_a_function_can_be_registered_later(monkeypatch):
    monkeypatch.setitem(FUNCTIONS, "thrice", lambda value: 3 * value)
    assert "thrice" in FUNCTION_NAMES
    assert value_of("thrice(2)") == 6
