"""A canvas's links: the files that its cards show, and the links on its text cards."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from operator import attrgetter

from vaultkit.diagnostics import Finding
from vaultkit.source import Span
from vaultkit.syntax.body import Body, lines_of
from vaultkit.syntax.facts import Link, Note
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.limits import Budget, TooLargeError
from vaultkit.syntax.links import links_of_body
from vaultkit.syntax.positions import Lines

_STRING = r'"((?:[^"\\]++|\\.)*+)"'
_TOKEN = re.compile(rf"{_STRING}(?:\s*+:\s*+(?:{_STRING})?)?|[\[\]{{}}]")
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CARD_DEPTH = 3


class _String:
    """A JSON string's value, and where each of its characters stands in the file."""

    def __init__(self, lines: Lines, start: int, end: int) -> None:
        typed = lines.text[start:end]
        self.value = _SURROGATE.sub("\ufffd", json.loads(f'"{typed}"')).replace("\r", " ")
        self.span = lines.span(start, end)
        self._lines, self._start = lines, start
        escapes = list(_ESCAPE.finditer(typed))
        self._extra = [0, *accumulate(len(escape[0]) - 1 for escape in escapes)]
        self._escapes = [escape.start() - self._extra[n] for n, escape in enumerate(escapes)]

    def locate(self, start: int, end: int) -> Span:
        return self._lines.span(self._offset(start), self._offset(end))

    def _offset(self, index: int) -> int:
        return self._start + index + self._extra[bisect_left(self._escapes, index)]


def read_canvas(path: str, text: str) -> Note:
    """A canvas is never sound, as it has no place for a generated block."""
    rule, advice = "unreadable-note", "restore it from a backup, or from Obsidian's File recovery"
    try:
        json.loads(text if text.strip() else "{}", parse_int=float)
        budget = Budget()
        links = [link for card in _cards(lines_of(text), budget) for link in _links(card, budget)]
        return Note(path, links=tuple(sorted(links, key=attrgetter("span"))), sound=False)
    except json.JSONDecodeError as error:
        span, message = Span.at(error.lineno, error.colno), f"this canvas is damaged: {error.msg}"
    except (TooLargeError, RecursionError):
        rule, advice = "too-large", "split it, or exclude it"
        span, message = Span.at(1), "this canvas holds more than can be read"
    return Note(path, findings=(Finding(path, span, rule, message, advice),), sound=False)


def _cards(lines: Lines, budget: Budget) -> Iterator[dict[str, _String]]:
    """The standard parser gives no positions, so the valid text is gone through once more."""
    depth, section = 0, ""
    card: dict[str, _String] = {}
    for token in _TOKEN.finditer(lines.text):
        budget.spend(1, 1)
        if token[1] is None:
            depth += 1 if token[0] in "[{" else -1
            if card and depth < _CARD_DEPTH:
                yield card
                card = {}
        elif depth == 1:
            section = token[1]
        elif depth == _CARD_DEPTH and section == "nodes" and token[2]:
            card[token[1]] = _String(lines, *token.span(2))


def _links(card: dict[str, _String], budget: Budget) -> Iterator[Link]:
    if file := card.get("file") or card.get("background"):
        target = "/" + file.value.lstrip("/")
        yield Link(target, "", None, True, "card", "body", file.span, file.span, quote='"')
        if anchor := card.get("subpath"):
            subpath, span = anchor.value.removeprefix("#"), anchor.span
            yield Link(target, subpath, None, True, "card-anchor", "body", span, span, quote='"')
    if (text := card.get("text")) and "[" in text.value:
        body = Body(lines_of(text.value), 0, Faults(""), budget)
        yield from links_of_body(
            body, [*body.scan.links, *body.split_links], text.locate, quote='"'
        )
