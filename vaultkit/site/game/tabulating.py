"""One roll's odds for every setting of a few numbers. A roll that needs more has no table."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import compress, product
from math import prod
from operator import not_

from vaultkit.diagnostics import CannotRunError
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.tree import Expression
from vaultkit.formula.values import Value, order_key, shown
from vaultkit.odds.fall import handfuls
from vaultkit.rulebook.moves import Roll
from vaultkit.sheets.sheet import Sheet
from vaultkit.site.game.columns import Columns, Point, names_reached, throw_formulas
from vaultkit.site.game.phrasing import heading_of
from vaultkit.site.game.supposing import Supposed
from vaultkit.wording import key_of

_MOST_INPUTS = 3
_MOST_DICE = 20
_MOST_THROWN_TO_KEEP, _MOST_KEPT = 10, 6
_MOST_BONUS = 20
_HIGHEST = 100
_MOST_CELLS = 4_000
_MOST_FALLS = 1_500_000
"""In all the cells of one table."""
_COARSE_STEP = 5


@dataclass(frozen=True)
class Input:
    key: str
    title: str
    values: range
    help: str


@dataclass(frozen=True)
class Cell:
    chance: str
    chart: int
    """A place in `OddsTable.charts`."""
    winning: tuple[int, ...]
    """The places of its bars that always mean success."""


Chart = tuple[tuple[str, str, int], ...]
"""Each outcome, its chance, and its height in hundredths of the tallest."""


@dataclass
class OddsTable:
    inputs: list[Input]
    chart_title: str
    cells: dict[Point, Cell | None] = field(default_factory=dict)
    """The last input runs fastest. None is for numbers that the rules do not allow."""
    charts: dict[Chart, int] = field(default_factory=dict)


def tenths(ways: int, whole: int) -> str:
    """A percentage that is never rounded to certain or to impossible."""
    if ways in (0, whole):
        return "100%" if ways else "0%"
    rounded = (ways * 2_000 + whole) // (2 * whole)
    return {0: "<0.1%", 1_000: ">99.9%"}.get(rounded) or f"{rounded // 10}.{rounded % 10}%"


def tabulate(nobody: Sheet, roll: Roll) -> OddsTable | None:
    if roll.extended or nobody.ruleset.broken or not (roll.dice and roll.success):
        return None
    try:
        keys = _input_keys(roll)
        columns = Columns(nobody, roll, keys)
        inputs = _affordable(roll, columns, _ranges(nobody, roll, keys))
        return _without_flat_end(_filled(roll, columns, inputs)) if inputs is not None else None
    except (UnknownError, CannotRunError, RecursionError):
        return None


def _input_keys(roll: Roll) -> list[str]:
    """The totals that matter, then the number options that matter and are not just 0 if unsaid."""
    reached = names_reached(roll, [Expression("name", "success"), *throw_formulas(roll)])
    options = (
        key
        for key, option in roll.options.items()
        if option.type == "number"
        and not (option.choices or option.one_of)
        and (option.required or option.default)
    )
    return [key for key in (*roll.totals, *options) if key in reached]


def _ranges(nobody: Sheet, roll: Roll, keys: list[str]) -> list[Input]:
    """As many dice as a table has, bonuses up to a die's worth, and any number within reach."""
    throws = roll.dice.values()
    counting = names_reached(roll, [throw.count.expression for throw in throws if throw.count])
    keeping = names_reached(roll, [throw.keep.expression for throw in throws if throw.keep])
    most_dice = _MOST_THROWN_TO_KEEP if any(throw.keep for throw in throws) else _MOST_DICE
    tops = {
        key: _MOST_KEPT if key in keeping and (key not in counting or place) else most_dice
        for place, key in enumerate(key for key in keys if key in counting | keeping)
    }
    situation = Supposed(nobody, roll, dict.fromkeys(keys, 1) | tops)
    pools = [pool for handful in handfuls(situation, roll) for _, pool in handful.pools]
    bonus = max([_MOST_BONUS, *(len(pool.worths) for pool in pools)])
    bonuses = {key: bonus for key in keys if key in roll.totals and key not in tops}
    highest = (max(pool.worths) * abs(pool.keep or pool.count) for pool in pools)
    reach = max(highest, default=0) + bonus * bool(bonuses)
    limits, inputs = Supposed(nobody, roll, {}), []
    for key in keys:
        definition = roll.totals.get(key) or roll.options[key]
        low = limits.number(definition.min)
        low = int(key not in bonuses) if low is None else int(low)
        high = limits.number(getattr(definition, "max", None))
        high = (tops | bonuses).get(key, reach) if high is None else int(high)
        values = range(low, min(high, low + _HIGHEST) + 1)
        inputs.append(Input(key, heading_of(definition), values, getattr(definition, "help", "")))
    return inputs


