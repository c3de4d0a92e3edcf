"""Dataview's inline fields: a line of `key:: value`, or `[key:: value]` and `(key:: value)`."""

import re
from collections.abc import Iterator

from vaultkit.patterns import lazy_regex
from vaultkit.source import Span
from vaultkit.syntax.facts import InlineField
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Lines, Ranges

_MARKS = lazy_regex(r"[ \t>]*+(?:(?:[-*+]|[0-9]{1,9}[.)])[ \t]++(?P<task>\[.\][ \t])?)*+")
_WRAPPED_KEY = lazy_regex(r"[\[(](?P<key>[^\[\]():]++)::")
_BRACKETS = {"[": re.compile(r"\\.|[\[\]]"), "(": re.compile(r"\\.|[()]")}
_WORD = r"\w\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
_LINE_KEY = lazy_regex(rf"[^{_WORD}]*+(?P<key>[{_WORD}][{_WORD}\s/-]*+)[_*~`]*+\s*+")
_COST = 4


def find_fields(lines: Lines, start: int, ignored: Ranges, budget: Budget) -> Iterator[InlineField]:
    """Fields count in comments and fences too. Those on a task belong to the task."""
    while (found := lines.text.find("::", start)) >= 0:
        index = lines.index(found)
        start = lines.end(index)
        line = lines.texts[index]
        budget.spend(_COST * line.count("::"), index + 1)
        marks = _MARKS.match(line)
        if marks and not marks["task"] and found not in ignored:
            fields = list(_wrapped(line, index + 1))
            yield from fields or _whole_line(line, marks.end(), index + 1)


def _wrapped(line: str, number: int) -> Iterator[InlineField]:
    done = 0
    never_closed = set()
    while key := _WRAPPED_KEY.search(line, done):
        done = key.end()
        opener = key[0][0]
        closer = None if opener in never_closed else _closer(line, done, opener)
        if closer is None:
            # Looking again from each later one would take time without bound.
            never_closed.add(opener)
            continue
        value, done = line[done:closer], closer + 1
        span = Span(number, key.start() + 1, number, done + 1)
        yield InlineField(key["key"].strip(" \t*_~`"), value.strip(), span)


def _closer(line: str, start: int, opener: str) -> int | None:
    depth = 1
    for bracket in _BRACKETS[opener].finditer(line, start):
        if len(bracket[0]) == 1:
            depth += 1 if bracket[0] == opener else -1
        if depth == 0:
            return bracket.start()
    return None


def _whole_line(line: str, start: int, number: int) -> Iterator[InlineField]:
    typed, _, value = line[start:].partition("::")
    if key := _LINE_KEY.fullmatch(typed):
        span = Span(number, start + 1, number, len(line.rstrip()) + 1)
        yield InlineField(key["key"].strip(" \t_"), value.strip(), span)
