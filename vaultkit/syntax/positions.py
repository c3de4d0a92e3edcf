"""From offsets in a note's text to lines and columns."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from vaultkit.source import Span

Range = tuple[int, int]
"""Offsets, the end exclusive."""


class Lines:
    """Where each line of a text begins and ends. Indexes count from 0, spans from 1."""

    __slots__ = ("begins", "text", "texts")

    def __init__(self, text: str) -> None:
        self.text = text
        self.texts = text.split("\n")
        self.begins = [0, *accumulate([len(line) + 1 for line in self.texts])]

    def index(self, offset: int) -> int:
        return bisect_right(self.begins, offset) - 1

    def end(self, index: int) -> int:
        return self.begins[index + 1] - 1

    def span(self, start: int, end: int) -> Span:
        begins = self.begins
        line = last = bisect_right(begins, start)
        if end >= begins[line]:
            last = bisect_right(begins, end)
        return Span(line, start - begins[line - 1] + 1, last, end - begins[last - 1] + 1)

    def offsets(self, span: Span) -> Range:
        return (
            self.begins[span.line - 1] + span.column - 1,
            self.begins[span.end_line - 1] + span.end_column - 1,
        )


class Ranges:
    """Stretches of a text, merged where they overlap."""

    __slots__ = ("edges",)

    def __init__(self, ranges: Iterable[Range] = ()) -> None:
        edges: list[int] = []
        done = -1
        for start, end in sorted(ranges):
            if start > done:
                edges += (start, end)
                done = end
            elif end > done:
                edges[-1] = done = end
        self.edges = edges

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self.edges, offset) % 2 == 1

    def __iter__(self) -> Iterator[Range]:
        return zip(self.edges[::2], self.edges[1::2], strict=True)

    def blank(self, text: str) -> str:
        """The text with spaces for these stretches, its line ends kept."""
        pieces = []
        done = 0
        for start, end in self:
            spaces = "\n".join([" " * len(line) for line in text[start:end].split("\n")])
            pieces += [text[done:start], spaces]
            done = end
        return "".join([*pieces, text[done:]])
