"""A roll's dice, and what one fall of them means, for exact odds and real rolls alike."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from vaultkit.diagnostics import CannotRunError
from vaultkit.dice import MAX_FACES, Outcome, Pool, TooManyDiceError
from vaultkit.formula.values import Value, one_or_many
from vaultkit.odds.situation import Situation, caption, faulty
from vaultkit.rulebook.definitions import Formula
from vaultkit.rulebook.moves import Roll, Throw
from vaultkit.wording import key_of

MAX_TIMES = 100
"""Rolls in an extended one."""


@dataclass(frozen=True)
class Handful:
    """One of a roll's throws: a pool for each who throws it."""

    key: str
    throw: Throw
    pools: list[tuple[Value, Pool]]

    @property
    def title(self) -> str:
        return caption(self.throw)

    def named(self, outcome: Outcome | None) -> dict[str, Value]:
        """Null where nobody throws."""
        keys = [self.key, *map(key_of, self.throw.shows)]
        return dict(zip(keys, outcome, strict=True)) if outcome else dict.fromkeys(keys)


def handfuls(situation: Situation, roll: Roll) -> list[Handful]:
    found = []
    for key, throw in roll.dice.items():
        throwers = one_or_many(situation.evaluate(throw.best_of) if throw.best_of else None)
        found.append(Handful(key, throw, [(t, _pool(situation, throw, t)) for t in throwers]))
    return found


def _whole(formula: Formula, value: Value) -> int:
    if type(value) is not int:
        raise faulty(formula, "dice need a whole number here")
    return value


def _wholes(situation: Situation, formula: Formula) -> list[int]:
    value = situation.evaluate(formula)
    return [_whole(formula, each) for each in one_or_many(value)]


def _pool(situation: Situation, throw: Throw, thrower: Value) -> Pool:
    assert throw.faces is not None
    extra = {"each": thrower}
    count = _whole(throw.count, situation.evaluate(throw.count, extra)) if throw.count else 1
    keep = _whole(throw.keep, situation.evaluate(throw.keep, extra)) if throw.keep else None
    worths = _wholes(situation, throw.faces)
    if len(worths) == 1:
        worths = list(range(1, min(worths[0], MAX_FACES + 1) + 1))
    if not worths:
        raise faulty(throw.faces, "a die needs at least one face")
    watched = tuple(frozenset(_wholes(situation, faces)) for faces in throw.shows.values())
    try:
        return Pool(max(count, 0), tuple(worths), keep, watched)
    except TooManyDiceError as error:
        raise CannotRunError(str(error)) from None


class Fall(Mapping[str, Value]):
    """The dice as they fell, and the results that follow, each worked out when it is asked for."""

    def __init__(self, situation: Situation, roll: Roll, dice: dict[str, Value]) -> None:
        self._situation, self._roll = situation, roll
        self._known = dict(dice)
        self._keys = {*dice, *roll.results, "success"}

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, key: str) -> Value:
        if key not in self._known:
            self._known[key] = self._work_out(key)
        return self._known[key]

    def _work_out(self, key: str) -> Value:
        situation = self._situation
        if key == "success":
            return situation.holds(self._roll.success, self)
        result = self._roll.results[key]
        applies = result.formula and situation.holds(result.when, self)
        return situation.evaluate(result.formula, self) if result.formula and applies else None

    def with_(self, **names: Value) -> "Fall":
        """A fresh reading of the same dice, with more names."""
        worked_out = {*self._roll.results, "success"}
        dice = {key: value for key, value in self._known.items() if key not in worked_out}
        return Fall(self._situation, self._roll, dice | {key_of(k): v for k, v in names.items()})


def times(situation: Situation, roll: Roll) -> int:
    assert roll.extended is not None
    assert roll.extended.times is not None
    count = _whole(roll.extended.times, situation.evaluate(roll.extended.times))
    if not 1 <= count <= MAX_TIMES:
        raise CannotRunError(f"an extended roll has from 1 to {MAX_TIMES} rolls, not {count}")
    return count


def advance(situation: Situation, roll: Roll, fall: Fall, so_far: Value) -> Fall:
    """One roll of an extended one. In what it gives, `so_far` is the new total."""
    assert roll.extended is not None
    return fall.with_(so_far=situation.number(roll.extended.next, fall.with_(so_far=so_far)))