def _affordable(roll: Roll, columns: Columns, inputs: list[Input]) -> list[Input] | None:
    """A table that is too large first takes its numbers to reach in fives, then smaller totals."""
    if len(inputs) > _MOST_INPUTS or not all(each.values for each in inputs):
        return None
    falls = len(columns.falls(tuple(each.values[-1] for each in inputs))[0])
    coarse = [
        replace(each, values=each.values[-each.values[0] % _COARSE_STEP :: _COARSE_STEP])
        if each.key in roll.options and len(each.values) > _MOST_DICE
        else each
        for each in inputs
    ]
    short = [replace(each, values=each.values[:16]) for each in coarse]
    for trial in (inputs, coarse, short):
        cells = prod(len(each.values) for each in trial)
        if cells <= _MOST_CELLS and cells * falls <= _MOST_FALLS:
            return trial
    return None


def _filled(roll: Roll, columns: Columns, inputs: list[Input]) -> OddsTable:
    charted = key_of(roll.chart) or next(iter(roll.dice))
    table = OddsTable(inputs, heading_of(roll.results.get(charted) or roll.dice[charted]))
    successes, outcomes = columns.of("success"), columns.of(charted)
    charting = columns.inputs_of(charted)
    drawn: dict[Point, tuple[int, list[int]]] = {}
    checked = [f.expression for c in roll.checks.values() for f in (c.when, c.require) if f]
    is_checked = not names_reached(roll, checked).isdisjoint(each.key for each in inputs)
    for point in product(*(each.values for each in inputs)):
        if is_checked and _is_refused(columns.situation(point)):
            table.cells[point] = None
            continue
        weights, wins, column = columns.falls(point)[0], successes(point), outcomes(point)
        _known(columns.values[max(wins)])
        setting = tuple([point[place] for place in charting])
        if setting not in drawn:
            chart, bars = _chart(columns.values, column, weights)
            drawn[setting] = table.charts.setdefault(chart, len(table.charts)), bars
        number, bars = drawn[setting]
        losing = set(compress(column, map(not_, wins)))
        winning = tuple([place for place, bar in enumerate(bars) if bar not in losing])
        chance = tenths(sum(compress(weights, wins)), sum(weights))
        table.cells[point] = Cell(chance, number, winning)
    return table


def _is_refused(situation: Supposed) -> bool:
    """A condition on who takes part is taken as met."""
    for check in situation.checks.values():
        try:
            if situation.holds(check.when) and not situation.holds(check.require):
                return True
        except (UnknownError, CannotRunError):
            continue
    return False


def _known(value: Value) -> Value:
    if isinstance(value, UnknownError):
        raise value
    return value


def _chart(values: list[Value], column: list[int], weights: list[int]) -> tuple[Chart, list[int]]:
    """With the place in `values` of each bar. A long tail of unlikely outcomes is left off."""
    ways: Counter[int] = Counter()
    for place, weight in zip(column, weights, strict=True):
        ways[place] += weight
    ways = Counter({place: n for place, n in ways.items() if _known(values[place]) is not None})
    whole, most = ways.total(), max(ways.values(), default=0)
    bars = sorted(ways, key=lambda place: order_key(values[place]))
    while bars and ways[bars[-1]] * 2_000 < whole:
        bars.pop()
    chart = [(shown(values[b]), tenths(ways[b], whole), ways[b] * 100 // most) for b in bars]
    return tuple(chart), bars


def _without_flat_end(table: OddsTable) -> OddsTable:
    """The last input stops where the roll has become impossible whatever the others are."""
    if table.inputs:
        last = table.inputs[-1]
        possible = [at[-1] for at, cell in table.cells.items() if cell and cell.chance != "0%"]
        kept = last.values.index(max(possible, default=last.values[-1])) + 1
        table.inputs[-1] = replace(last, values=last.values[:kept])
        table.cells = {at: c for at, c in table.cells.items() if at[-1] in last.values[:kept]}
    return table
