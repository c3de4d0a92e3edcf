"""Lengths of time, counted as Dataview counts them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from vaultkit.formula.values import Number, Record, Value, tidy

UNITS = ("year", "month", "week", "day", "hour", "minute", "second", "millisecond")
_DAY = 86_400_000
_MILLISECONDS = (365 * _DAY, 30 * _DAY, 7 * _DAY, _DAY, 3_600_000, 60_000, 1_000, 1)
# These disagree with the above, as Dataview's do: a month is 30 days, but also 4 weeks.
_OF_THE_NEXT = (12, 4, 7, 24, 60, 60, 1_000)
_ODD_RATES = {(0, 1): 12, (0, 2): 52, (1, 2): 4}
_SPELLINGS = ("years?|yrs?", "months?|mos?", "weeks?|wks?|w", "days?|d", "hours?|hrs?|h",
              "minutes?|mins?|m", "seconds?|secs?|s")  # fmt: skip
NUMBER = r"-?[0-9]{1,300}+(?:\.[0-9]{1,300}+)?+"
_ONE = rf"{NUMBER}\s*+(?>{'|'.join(_SPELLINGS)})"
DURATION = rf"{_ONE}(?:(?>\s*,\s*|\s*){_ONE})*+"
_WHOLE = re.compile(DURATION)
_PART = re.compile(rf"({NUMBER})\s*(?:{'|'.join(f'({s})' for s in _SPELLINGS)})")


def _rate(larger: int, smaller: int) -> Number:
    return _ODD_RATES.get((larger, smaller), _MILLISECONDS[larger] // _MILLISECONDS[smaller])


@dataclass(frozen=True)
class Duration(Record):
    type_name = "duration"
    amounts: tuple[Number, ...]
    """One for each of the `UNITS`."""

    def total(self, unit: int) -> Number:
        """Its whole length in one of the `UNITS`."""
        larger = sum(amount * _rate(at, unit) for at, amount in enumerate(self.amounts[:unit]))
        rest = (Fraction(self.amounts[at], _rate(unit, at)) for at in range(unit, len(UNITS)))
        return tidy(larger + sum(rest))

    def member(self, name: str) -> Value:
        unit = name.removesuffix("s")
        return self.total(UNITS.index(unit)) if unit in UNITS and name != "week" else None

    def order_key(self) -> Number:
        return self.total(len(UNITS) - 1)

    def __bool__(self) -> bool:
        return self.order_key() != 0

    def plus(self, other: "Duration") -> "Duration":
        return Duration(tuple(a + b for a, b in zip(self.amounts, other.amounts, strict=True)))

    def times(self, factor: Number) -> "Duration":
        return Duration(tuple(tidy(amount * factor) for amount in self.amounts))

    def normalized(self) -> "Duration":
        """Whole numbers, each less than one of the unit above."""
        sign = -1 if self.order_key() < 0 else 1
        amounts = [sign * amount for amount in self.amounts]
        for at, rate in enumerate(_OF_THE_NEXT):
            whole = int(amounts[at])
            amounts[at : at + 2] = whole, amounts[at + 1] + (amounts[at] - whole) * rate
        for at, rate in reversed(list(enumerate(_OF_THE_NEXT))):
            carried = floor(Fraction(amounts[at + 1], rate))
            amounts[at : at + 2] = amounts[at] + carried, amounts[at + 1] - carried * rate
        return Duration(tuple(tidy(sign * amount) for amount in amounts))

    def __str__(self) -> str:
        """Dataview shows nothing for a negative length, and the sign is too much to lose."""
        amounts = (round(amount) for amount in self.normalized().amounts)
        pairs = zip(amounts, UNITS, strict=True)
        return ", ".join(f"{n:,} {unit}{'' if abs(n) == 1 else 's'}" for n, unit in pairs if n)


def read_duration(text: str) -> Duration | None:
    if not _WHOLE.fullmatch(text):
        return None
    amounts: list[Number] = [0] * len(UNITS)
    for part in _PART.finditer(text):
        amounts[(part.lastindex or 0) - 2] += Fraction(part[1])
    return Duration(tuple(map(tidy, amounts)))
