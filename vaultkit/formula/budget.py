"""The work that an evaluation may still do.

A formula shares it with all that it calls upon, so that nesting cannot multiply work.
"""

from vaultkit.formula.errors import TooMuchWorkError
from vaultkit.formula.limits import MAX_STEPS

CHARACTERS_A_STEP = 4


class _Budget:
    __slots__ = ("depth", "left")

    def __init__(self) -> None:
        self.left = MAX_STEPS
        self.depth = 0
        """How many evaluations are under way. Work outside any is free."""


budget = _Budget()


def spend(steps: int) -> None:
    if budget.depth:
        budget.left -= steps
        if budget.left < 0:
            raise TooMuchWorkError(
                f"the formula takes more than {MAX_STEPS:,} steps; use shorter lists or less text"
            )


def spend_on_text(length: int) -> None:
    spend(length // CHARACTERS_A_STEP)
