"""Functions that take a regular expression, as JavaScript spells them."""

import re
from typing import Any

from vaultkit.formula.budget import spend_on_text
from vaultkit.formula.functions.registry import as_text, as_whole, function, over_lists, skips_null
from vaultkit.formula.limits import PATTERN_SECONDS
from vaultkit.formula.regexes import using
from vaultkit.formula.values import Value

_GROUP = re.compile(r"\$([$&]|[1-9]\d?|<\w+>)")


def _found(pattern: str, text: str) -> bool:
    return bool(using(pattern, lambda compiled: compiled.search(text, timeout=PATTERN_SECONDS)))


@function
@over_lists(0, 1)
def _regextest(pattern: Value, text: Value) -> Value:
    return None not in (pattern, text) and _found(as_text(pattern), as_text(text))


@function
@over_lists(0, 1)
def _regexmatch(pattern: Value, text: Value) -> Value:
    if None in (pattern, text):
        return False
    anchored = as_text(pattern).startswith("^") or as_text(pattern).endswith("$")
    return _found(as_text(pattern) if anchored else f"^{as_text(pattern)}$", as_text(text))


@function
@over_lists(0, 1)
@skips_null
def _containsword(text: Value, word: Value) -> Value:
    return _found(rf"\b{re.escape(as_text(word).lower())}\b", as_text(text).lower())


@function
@over_lists(0, 1, 2)
@skips_null
def _regexreplace(text: Value, pattern: Value, replacement: Value) -> Value:
    text, replacement = as_text(text), as_text(replacement)

    def replace(match: Any) -> str:
        spend_on_text(len(replacement) + 8)
        return _GROUP.sub(lambda sign: _group(match, sign[1]), replacement)

    return using(as_text(pattern), lambda each: each.sub(replace, text, timeout=PATTERN_SECONDS))


def _group(match: Any, name: str) -> str:
    """What `$name` stands for in a replacement."""
    number = "0" if name == "&" else name
    try:
        found = match[int(number) if number.isdigit() else name[1:-1]] or ""
    except IndexError:
        if len(name) == 2:
            return _group(match, name[0]) + name[1]
        return "$" if name == "$" else f"${name}"
    spend_on_text(len(found))
    return found


@function
@skips_null
def _split(text: Value, pattern: Value, most: Value = -1) -> Value:
    text = as_text(text)
    pieces = using(as_text(pattern), lambda compiled: _pieces(compiled, text))
    return pieces if as_whole(most) < 0 else pieces[:most]


def _pieces(compiled: Any, text: str) -> list[str]:
    pieces: list[str] = []
    done = 0
    for match in compiled.finditer(text, timeout=PATTERN_SECONDS):
        # A match of nothing makes no empty piece.
        if match.end() > done and match.start() < len(text):
            pieces += [text[done : match.start()], *match.groups("")]
            spend_on_text(sum(len(group) + 4 for group in match.groups("")) + 4)
            done = match.end()
    return [*pieces, text[done:]]
