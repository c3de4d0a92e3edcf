"""A roll's exact odds: every way that its dice can fall, with its chance."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import prod

from vaultkit.diagnostics import CannotRunError
from vaultkit.dice import MAX_COMBINATIONS, best_of
from vaultkit.formula.values import Value, is_number, order_key, shown, tidy
from vaultkit.odds.fall import Fall, Handful, advance, handfuls, times
from vaultkit.odds.situation import Situation, caption
from vaultkit.rulebook.moves import Roll
from vaultkit.wording import key_of

NOT_YET = "later"
Falls = list[tuple[Fall, Fraction]]


@dataclass(frozen=True)
class Spread:
    """The outcomes of one result, in order. They add up to 1, given that it applies at all."""

    name: str
    title: str
    chances: dict[Value, Fraction]
    winning: set[Value] = field(default_factory=set)
    """Those that always mean success."""

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.chances) and all(isinstance(outcome, bool) for outcome in self.chances)

    @property
    def summary(self) -> Value:
        """The chance of a yes, or the average number."""
        if not self.chances or not (self.is_yes_or_no or all(map(is_number, self.chances))):
            return None
        return tidy(sum((o * chance for o, chance in self.chances.items()), Fraction()))


@dataclass(frozen=True)
class Odds:
    chance: Fraction
    chart: Spread
    results: dict[str, Spread] = field(default_factory=dict)
    done_by: list[Fraction] = field(default_factory=list)
    """For an extended roll, the chance of being done by each of its rolls."""


def falls_of(situation: Situation, roll: Roll) -> Falls:
    throws = [_ways(handful) for handful in handfuls(situation, roll)]
    _refuse_past(prod(map(len, throws)))
    falls = []
    for way in product(*throws):
        dice = {key: value for named, _ in way for key, value in named.items()}
        falls.append((Fall(situation, roll, dice), Fraction(prod(chance for _, chance in way))))
    return falls


def _ways(handful: Handful) -> list[tuple[dict[str, Value], Fraction]]:
    if not handful.pools:
        return [(handful.named(None), Fraction(1))]
    outcomes = best_of([pool for _, pool in handful.pools])
    return [(handful.named(outcome), chance) for outcome, chance in outcomes.items()]


def _refuse_past(ways: int) -> None:
    if ways > MAX_COMBINATIONS:
        raise CannotRunError(f"these dice can fall in more than {MAX_COMBINATIONS:,} ways")


def _chance(falls: Iterable[tuple[Fall, Fraction]]) -> Fraction:
    return sum((chance for fall, chance in falls if fall["success"]), Fraction())


def chance_of_success(situation: Situation, roll: Roll) -> Fraction:
    if roll.extended:
        return exact_odds(situation, roll).chance
    return _chance(falls_of(situation, roll))


def exact_odds(situation: Situation, roll: Roll) -> Odds:
    falls = falls_of(situation, roll)
    if roll.extended:
        return _extended(situation, roll, falls)
    charted = key_of(roll.chart) or next(iter(roll.dice))
    chance, chart = _chance(falls), _spread(roll, charted, falls)
    labelled = (key for key, result in roll.results.items() if result.label)
    return Odds(chance, chart, {key: _spread(roll, key, falls) for key in labelled})


def _spread(roll: Roll, key: str, falls: Falls) -> Spread:
    chances: dict[Value, Fraction] = defaultdict(Fraction)
    losing = set()
    for fall, chance in falls:
        if (value := fall[key]) is not None:
            outcome = value if isinstance(value, int | Fraction) else shown(value)
            chances[outcome] += chance
            if not fall["success"]:
                losing.add(outcome)
    whole = sum(chances.values())
    definition = roll.results.get(key) or roll.dice[key]
    return Spread(
        definition.name,
        caption(definition),
        {outcome: chances[outcome] / whole for outcome in sorted(chances, key=order_key)},
        chances.keys() - losing,
    )


def _extended(situation: Situation, roll: Roll, falls: Falls) -> Odds:
    assert roll.extended is not None
    steps: dict[Value, dict[Value, Fraction]] = {}
    """From each total so far, the chance of each next one. None stands for being done."""

    def step(so_far: Value) -> dict[Value, Fraction]:
        if so_far not in steps:
            _refuse_past(len(steps) * len(falls))
            steps[so_far] = defaultdict(Fraction)
            for fall, chance in falls:
                after = advance(situation, roll, fall, so_far)
                steps[so_far][None if after["success"] else after["sofar"]] += chance
        return steps[so_far]

    going = {situation.number(roll.extended.start) or 0: Fraction(1)}
    done_at: dict[Value, Fraction] = {}
    done_by = [Fraction()]
    for number in range(1, times(situation, roll) + 1):
        going, before = defaultdict(Fraction), going
        for so_far, chance in before.items():
            for after, its_chance in step(so_far).items():
                going[after] += chance * its_chance
        done_at[number] = going.pop(None, Fraction())
        done_by.append(done_by[-1] + done_at[number])
    chart = Spread(
        "done_at", roll.extended.label, done_at | {NOT_YET: 1 - done_by[-1]}, set(done_at)
    )
    return Odds(done_by[-1], chart, done_by=done_by[1:])
