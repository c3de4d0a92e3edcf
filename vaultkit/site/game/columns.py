"""A roll's formulas over every fall of its dice, for thousands of settings of its inputs.

`exact_odds` would take minutes over them. Here the evaluator runs each operation once for each
set of operands that it ever meets, and all the rest is looking those answers up.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import lcm

from vaultkit.formula.errors import UnknownError
from vaultkit.formula.tree import Expression, walk
from vaultkit.formula.values import Value
from vaultkit.odds.exact import falls_of
from vaultkit.odds.fall import handfuls
from vaultkit.rulebook.definitions import Formula
from vaultkit.rulebook.moves import Roll
from vaultkit.sheets.sheet import Sheet
from vaultkit.site.game.supposing import Supposed
from vaultkit.wording import key_of

Point = tuple[int, ...]
"""A value for each input."""
Column = list[int]
"""For each fall, a place in `Columns.values`. False is 0, and true is 1."""
Thrown = tuple[list[int], dict[str, Column]]
"""The weight of each fall, and the column of each name that the dice give."""

_OPERATIONS = ("binary", "logic", "not", "negate", "call")
_NULL, _TRUE, _FALSE = (Expression("constant", word) for word in ("null", "true", "false"))


def dice_keys(roll: Roll) -> set[str]:
    return {*roll.dice, *(key_of(name) for throw in roll.dice.values() for name in throw.shows)}


def throw_formulas(roll: Roll) -> list[Expression]:
    return [
        formula.expression
        for throw in roll.dice.values()
        for formula in (throw.best_of, throw.count, throw.faces, throw.keep, *throw.shows.values())
        if formula
    ]


def names_reached(roll: Roll, expressions: Iterable[Expression]) -> set[str]:
    """The keys that they read, even through a value or result, but not through a total."""
    reached: set[str] = set()
    waiting = list(expressions)
    while waiting:
        for part, _ in walk(waiting.pop()):
            if part.kind in ("name", "call") and (key := key_of(part.text)) not in reached:
                reached.add(key)
                waiting += _formulas_of(roll, key)
    return reached


def _formulas_of(roll: Roll, key: str) -> Iterator[Expression]:
    if named := roll.results.get(key) or roll.values.get(key):
        formulas = [named.formula, named.when]
    elif option := roll.options.get(key):
        formulas = [option.default]
    else:
        formulas = [roll.success if key == "success" else None]
    return (formula.expression for formula in formulas if formula)


class _Answers(dict[tuple[int, ...], int]):
    def __init__(self, work_out: Callable[[tuple[int, ...]], int]) -> None:
        self._work_out = work_out

    def __missing__(self, operands: tuple[int, ...]) -> int:
        answer = self[operands] = self._work_out(operands)
        return answer


class Columns:
    def __init__(self, nobody: Sheet, roll: Roll, inputs: list[str]) -> None:
        self._nobody, self._roll, self._inputs = nobody, roll, inputs
        self._dice = dice_keys(roll)
        self._throwing = names_reached(roll, throw_formulas(roll))
        self.values: list[Value] = [False, True]
        """An `UnknownError` stands for a value, since what reads it may never need it."""
        self._places = {"False": 0, "True": 1}
        self._thrown: dict[object, Thrown] = {}
        self.falls = self._kept(self._throwing, self._throw)
        self.of = cache(self._named)

    def situation(self, point: Point) -> Supposed:
        return Supposed(self._nobody, self._roll, dict(zip(self._inputs, point, strict=False)))

    def inputs_of(self, key: str) -> list[int]:
        """The places of the inputs that a name's column depends on."""
        reached = names_reached(self._roll, [Expression("name", key)]) | self._throwing
        return [place for place, each in enumerate(self._inputs) if each in reached]

    def _place(self, value: Value) -> int:
        place = self._places.setdefault(repr(value), len(self.values))
        if place == len(self.values):
            self.values.append(value)
        return place

    def _kept(self, reached: set[str], work: Callable[[Point], Value]) -> Callable[[Point], Value]:
        """Works it out once for each setting of the inputs that it reaches."""
        places = [place for place, key in enumerate(self._inputs) if key in reached]
        known: dict[Point, Value] = {}

        def recall(point: Point) -> Value:
            setting = tuple([point[place] for place in places])
            if setting not in known:
                known[setting] = work(point)
            return known[setting]

        return recall

    def _throw(self, point: Point) -> Thrown:
        situation = self.situation(point)
        pools = tuple(tuple(p for _, p in each.pools) for each in handfuls(situation, self._roll))
        if pools not in self._thrown:
            self._thrown[pools] = self._weighed(situation)
        return self._thrown[pools]

    def _weighed(self, situation: Supposed) -> Thrown:
        falls = falls_of(situation, self._roll)
        whole = lcm(*(chance.denominator for _, chance in falls))
        weights = [chance.numerator * (whole // chance.denominator) for _, chance in falls]
        return weights, {key: [self._place(fall[key]) for fall, _ in falls] for key in self._dice}

    def _named(self, key: str) -> Callable[[Point], Column]:
        if key in self._dice:
            return lambda point: self.falls(point)[1][key]
        result = self._roll.results.get(key)
        formula, when = (result.formula, result.when) if result else (self._roll.success, None)
        assert formula is not None
        expression = formula.expression
        if not result:
            expression = Expression("call", "choice", (expression, _TRUE, _FALSE))
        elif when:
            expression = Expression("call", "choice", (when.expression, expression, _NULL))
        return self._column(expression)

    def _is_thrown(self, key: str) -> bool:
        return key in self._dice or key in self._roll.results or key == "success"

    def _column(self, expression: Expression) -> Callable[[Point], Column]:
        reached = names_reached(self._roll, [expression])
        if expression.kind == "name" and self._is_thrown(key_of(expression.text)):
            return self.of(key_of(expression.text))
        if not any(map(self._is_thrown, reached)):
            formula = Formula("", expression, self._roll.place)
            value = self._kept(reached, lambda at: self._answer(self.situation(at), formula, {}))
            return lambda point: [value(point)] * len(self.falls(point)[0])
        return self._kept(reached | self._throwing, self._operation(expression))

    def _operation(self, expression: Expression) -> Callable[[Point], Column]:
        if expression.kind in _OPERATIONS and all(p.kind != "lambda" for p in expression.parts):
            operands = {f"#{n}": part for n, part in enumerate(expression.parts)}
            names = tuple(Expression("name", name) for name in operands)
            expression = Expression(expression.kind, expression.text, names)
        else:
            free = (p for p, bound in walk(expression) if p.kind == "name" and p.text not in bound)
            operands = {key_of(part.text): part for part in free}
        columns = [self._column(operand) for operand in operands.values()]
        formula, situation = Formula("", expression, self._roll.place), self.situation(())
        answers = _Answers(
            lambda places: self._answer(
                situation, formula, dict(zip(operands, places, strict=True))
            )
        )
        return lambda point: list(
            map(answers.__getitem__, zip(*[c(point) for c in columns], strict=True))
        )

    def _answer(self, situation: Supposed, formula: Formula, operands: dict[str, int]) -> int:
        try:
            return self._place(situation.evaluate(formula, _Operands(operands, self.values)))
        except UnknownError as unknown:
            return self._place(unknown)


class _Operands(dict[str, Value]):
    def __init__(self, places: dict[str, int], values: list[Value]) -> None:
        super().__init__({name: values[place] for name, place in places.items()})

    def __getitem__(self, name: str) -> Value:
        value = super().__getitem__(name)
        if isinstance(value, UnknownError):
            raise UnknownError(*value.reasons)
        return value
