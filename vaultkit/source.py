"""Text with positions, and edits that keep every byte they do not name."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct

BOM = "\ufeff"
_LINE_END = re.compile(r"\r\n|\r|\n")


class Span(Struct, frozen=True, array_like=True, order=True, gc=False):
    """A stretch of a note. Lines and columns count characters from 1; the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def at(cls, line: int, column: int = 1, length: int = 0) -> "Span":
        return cls(line, column, line, column + length)


class Text(Struct, frozen=True, gc=False):
    """Part of one line, character for character as it stands in the note."""

    text: str
    line: int
    column: int

    @property
    def span(self) -> Span:
        return Span.at(self.line, self.column, len(self.text))

    def cut(self, start: int, end: int | None = None) -> "Text":
        """The slice from `start` to `end`, without the white space around it."""
        part = self.text[start:end]
        indent = len(part) - len(part.lstrip())
        return Text(part.strip(), self.line, self.column + start + indent)


class Edit(Struct, frozen=True, array_like=True, gc=False):
    """Replaces a span. Line feeds in `text` become the note's own line ends."""

    span: Span
    text: str


def normalize(saved: str) -> str:
    """The text that positions refer to: no BOM, and line feeds for line ends."""
    text = saved.removeprefix(BOM)
    return _LINE_END.sub("\n", text) if "\r" in text else text


def appended(text: str, lines: list[str]) -> Edit:
    """Adds lines at the end of a text, below a blank one."""
    *above, last = text.rsplit("\n", 2)
    if last:
        gap = "\n\n"
    elif above and not above[-1]:
        gap = ""
    else:
        gap = "\n"
    return Edit(Span.at(text.count("\n") + 1, len(last) + 1), gap + "\n".join(lines) + "\n")


def apply_edits(saved: str, edits: Iterable[Edit]) -> str:
    """Applies edits to a note as it was saved. Insertions at one place keep their order."""
    ends = _LINE_END.findall(saved)
    line_end = Counter(ends).most_common(1)[0][0] if ends else "\n"
    lines = _LINE_END.split(saved)
    starts = [0, *accumulate(len(line) + len(end) for line, end in zip(lines, ends, strict=False))]
    starts[0] = int(saved.startswith(BOM))

    def offset(line: int, column: int) -> int:
        return starts[line - 1] + column - 1 if line <= len(starts) else len(saved)

    pieces = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        start = offset(edit.span.line, edit.span.column)
        if start < done:
            raise ValueError(f"edits overlap on line {edit.span.line}")
        pieces += [saved[done:start], edit.text.replace("\n", line_end)]
        done = offset(edit.span.end_line, edit.span.end_column)
    return "".join([*pieces, saved[done:]])
