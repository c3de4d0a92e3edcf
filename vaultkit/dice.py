"""Exact distributions, on icepool."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

MAX_DICE = 100
MAX_FACES = 1_000
MAX_TOTAL = 2_000
"""Dice times faces."""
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
