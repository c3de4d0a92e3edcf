"""The running text of a note: where a word could be made a link without harm."""

import re

from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.inline.math import MATH
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Range, Ranges

_NOT_PROSE = re.compile(
    r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\](?:\((?:[^()\n]++|\([^()\n]*+\))*+\))?"
    r"|<(?i:(?P<element>a|code|kbd|pre))\b[^<>]*+>[^<]*+"
    r"|<%[^%]*+%>|\{\{[^{}]*+\}\}|<[^<>]*+>|&\w++;"
    r"|(?<![^\s(*_])[#^][^\s#]++"
    # Addresses, file names and paths.
    r"|(?<!\S)(?=\S*?(?:://|\w[@\\.]\w|\w/\S*\w/|(?<![^\s(])[@/]\w))\S++"
    rf"|(?s:{MATH.pattern})"
)
_LONGEST_WORD = re.compile(r"(?<!\S)\S{200,}+")


class Prose:
    """Paragraphs and the cells below a table's header. Making one may raise `TooLargeError`."""

    def __init__(self, text: str, first_line: int) -> None:
        body = Body(lines_of(text), first_line, Faults(""), Budget())
        self.lines = body.lines
        self._blocks: dict[int, tuple[int, int, bool]] = {}
        in_header = False
        for token in body.tokens:
            if token.type in ("thead_open", "thead_close"):
                in_header = token.nesting > 0
            elif token.type in ("paragraph_open", "tr_open") and not in_header:
                line, after = lines_spanned(token)
                block = body.starts[line], body.lines.end(after - 1), token.type == "tr_open"
                self._blocks |= dict.fromkeys(range(line, after), block)
        links = ((link.start, link.end) for link in body.scan.links)
        self._inert = Ranges([*body.unindexed, *body.comments.obsidian, *body.scan.code, *links])
        self._marked: dict[int, Ranges] = {}

    def holds(self, start: int, end: int) -> bool:
        block = self._blocks.get(self.lines.index(start))
        if block is None or start < block[0] or start in self._inert or end - 1 in self._inert:
            return False
        if block[0] not in self._marked:
            self._marked[block[0]] = Ranges(self._markup(block[0], block[1]))
        return start not in self._marked[block[0]] and end - 1 not in self._marked[block[0]]

    def in_table(self, offset: int) -> bool:
        return self._blocks[self.lines.index(offset)][2]

    def _markup(self, start: int, end: int) -> list[Range]:
        # A very long word is no prose, and would make the search for addresses slow.
        if _LONGEST_WORD.search(self.lines.text, start, end):
            return [(start, end)]
        return [match.span() for match in _NOT_PROSE.finditer(self.lines.text, start, end)]
