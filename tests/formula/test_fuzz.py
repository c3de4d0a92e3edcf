from collections import Counter
from random import Random

from tests.formula.evaluating import value_of
from tests.formula.generated import ATOMS, formula, mangled
from vaultkit.formula.errors import FormulaError, UnknownError
from vaultkit.formula.evaluator import FUNCTION_NAMES
from vaultkit.formula.operators import Row
from vaultkit.formula.ranges import read_range
from vaultkit.formula.values import shown


def test_a_formula_has_a_value_or_one_of_two_errors():
    random, ends = Random(1), Counter()
    atoms = (*ATOMS, "d6", "(d4 > 2)", "lost", "table", 'words("a", 1)')
    table = [Row({"a": read_range("1-3")})]
    for _ in range(6000):
        text = formula(random, atoms, sorted(FUNCTION_NAMES), random.randint(1, 3))
        try:
            shown(value_of(mangled(random, text) if random.random() < 0.2 else text, table=table))
            ends["value"] += 1
        except (FormulaError, UnknownError) as error:
            ends[type(error)] += 1
    assert min(ends["value"], ends[FormulaError], ends[UnknownError]) > 100
