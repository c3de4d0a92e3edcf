"""Exact distributions, on icepool."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from math import prod
from random import Random
from typing import Any

MAX_DICE = 100
MAX_FACES = 1_000
MAX_TOTAL = 2_000
"""Dice times faces."""
MAX_KEPT = 400
"""Dice times faces, when only some are kept."""
MAX_COMBINATIONS = 100_000


class TooManyDiceError(Exception):
    pass


class Dice:
    """The outcomes of a throw. The functions below memoise, so equal throws are one object."""

    def __init__(self, die: Any) -> None:
        self._die = die

    def __len__(self) -> int:
        return len(self._die)

    def chances(self) -> dict[Any, Fraction]:
        total = self._die.denominator()
        return {outcome: Fraction(ways, total) for outcome, ways in self._die.items() if ways}

    def __str__(self) -> str:
        return f"{self._die.min_outcome()} to {self._die.max_outcome()}"


def check_size(count: int, faces: int) -> None:
    if count > MAX_DICE or faces > MAX_FACES or count * faces > MAX_TOTAL:
        raise TooManyDiceError(
            f"{count}d{faces} is past the limit of {MAX_DICE} dice, {MAX_FACES:,} faces "
            f"and a highest total of {MAX_TOTAL:,}"
        )


@lru_cache(maxsize=256)
def total_of(count: int, faces: int) -> Dice:
    check_size(count, faces)
    import icepool

    return Dice(count @ icepool.d(faces))


@lru_cache(maxsize=4096, typed=True)
def lift(function: Callable[..., Any], *operands: Any) -> Dice:
    """Applies a function to every combination of outcomes. The dice are independent."""
    if prod(len(o) for o in operands if isinstance(o, Dice)) > MAX_COMBINATIONS:
        raise TooManyDiceError(f"these dice fall in more than {MAX_COMBINATIONS:,} ways")
    import icepool

    dice = [o._die if isinstance(o, Dice) else icepool.Die([o]) for o in operands]
    return Dice(icepool.map(function, *dice, star=False).simplify())


@lru_cache(maxsize=4096)
def chance_of(dice: Dice) -> Fraction:
    """The chance of an outcome that is true."""
    return sum((chance for outcome, chance in dice.chances().items() if outcome), Fraction())


Outcome = tuple[Any, ...]
"""A pool's total, then whether it shows each watched set of faces."""


@dataclass(frozen=True)
class Pool:
    """Dice thrown together, to be worked out exactly or rolled."""

    count: int
    worths: tuple[int, ...]
    """Of each face, from the 1 up."""
    keep: int | None = None
    """So many of the best; below zero, of the worst."""
    watched: tuple[frozenset[int], ...] = ()

    def __post_init__(self) -> None:
        check_size(self.count, max(len(self.worths), max(self.worths) - min(self.worths)))
        if self.keep is not None and (self.watched or self.count * len(self.worths) > MAX_KEPT):
            raise TooManyDiceError(
                f"when only some dice are kept, dice times faces is at most {MAX_KEPT}, "
                "and no face can be watched for"
            )

    def roll(self, random: Random) -> list[int]:
        return [random.randint(1, len(self.worths)) for _ in range(self.count)]

    def kept(self, faces: list[int]) -> list[int]:
        """The places of the dice that count."""
        places = sorted(range(len(faces)), key=lambda place: self.worths[faces[place] - 1])
        if self.keep is None:
            return places
        return places[: -self.keep] if self.keep < 0 else places[::-1][: self.keep]

    def read(self, faces: list[int]) -> Outcome:
        total = sum(self.worths[faces[place] - 1] for place in self.kept(faces))
        return (total, *(not watched.isdisjoint(faces) for watched in self.watched))


def _joined(one: Outcome, other: Outcome) -> Outcome:
    return (one[0] + other[0], *map(max, one[1:], other[1:]))


@lru_cache(maxsize=256)
def outcomes_of(pool: Pool) -> dict[Outcome, Fraction]:
    if not pool.count or pool.keep == 0:
        return {pool.read([]): Fraction(1)}
    import icepool

    if pool.watched:
        die = icepool.Die([pool.read([face + 1]) for face in range(len(pool.worths))])
        thrown = reduce(lambda a, b: icepool.map(_joined, a, b, star=False), [die] * pool.count)
        return Dice(thrown).chances()
    die = icepool.Die(pool.worths)
    if pool.keep is None:
        thrown = pool.count @ die
    else:
        pick = die.lowest if pool.keep < 0 else die.highest
        thrown = pick(pool.count, min(abs(pool.keep), pool.count))
    return {(total,): chance for total, chance in Dice(thrown).chances().items()}


def best_of(pools: list[Pool]) -> dict[Outcome, Fraction]:
    """The highest outcome of several pools."""
    best = outcomes_of(pools[0])
    for pool in pools[1:]:
        best, so_far = defaultdict(Fraction), best
        for (one, chance), (other, its) in product(so_far.items(), outcomes_of(pool).items()):
            best[max(one, other)] += chance * its
    return best
