"""One reading of a note's body, from which both its facts and its tree are taken."""

import re

from markdown_it.token import Token
from msgspec.structs import replace

from vaultkit.source import Text
from vaultkit.syntax.block.parser import parse_blocks
from vaultkit.syntax.block.table import cells
from vaultkit.syntax.comments import find_comments
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.inline.markdown_link import definition
from vaultkit.syntax.inline.scan import FoundLink, Scan
from vaultkit.syntax.inline.scanner import SIGN, scan_comment, scan_html, scan_text
from vaultkit.syntax.limits import MAX_LINES, Budget, TooLargeError
from vaultkit.syntax.positions import Lines, Range, Ranges
from vaultkit.syntax.regions import find_markers, pair_markers

BLOCK_ID = re.compile(r"\^(?:(?<![^\s>]\^)|(?<=\]\]\^))(?P<name>[A-Za-z0-9-]++)[ \t]*+$")
_LINK_WITH_BAR = re.compile(r"\[\[[^\[\]|]*+(?:\|[^\[\]|]*+)+\]\]")


def lines_of(text: str) -> Lines:
    """Raises `TooLargeError` before a flood of line ends can fill the memory."""
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise TooLargeError(f"this note has more than {MAX_LINES:,} lines", MAX_LINES + 1)
    return Lines(text if text.endswith("\n") else text + "\n")


def lines_spanned(token: Token) -> list[int]:
    """The indexes of a block's first line and of the line after its last."""
    assert token.map is not None
    return token.map


