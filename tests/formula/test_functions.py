import re
from pathlib import Path

import pytest

from tests.formula.evaluating import value_of
from vaultkit.formula.evaluator import FUNCTION_NAMES
from vaultkit.formula.functions import FUNCTIONS

MANUAL = Path(__file__).parents[2].joinpath("docs/formulas.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (`.*`) \| .* \| `(.*)` \| `(.*)` \|$", MANUAL, re.MULTILINE)


@pytest.mark.parametrize(("names", "example", "result"), ROWS, ids=[row[0] for row in ROWS])
def test_the_manuals_examples(names, example, result):
    assert repr(value_of(example)) == repr(value_of(result))
    assert all(f"{name}(" in example for name in re.findall(r"\w+", names))


def test_the_manual_has_every_function():
    listed = {name for names, *_ in ROWS for name in re.findall(r"\w+", names)}
    elsewhere = {n for n, f in FUNCTIONS.items() if not f.__module__.startswith("vaultkit.formula")}
    assert set(FUNCTION_NAMES) - elsewhere <= listed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("round(-2.5)", -2),
        ("ceil([0.5, null])", [1, None]),
        ("[clamp(null, 1, 5), max([]), average([]), first(null)]", [None] * 4),
        ("minby([{a: null}, {a: 2}], (x) => x.a).a", 2),
        ('sort(["b", null, 2, "A", "a"])', [None, 2, "a", "A", "b"]),
        ('unique([1, "1", true, 1.0])', [1, "1", True]),
        ("flat([1, [2, [3, [4]]]], 2)", [1, 2, 3, [4]]),
        ("slice([1, 2, 3], -2, -1)", [2]),
        ('contains({a: 1}, "a")', True),
        ('upper(["a", null])', ["A", None]),
        ('replace("ab", "", "-")', "a-b"),
        ('substring("harbour", 4, -1)', "harb"),
        ('padleft("a", 4, "xy")', "xyxa"),
        ('split("abc", "")', ["a", "b", "c"]),
        ('split("a,b,", "(,)")', ["a", ",", "b", ",", ""]),
        ('split("a b c", " ", 2)', ["a", "b"]),
        (r'regexreplace("ab", "(a)", "$$ $& $10 $2 \1")', r"$ a a0 $2 \1b"),
        ('regextest("a", null)', False),
        ('matches("Guard my sister well", "guard _ sister")', False),
        ("map([1, 2], (a) => map([10], (b) => a + b))", [[11], [12]]),
    ],
)
def test_corners(text, expected):
    assert repr(value_of(text)) == repr(expected)
