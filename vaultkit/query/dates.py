"""Dates. One without a time zone is taken as UTC, so that every machine gives the same answer."""

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone

from vaultkit.formula.values import Record, Value
from vaultkit.query.durations import Duration
from vaultkit.query.errors import UnsupportedError

DATE = (
    r"([0-9]{4})-([0-9]{2})(?:-([0-9]{2})(?:T([0-9]{2})(?::([0-9]{2})(?::([0-9]{2})"
    r"(?:\.([0-9]{3}))?+(?:Z|([+-])([0-9]{1,2})(?::([0-9]{2}))?+)?+)?+)?+)?+)?+"
)
FROM_THE_CLOCK = r"now|today|yesterday|tomorrow|[se]o[wmy]|(?:start|end)-of-(?:week|month|year)"
CLOCK_FAULT = "it depends on today's date, and a published page does not change by itself"
_WHOLE = re.compile(DATE)
_IN_NAME = (re.compile(r"(\d{4})-(\d\d)-(\d\d)"), re.compile(r"(\d{4})(\d\d)(\d\d)"))
_MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September",
           "October", "November", "December")  # fmt: skip
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MEMBERS: dict[str, Callable[[datetime], int]] = {
    "year": lambda at: at.year,
    "month": lambda at: at.month,
    "day": lambda at: at.day,
    "hour": lambda at: at.hour,
    "minute": lambda at: at.minute,
    "second": lambda at: at.second,
    "millisecond": lambda at: at.microsecond // 1_000,
    "weekday": lambda at: at.isoweekday(),
    "week": lambda at: at.day // 7 + 1,
    "weekyear": lambda at: at.isocalendar().week,
}
_NUMBERS = {"y": "year", "M": "month", "L": "month", "d": "day", "H": "hour", "m": "minute",
            "s": "second", "E": "weekday", "c": "weekday", "W": "weekyear"}  # fmt: skip
_PRESETS = {"D": "M/d/y", "DD": "MMM d, y", "DDD": "MMMM d, y", "DDDD": "EEEE, MMMM d, y",
            "t": "h:mm a", "T": "HH:mm"}  # fmt: skip
_TOKEN = re.compile(r"'([^']*)'?|([A-Za-z])\2*")


@dataclass(frozen=True)
class Date(Record):
    type_name = "date"
    at: datetime

    def member(self, name: str) -> Value:
        return _MEMBERS[name](self.at) if name in _MEMBERS else None

    def order_key(self) -> float:
        return self.at.timestamp()

    def day(self) -> "Date":
        return Date(datetime(self.at.year, self.at.month, self.at.day, tzinfo=UTC))

    def plus(self, duration: Duration) -> "Date":
        """Whole years and months go by the calendar."""
        years, months, *rest = duration.amounts
        left = Duration((years - int(years), months - int(months), *rest))
        try:
            moved = _months_later(self.at, 12 * int(years) + int(months))
            return Date(moved + timedelta(milliseconds=round(left.order_key())))
        except (ValueError, OverflowError):
            raise UnsupportedError("a date falls outside the years 1 to 9999") from None

    def since(self, other: "Date") -> Duration:
        if self.at < other.at:
            return other.since(self).times(-1)
        months = 12 * (self.at.year - other.at.year) + self.at.month - other.at.month
        months = max(0, months - (months > 0 and _months_later(other.at, months) > self.at))
        rest = (self.at - _months_later(other.at, months)) // timedelta(milliseconds=1)
        return Duration((0, months, 0, 0, 0, 0, 0, rest)).normalized()

    def formatted(self, form: str) -> str:
        """By Luxon's tokens, in English."""
        return _TOKEN.sub(lambda token: self._token(token[0]) if token[2] else token[1], form)

    def _token(self, token: str) -> str:
        letter, width, at = token[0], len(token), self.at
        if token in _PRESETS:
            return self.formatted(_PRESETS[token])
        if letter in "MLEc" and width in (3, 4):
            name = _MONTHS[at.month - 1] if letter in "ML" else _DAYS[at.weekday()]
            return name if width == 4 else name[:3]
        if token in ("yy", "yyyy"):
            return f"{at.year:04}"[-width:]
        if token == "a":
            return "AM" if at.hour < 12 else "PM"
        if letter == "h" and width <= 2:
            return f"{at.hour % 12 or 12:0{width}}"
        if letter in _NUMBERS and width <= (1 if letter in "Ec" else 2):
            return f"{self.member(_NUMBERS[letter]):0{width}}"
        raise UnsupportedError(f'the date format "{token[:10]}" is not supported')

    def __str__(self) -> str:
        timed = self.at.hour or self.at.minute or self.at.second
        return self.formatted("h:mm a - MMMM dd, yyyy" if timed else "MMMM dd, yyyy")


def _months_later(at: datetime, months: int) -> datetime:
    year, month = divmod(12 * at.year + at.month - 1 + months, 12)
    return at.replace(year, month + 1, min(at.day, monthrange(year, month + 1)[1]))


def read_date(text: str) -> Date | None:
    """A day past the month's end runs over into the next, as in Dataview."""
    match = _WHOLE.fullmatch(text)
    if not match:
        return None
    year, month, day, hours, minutes, seconds, milliseconds = (
        int(match[group] or group == 3) for group in range(1, 8)
    )
    offset = timedelta(hours=int(match[9] or 0), minutes=int(match[10] or 0))
    try:
        first = datetime(year, month, 1, tzinfo=timezone(-offset if match[8] == "-" else offset))
        return Date(first + timedelta(day - 1, seconds, 0, milliseconds, minutes, hours))
    except (ValueError, OverflowError):
        return None


def date_within(name: str) -> Date | None:
    match = _IN_NAME[0].search(name) or _IN_NAME[1].search(name)
    try:
        return (
            Date(datetime(int(match[1]), int(match[2]), int(match[3]), tzinfo=UTC))
            if match
            else None
        )
    except ValueError:
        return None
