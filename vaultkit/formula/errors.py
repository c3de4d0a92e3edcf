"""The two ways in which a formula has no value."""

from typing import Literal

from msgspec import Struct


class FormulaError(Exception):
    """The formula is at fault: bad syntax, a wrong type, or too much work."""


class TooMuchWorkError(FormulaError):
    """The evaluation was given up at a cap."""


class MismatchError(FormulaError):
    """A value is of a type that Dataview too would refuse there."""


class Reason(Struct, frozen=True):
    """Why a value is unknown."""

    cause: Literal["missing", "unreadable", "broken", "withheld"]
    text: str
    path: str = ""
    """The note that lacks the input."""
    line: int = 0


class UnknownError(Exception):
    """An input is not to be had. This is never the same as 0 or null."""

    def __init__(self, *reasons: Reason) -> None:
        self.reasons = tuple(dict.fromkeys(reasons))

    def __str__(self) -> str:
        return "; ".join(reason.text for reason in self.reasons)

    def caused_by(self, cause: str) -> bool:
        return any(reason.cause == cause for reason in self.reasons)
