import pytest

from vaultkit.formula.parser import parse
from vaultkit.formula.prose import in_words, is_readable


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("ceil((grit + poise) / 2)", "(Grit + Poise) / 2, rounded up"),
        ("grit - (poise - 1)", "Grit − (Poise − 1)"),
        ("max(grit, 1) * poise", "(the higher of Grit and 1) × Poise"),
        ("min(grit, poise, 3)", "the lowest of Grit, Poise and 3"),
        ("clamp(grit, -3, 3)", "Grit, held between −3 and 3"),
        ("choice(grit >= 3, 2, 0)", "2 if Grit ≥ 3, otherwise 0"),
        ('stance = "low"', "Stance is low"),
        ('!(stance = "low")', "Stance is not low"),
        ("(calm or armed) and awake", "(Calm or Armed) and Awake"),
        ("calm or (armed and awake)", "Calm or (Armed and Awake)"),
    ],
)
def test_a_formula_in_words(formula, words):
    assert is_readable(parse(formula))
    assert in_words(parse(formula), lambda name: name.text.title()) == words


@pytest.mark.parametrize(
    "formula",
    ["filter(oaths, (o) => o.kept)", "oaths[0]", "first(oaths).rating", "1 + f(2)", "grit = null"],
)
def test_what_would_read_as_code(formula):
    assert not is_readable(parse(formula))
