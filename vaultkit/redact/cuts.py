"""Taking stretches out of a text so that it reads as if they had never been typed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from vaultkit.syntax.positions import Range

_ONLY_MARKS = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++(?:\[.\][ \t]*+)?)?")
_BLANK_LINE = re.compile(r"[ \t>]*+\n")
_SPACES = re.compile(r"[ \t]*+")
_LONE_BLOCK_ID = re.compile(r"(?:[ \t>]*+\n)++[ \t>]*+\^[A-Za-z0-9-]++[ \t]*+(?=\n)")
_OPENING_EMPHASIS = re.compile(r"(?<![^\s(\[>\"“])(?:[*_]|==|~~){1,4}+\Z")
_CLOSING_SIGNS = re.compile(r"(?:[*_.,;:!?)]|==|~~){1,8}+(?=[\s\"”’|<\]—–])")


class Cut(NamedTuple):
    start: int
    end: int
    why: str
    """For the GM's report. Empty for what is no secret, such as a generated block."""
    put: str = ""
    """What takes its place."""


def with_block_id(text: str, cut: Cut) -> Cut:
    """An id that stands alone below a block would otherwise name the block above it."""
    block_id = _LONE_BLOCK_ID.match(text, cut.end)
    return cut._replace(end=block_id.end()) if block_id else cut


class CutText:
    """A text that is cut in rounds, and knows where in the first text each cut was made."""

    def __init__(self, text: str) -> None:
        self.original = self.text = text if text.endswith("\n") else text + "\n"
        self.made: list[Cut] = []
        """By offsets in `original`."""
        self._rounds: list[tuple[list[int], list[Range]]] = []
        """Where each kept piece starts after a round, and where it stood before."""

    def cut(self, cuts: Iterable[Cut]) -> None:
        text, done, length = self.text, 0, 0
        pieces: list[str] = []
        starts: list[int] = []
        kept: list[Range] = []
        below_blank = True
        for cut in _merged(text, cuts):
            start, end = self._origin(cut.start), self._origin(max(cut.end - 1, cut.start)) + 1
            self.made.append(Cut(start, end, cut.why))
            start, end = (cut.start, cut.end) if cut.put else _widened(text, cut, done)
            start = max(start, done)
            if start > done:
                above = max(text.rfind("\n", done, start - 1) + 1, done)
                starts_line = above == 0 or text[above - 1] == "\n"
                below_blank = starts_line and bool(_BLANK_LINE.fullmatch(text, above, start))
            if cut.put:
                below_blank = False
            elif below_blank and text[end - 1] == "\n":
                end = _past_blank_line(text, start, end)
            starts.append(length)
            kept.append((done, start))
            pieces += [text[done:start], cut.put]
            length += start - done + len(cut.put)
            done = max(end, done)
        self._rounds.append(([*starts, length], [*kept, (done, len(text))]))
        text = "".join([*pieces, text[done:]])
        self.text = text if text.endswith("\n") else text + "\n"

    def _origin(self, offset: int) -> int:
        for starts, kept in reversed(self._rounds):
            piece = bisect_right(starts, offset) - 1
            offset = min(kept[piece][0] + offset - starts[piece], kept[piece][1])
        return min(offset, len(self.original) - 1)


def _merged(text: str, cuts: Iterable[Cut]) -> list[Cut]:
    merged: list[Cut] = []
    for cut in sorted(cuts, key=lambda cut: (cut.start, -cut.end, cut.put)):
        last = merged[-1] if merged else None
        gap = _SPACES.match(text, last.end) if last and not (last.put or cut.put) else None
        if last is None or (cut.start > gap.end() if gap else cut.start >= last.end):
            merged.append(cut)
        elif cut.end > last.end:
            merged[-1] = Cut(last.start, cut.end, last.why or cut.why)
    return merged


def _widened(text: str, cut: Cut, done: int) -> Range:
    """With the space that was there only for its sake: its lines, if it is all that they hold."""
    opening = _OPENING_EMPHASIS.search(text, max(cut.start - 8, done), cut.start)
    if opening and text.startswith(opening[0][::-1], cut.end):
        # Emphasis around nothing would show as its signs.
        cut, opening = cut._replace(start=opening.start(), end=cut.end + len(opening[0])), None
    spaces = _SPACES.match(text, cut.end)
    end = spaces.end() if spaces else cut.end
    begin = max(text.rfind("\n", done, cut.start) + 1, done)
    starts_line = begin == 0 or text[begin - 1] == "\n"
    is_first = starts_line and _ONLY_MARKS.fullmatch(text, begin, cut.start)
    words_end = begin + len(text[begin : cut.start].rstrip(" \t"))
    if text[end : end + 1] not in ("\n", ""):
        # A space just inside the signs of emphasis would undo it.
        if _CLOSING_SIGNS.match(text, cut.end) and not is_first:
            return words_end, cut.end
        is_spaced = opening or cut.start == 0 or text[cut.start - 1] in " \t\n"
        return cut.start, end if is_spaced else cut.end
    return (begin, min(end + 1, len(text))) if is_first else (words_end, end)


def _past_blank_line(text: str, start: int, end: int) -> int:
    """One blank line does for two. An empty one ends a quote, so a quoted one is no stand-in."""
    blank = _BLANK_LINE.match(text, end)
    above = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start]
    return blank.end() if blank and above.count(">") <= blank[0].count(">") else end
