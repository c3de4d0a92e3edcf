"""Functions on text, and for putting values into words."""

from functools import lru_cache

from vaultkit.formula.budget import spend, spend_on_text
from vaultkit.formula.functions.registry import (
    as_list,
    as_number,
    as_text,
    as_whole,
    function,
    over_lists,
    skips_null,
)
from vaultkit.formula.values import Phrase, Value, one_or_many, pay_for, percent, shown
from vaultkit.formula.word_patterns import as_regex, matches
from vaultkit.wording import closest

_MOST_DOTS = 10
_LONGEST_NAME = 200


@function
def _string(value: Value) -> Value:
    return shown(value)


@function
@over_lists(0)
@skips_null
def _lower(text: Value) -> Value:
    return as_text(text).lower()


@function
@over_lists(0)
@skips_null
def _upper(text: Value) -> Value:
    return as_text(text).upper()


def joined(texts: list[str], separator: str) -> str:
    spend_on_text(len(texts) * len(separator))
    return separator.join(texts)


@function
def _join(values: Value, separator: Value = ", ") -> Value:
    items = one_or_many(values)
    return joined([shown(item) for item in items], as_text(separator))


@function
@over_lists(0, 1)
@skips_null
def _startswith(text: Value, start: Value) -> Value:
    return as_text(text).startswith(as_text(start))


@function
@over_lists(0, 1)
@skips_null
def _endswith(text: Value, end: Value) -> Value:
    return as_text(text).endswith(as_text(end))


@function
@over_lists(0, 1, 2)
@skips_null
def _replace(text: Value, old: Value, new: Value) -> Value:
    text, old = as_text(text), as_text(old)
    return joined(text.split(old) if old else list(text), as_text(new))


@function
@over_lists(0, 1, 2)
@skips_null
def _substring(text: Value, start: Value, end: Value = None) -> Value:
    text = as_text(text)
    ends = (max(0, as_whole(start)), len(text) if end is None else max(0, as_whole(end)))
    return text[min(ends) : max(ends)]


@function
@over_lists(0, 1, 2)
@skips_null
def _truncate(text: Value, length: Value, suffix: Value = "...") -> Value:
    text, room = as_text(text), as_whole(length) - len(as_text(suffix))
    return text[: max(0, room)] + as_text(suffix) if len(text) > room else text


def _padding(text: Value, length: Value, filler: Value) -> str:
    room, filler = max(0, as_whole(length) - len(as_text(text))), as_text(filler)
    spend_on_text(room)
    return str(filler and (filler * (room // len(filler) + 1))[:room])


@function
@over_lists(0, 1, 2)
@skips_null
def _padleft(text: Value, length: Value, filler: Value = " ") -> Value:
    return _padding(text, length, filler) + as_text(text)


@function
@over_lists(0, 1, 2)
@skips_null
def _padright(text: Value, length: Value, filler: Value = " ") -> Value:
    return as_text(text) + _padding(text, length, filler)


@function
def _words(*parts: Value) -> Value:
    """Like joining with +, but a link stays a link."""
    return Phrase(tuple(piece for part in parts for piece in ("", part)))


@function
def _dots(rating: Value) -> Value:
    if rating is None:
        return None
    return "●" * rating if 0 < as_whole(rating) <= _MOST_DOTS else str(rating)


@function
def _percent(chance: Value) -> Value:
    return percent(as_number(chance))


@function
def _signed(number: Value) -> Value:
    return f"+{shown(number)}" if as_number(number) >= 0 else shown(number)


@function
def _closest(name: Value, names: Value) -> Value:
    spend(20)
    return closest(shown(name)[:_LONGEST_NAME], map(shown, as_list(names)))


@function
def _matches(text: Value, patterns: Value, word_lists: Value = None) -> Value:
    return matches(shown(pay_for(text)), _pattern_of(_Same(patterns), _Same(word_lists)))


class _Same:
    """Equal only for the very same value. A rulebook's lists are long, and never change."""

    def __init__(self, value: Value) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.value is other.value


@lru_cache(maxsize=64)
def _pattern_of(patterns: _Same, word_lists: _Same) -> str:
    typed, lists = pay_for([patterns.value, word_lists.value])
    return as_regex(
        tuple(map(as_text, one_or_many(typed))),
        tuple((name, shown(lists[name])) for name in (lists if isinstance(lists, dict) else ())),
    )
