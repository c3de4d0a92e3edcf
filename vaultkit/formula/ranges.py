"""Ranges of numbers, as tables print them: `2–10`, `11 to 75`, `5001+`."""

import re
from dataclasses import dataclass

from vaultkit.formula.values import Number, Record, Value
from vaultkit.patterns import lazy_regex

_NUMBER = r"[+-]?\d{1,3}(?:,\d{3}){1,5}|[+-]?\d{1,18}"
_RANGE = lazy_regex(
    rf"(?:(?P<below>up to|≤|<=)\s*)?(?P<low>{_NUMBER})"
    rf"(?:\s*(?:[-–—]|to|\.\.)\s*(?P<high>{_NUMBER}))?"
    r"\s*(?:(?P<up>\+|(?:and|or) (?:up|more|over|above|higher))"
    r"|(?P<down>(?:and|or) (?:less|fewer|under|below|lower)))?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Range(Record):
    """An end that is None is open."""

    low: int | None
    high: int | None
    text: str

    def holds(self, number: Number) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )

    def member(self, name: str) -> Value:
        return {"low": self.low, "high": self.high}.get(name)

    def __str__(self) -> str:
        return self.text


def read_range(text: str) -> Range | None:
    """A single number is a range of one."""
    match = _RANGE.fullmatch(text.replace("−", "-"))
    if not match:
        return None
    # Percentile tables print a hundred as 00.
    low, high = (
        100 if end == "00" else int(end.replace(",", ""))
        for end in (match["low"], match["high"] or match["low"])
    )
    if match["low"] == "00" and match["high"]:
        low = 0
    open_below = match["below"] or match["down"]
    return Range(None if open_below else low, None if match["up"] else high, text)
