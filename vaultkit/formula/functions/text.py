"""Functions on text, and for putting values into words."""

from vaultkit.formula.functions.registry import as_list, as_number, as_text, as_whole, function
from vaultkit.formula.values import Phrase, Value, percent, shown
from vaultkit.formula.word_patterns import matches
from vaultkit.wording import closest

_MOST_DOTS = 10


@function
def _string(value: Value) -> Value:
    return shown(value)


@function
def _lower(text: Value) -> Value:
    return None if text is None else as_text(text).lower()


@function
def _upper(text: Value) -> Value:
    return None if text is None else as_text(text).upper()


@function
def _join(values: Value, separator: Value = ", ") -> Value:
    return as_text(separator).join(map(shown, values if isinstance(values, list) else [values]))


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
    return f"{'+' * (as_number(number) >= 0)}{shown(number)}"


@function
def _closest(name: Value, names: Value) -> Value:
    return closest(shown(name), map(shown, as_list(names)))


@function
def _matches(text: Value, patterns: Value, word_lists: Value = None) -> Value:
    lists = word_lists if isinstance(word_lists, dict) else {}
    return matches(
        shown(text),
        tuple(map(as_text, patterns if isinstance(patterns, list) else [patterns])),
        tuple((name, shown(words)) for name, words in lists.items()),
    )