class Body:
    """Everything here is by offset. Making one raises `TooLargeError` past a limit."""

    def __init__(self, lines: Lines, first_line: int, faults: Faults, budget: Budget) -> None:
        state = parse_blocks(lines, first_line, budget)
        self.lines = lines
        self.start = lines.begins[first_line]
        self.tokens = state.tokens
        self.starts = state.starts
        """Where each line's own text starts."""
        self.scan = Scan(lines.text, budget)
        self.scan.defined = frozenset(state.env.get("references", ()))
        self.headings: list[tuple[Token, Token]] = []
        """The opening token and the text of each heading, at any depth."""
        self.block_ids: list[Range] = []
        """With their `^`."""
        self.fences: list[Token] = []
        self.split_links: list[FoundLink] = []

        self._faults = faults
        self._ends = state.eMarks
        self._text_end = len(lines.text.rstrip())
        self._quote_ends: list[int] = []
        self._code: list[Range] = []
        self._open_comments: dict[int, int] = {}
        self._definitions: list[tuple[str, int, int]] = []
        for index, token in enumerate(self.tokens):
            if read := _READERS.get(token.type):
                read(self, token, index)
                if budget.left < 0:
                    budget.spend(0, lines_spanned(token)[0] + 1)
        for label, start, end in self._definitions:
            definition(self.scan, label, start, end)

        self.comments = find_comments(self.scan, self._open_comments, lines, faults)
        markers = find_markers(lines, self.start, budget)
        headings = []
        if markers:
            inert = Ranges([*self._code, *self.comments.obsidian])
            markers = [marker for marker in markers if marker.end("prefix") not in inert]
            headings = [lines.begins[lines_spanned(token)[0]] for token, _ in self.headings]
        self.regions, self.generated = pair_markers(markers, headings, lines, faults)
        self.unindexed = Ranges([*self.generated, *self.comments.html])
        """Where no link or tag counts."""

    def heading_text(self, inline: Token) -> Range:
        """Where a heading's text stands, less the `#` signs around it."""
        line, end_line = lines_spanned(inline)
        start, end = self._range(inline)
        typed = self.lines.text[start:end]
        if end_line > line + 1 or typed.strip() == inline.content:
            return start, start + len(typed.rstrip())
        start = end - len(typed.lstrip("#").lstrip())
        return start, start + len(inline.content)

    def fence_lines(self, token: Token) -> list[Text]:
        """The content of a fence or of indented code."""
        source = self.lines.texts
        lines = []
        below = lines_spanned(token)[0] + (token.type == "fence")
        for line, content in enumerate(token.content.split("\n")[:-1], below):
            # The parser writes spaces for what is left of a tab that it has partly taken.
            typed = content if source[line].endswith(content) else content.lstrip(" ")
            lines.append(Text(typed, line + 1, len(source[line]) - len(typed) + 1))
        return lines

    def _range(self, token: Token) -> Range:
        line, end_line = lines_spanned(token)
        return self.starts[line], self._ends[end_line - 1]

    def _text(self, token: Token, index: int) -> None:
        line, end_line = lines_spanned(token)
        start, end = self.starts[line], self._ends[end_line - 1]
        scan_text(self.scan, start, end)
        if "^" in self.tokens[index + 1].content:
            self._block_id(end_line, end)

    def _heading(self, token: Token, index: int) -> None:
        inline = self.tokens[index + 1]
        self.headings.append((token, inline))
        start, end = self.heading_text(inline)
        scan_text(self.scan, start, end)
        if "^" in inline.content:
            self._block_id(lines_spanned(inline)[1], end)

    def _block_id(self, end_line: int, end: int) -> None:
        """A part of a quote is no target, but an id on its last line names all of it."""
        match = BLOCK_ID.search(self.lines.text, self.starts[end_line - 1], end)
        if match and (not self._quote_ends or self._quote_ends[0] == end_line):
            self.block_ids.append((match.start(), match.end("name")))

    def _row(self, token: Token, index: int) -> None:
        start, end = self._range(token)
        self.scan.budget.left -= self.lines.text.count("|", start, end) // 2
        if self.scan.budget.left >= 0 and SIGN.search(self.lines.text, start, end):
            links, known = self.scan.links, len(self.scan.links)
            for cell in cells(self.lines.text, start, end):
                scan_text(self.scan, *cell)
            links[known:] = [replace(link, in_table=True) for link in links[known:]]
            if _LINK_WITH_BAR.search(self.lines.text, start, end):
                self._split_links(start, end, {link.start for link in links[known:]})

    def _split_links(self, start: int, end: int, whole: set[int]) -> None:
        """Those that the row would have if it were not cut into cells."""
        row = Scan(self.lines.text, self.scan.budget)
        scan_text(row, start, end)
        split = [
            replace(link, in_table=True)
            for link in row.links
            if link.style == "wiki" and link.display is not None and link.start not in whole
        ]
        text = self.lines.text
        if text.count("|", start, end) > sum(text.count("|", x.start, x.end) for x in split):
            self.split_links += split
        else:
            # A line with no other bar is not meant as a row, but only follows the table closely.
            self.scan.links += split

    def _table(self, token: Token, index: int) -> None:
        end_line = lines_spanned(token)[1]
        self._block_id(end_line, self._ends[end_line - 1])

    def _open_quote(self, token: Token, index: int) -> None:
        self._quote_ends.append(lines_spanned(token)[1])

    def _close_quote(self, token: Token, index: int) -> None:
        self._quote_ends.pop()

    def _indented_code(self, token: Token, index: int) -> None:
        self._code.append(self._range(token))

    def _fence(self, token: Token, index: int) -> None:
        start, end = self._range(token)
        self._code.append((start, end))
        self.fences.append(token)
        line, end_line = lines_spanned(token)
        if token.content.count("\n") > end_line - line - 2:
            self._report_open("code", token.markup, start, end)

    def _math(self, token: Token, index: int) -> None:
        if not token.meta["closed"]:
            self._report_open("math", token.markup, token.meta["start"], token.meta["end"])

    def _report_open(self, kind: str, signs: str, start: int, end: int) -> None:
        """The end of a callout closes what is open in it, which is no fault."""
        if not self._quote_ends:
            self._faults.add(
                "unclosed-fence",
                self.lines.span(start, start + len(signs)),
                f"this {kind} block is never closed, so the text after it is shown as {kind}",
                f"Add a line of {signs[:20]} where it ends, indented like this one.",
                unsafe=end >= self._text_end,
            )

    def _comment(self, token: Token, index: int) -> None:
        start, end = token.meta["start"], token.meta["end"]
        self.scan.comment_signs.append(start)
        if token.meta["closed"]:
            self.scan.comments.append((start, end))
            end -= 2
            self.scan.comment_signs.append(end)
        else:
            self._open_comments[start] = end
        scan_comment(self.scan, start + 2, end)

    def _html(self, token: Token, index: int) -> None:
        start, end = self._range(token)
        if self.lines.text.startswith("<!--", start) and "-->" not in token.content:
            self._open_comments[start] = end
        scan_html(self.scan, start, end)

    def _definition(self, token: Token, index: int) -> None:
        self._definitions.append((token.meta["id"], *self._range(token)))


_READERS = {
    "paragraph_open": Body._text,
    "callout_title_open": Body._text,
    "heading_open": Body._heading,
    "table_open": Body._table,
    "tr_open": Body._row,
    "blockquote_open": Body._open_quote,
    "callout_open": Body._open_quote,
    "blockquote_close": Body._close_quote,
    "callout_close": Body._close_quote,
    "code_block": Body._indented_code,
    "fence": Body._fence,
    "math_block": Body._math,
    "comment_block": Body._comment,
    "html_block": Body._html,
    "definition": Body._definition,
}
