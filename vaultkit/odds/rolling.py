"""Rolls a roll's dice."""

from dataclasses import dataclass
from random import Random

from vaultkit.dice import Pool
from vaultkit.formula.values import Value
from vaultkit.odds.fall import Fall, Handful, advance, handfuls, times
from vaultkit.odds.situation import Situation
from vaultkit.rulebook.moves import Roll


@dataclass(frozen=True)
class Thrown:
    handful: Handful
    thrower: Value
    pool: Pool
    faces: list[int]

    @property
    def total(self) -> Value:
        return self.pool.read(self.faces)[0]


@dataclass(frozen=True)
class Rolled:
    thrown: list[Thrown]
    fall: Fall


def roll_dice(situation: Situation, roll: Roll, random: Random) -> list[Rolled]:
    """One roll; or, for an extended one, each until it succeeds or the rolls run out."""
    dice = handfuls(situation, roll)

    def once() -> Rolled:
        thrown = [Thrown(h, who, pool, pool.roll(random)) for h in dice for who, pool in h.pools]
        named: dict[str, Value] = {}
        for handful in dice:
            outcomes = (each.pool.read(each.faces) for each in thrown if each.handful is handful)
            named |= handful.named(max(outcomes, default=None))
        return Rolled(thrown, Fall(situation, roll, named))

    if not roll.extended:
        return [once()]
    rolls = []
    so_far = situation.number(roll.extended.start) or 0
    for _ in range(times(situation, roll)):
        rolled = once()
        fall = advance(situation, roll, rolled.fall, so_far)
        rolls.append(Rolled(rolled.thrown, fall))
        so_far = fall["sofar"]
        if fall["success"]:
            break
    return rolls
