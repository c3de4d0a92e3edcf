import pytest

from tests.formula.evaluating import lookup_in, value_of
from vaultkit.formula.errors import FormulaError
from vaultkit.formula.evaluator import evaluate
from vaultkit.formula.functions.lists import Items
from vaultkit.formula.parser import parse

MANY = "range(1, 20000)"
LONG = 'padleft("", 100000, "a")'


def grown(start, step, times=50):
    return f"reduce([{start}] + range(1, {times}), (x, n) => {step})"


def with_x(value, body):
    return f"map(list({value}), (x) => {body})"


BOMBS = {
    "length": ("1" + " " * 2000, "longer than 2,000"),
    "depth": ("!" * 61 + "1", "nested more than 60"),
    "deep value": (grown("1", "list(x)", 100), "nested more than 60"),
    "number": (grown("9", "x * x"), "grew too large"),
    "fraction": (grown("0.3", "x * x"), "grew too large"),
    "large numbers": (with_x("9" * 1400, f"map({MANY}, (n) => x / (x - n))"), "steps"),
    "large range": (with_x("9" * 1400, "range(x, x + 400000)"), "steps"),
    "range": ("range(1, 1000000000000)", "too long"),
    "dice": ("101d6", "past the limit"),
    "faces": ("dice(1, 1000000000)", "past the limit"),
    "combinations": ("d1000 * d1000", "steps"),
    "many throws": ("map(range(1, 1000), (n) => dice(2, n))", "steps"),
    "many sums of dice": (f"map({MANY}, (n) => d6 + n)", "steps"),
    "loops": (f"map({MANY}, (a) => map({MANY}, (b) => 1))", "steps"),
    "long lambda": (f"map({MANY}, (n) => max({','.join(['n*n'] * 400)}))", "steps"),
    "doubled list": (grown("list(1)", "x + x"), "steps"),
    "shared list": (grown("1", "[x, x]"), "steps"),
    "shared object": (grown("1", "{a: x, b: x}"), "steps"),
    "doubled text": (grown('"a"', "x + x"), "steps"),
    "doubled words": (grown('"a"', "words(x, x)"), "steps"),
    "sum of text": (f'sum(map({MANY}, (n) => "abcd"))', "steps"),
    "join": (f"join({MANY}, {LONG})", "steps"),
    "padding": ('padleft("a", 1000000000000)', "steps"),
    "replace": (f'replace({LONG}, "a", {LONG})', "steps"),
    "regexreplace": (f'regexreplace({LONG}, "a", {LONG})', "steps"),
    "over a list": (f'replace(map({MANY}, (n) => "a"), "a", {LONG})', "steps"),
    "default": (f"default(map({MANY}, (n) => null), {LONG})", "steps"),
    "comparing": (with_x(MANY, "map(x, (n) => x = x)"), "steps"),
    "searching": (with_x(MANY, "contains(x, x)"), "steps"),
    "sorting": (with_x(MANY, "sort(x, (n) => x)"), "steps"),
    "members": (with_x(MANY, "map(x, (n) => length(x.a))"), "steps"),
    "endless": (with_x("(f) => f(f)", "x(x)"), "without end"),
    "slow regex": (f'regextest("^(a|aa)+$", "{"a" * 60}!")', "too long to match"),
    "unrolled regex": ('regextest("((a{999}){999}){999}", "a")', "repeats too often"),
    "long words": (f'matches("a", "{"@w " * 300}", {{w: range(1, 9000)}})', "too long"),
}


@pytest.mark.parametrize(("text", "message"), BOMBS.values(), ids=BOMBS)
def test_a_bomb_is_refused(text, message):
    with pytest.raises(FormulaError, match=message):
        value_of(text)
    assert value_of("sum(range(1, 1000))") == 500_500


def test_formulas_that_call_formulas_share_one_budget():
    inner = parse("length(range(1, 100000))")
    assert evaluate(inner, lookup_in({})) == 100_000
    with pytest.raises(FormulaError, match="steps"):
        evaluate(parse("map(range(1, 9), (n) => other)"), lambda _: evaluate(inner, lookup_in({})))


def test_a_list_of_thousands_can_be_searched_for_each_of_its_items():
    owner = {"known": Items({"note": f"N{n}", "rating": 2} for n in range(5000))}
    total = "sum(map(owner.known, (k) => first(about(owner.known, k.note).rating)))"
    assert value_of(total, owner=owner) == 10_000
