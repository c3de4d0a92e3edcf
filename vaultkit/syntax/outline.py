"""A body's blocks by offset, with those that a fence holds.

Markdown is read inside `ad-` fences, and inside any fence whose closer seems to be missing: its
writer took the rest for ordinary text.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from markdown_it.token import Token
from msgspec import Struct

from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.inline.code import code_span
from vaultkit.syntax.inline.scan import Scan
from vaultkit.syntax.limits import MAX_FENCED_CALLOUTS, Budget, TooLargeError
from vaultkit.syntax.positions import Range, Ranges

_KINDS = {
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "blockquote": "quote",
    "footnote_reference": "footnote",
    "html_block": "html",
    "code_block": "code",
    "math_block": "math",
}
_LEAVES = ("paragraph", "heading", "table", "callout_title")
_OPTION = re.compile(r"\s*(?:title|collapse|icon|color|metadata):", re.IGNORECASE)
_ESCAPE_OR_CODE = re.compile(r"\\.|`")


class Block(Struct):
    kind: str
    start: int
    """Where its first line begins, before the marks of any quote or list around it."""
    end: int
    """Where its last line ends."""
    lines: list[Range] = []
    """A leaf's lines past those marks, or the lines that title a callout."""
    children: list["Block"] = []
    level: int = 0
    """A heading's rank."""
    info: str = ""
    """A fence's language, a definition's label, or the sign that marks a heading."""
    overruns: bool = False
    """A fence that took another's closer for its own."""


class Layer:
    """The body itself, or the Markdown in one fence."""

    def __init__(self, body: Body, place: Callable[[int], int], depth: int = 0) -> None:
        self.body, self.depth = body, depth
        self.place = place
        """From an offset in this layer to one in the whole text."""
        self.inner: dict[int, Layer] = {}
        """By the line of the fence."""
        self.is_callout = False
        if depth > MAX_FENCED_CALLOUTS:
            raise TooLargeError("its fences are nested too deeply", 1)
        for token in body.tokens:
            if token.type in ("fence", "math_block") and _holds_markdown(token):
                self._read_fence(token)

    def _read_fence(self, token: Token) -> None:
        line, outer, budget = lines_spanned(token)[0], self.body.lines, self.body.scan.budget
        content = token.content.split("\n")[token.type != "fence" :]
        options = _count_options(token)
        first = line + 1 + options
        if not (text := "\n".join(content[options:])).strip():
            return
        budget.spend(20 + 2 * len(content), line + 1)
        lines = lines_of(text)

        def place(offset: int) -> int:
            # A line of the content is the end of a line of the text around it.
            index = min(lines.index(offset), len(lines.texts) - 2)
            own = outer.end(first + index) - (lines.end(index) - offset)
            return self.place(max(own, outer.begins[first + index]))

        layer = self.inner[line] = Layer(Body(lines, 0, Faults(""), budget), place, self.depth + 1)
        layer.is_callout = _is_callout(token)

    def placed(self, stretch: Range) -> Range:
        return self.place(stretch[0]), self.place(stretch[1])

    def blocks(self, tokens: Iterator[Token]) -> list[Block]:
        """Up to the end of the block that is open."""
        found = []
        for token in tokens:
            if token.nesting < 0:
                break
            found.append(self._block(token, tokens))
        return found

    def _block(self, token: Token, tokens: Iterator[Token]) -> Block:
        name = token.type.removesuffix("_open")
        lines, (line, end_line) = self.body.lines, lines_spanned(token)
        start, end = lines.begins[line], lines.end(max(end_line - 1, line))
        block = Block(_KINDS.get(name, name), self.place(start), self.place(end))
        if token.nesting and name not in _LEAVES:
            block.children = self.blocks(tokens)
            if name == "callout":
                del block.children[0]
                block.lines = [(block.start, self.place(lines.end(line)))]
            elif name != "blockquote":
                # The parser counts the blank lines below as part of it.
                last = block.children[-1].end if block.children else self.place(lines.end(line))
                block.end = last
            if block.kind == "footnote":
                block.info = token.meta["label"]
            return block
        while token.nesting and next(tokens).type != f"{name}_close":
            pass
        starts = self.body.starts
        block.lines = [self.placed((starts[n], lines.end(n))) for n in range(line, end_line)]
        if name == "heading":
            block.level, block.info = int(token.tag[1]), token.markup[0]
        elif name == "definition":
            block.info = token.meta["id"]
        elif name in ("fence", "math_block"):
            self._fill_fence(block, token)
        return block

    def _fill_fence(self, block: Block, token: Token) -> None:
        block.info = "".join(token.info.lower().split()[:1])
        block.overruns = _overruns(token)
        if _is_callout(token):
            block.kind, block.lines = "callout", block.lines[: 1 + _count_options(token)]
        if inner := self.inner.get(lines_spanned(token)[0]):
            block.children = inner.blocks(iter(inner.body.tokens))


def _is_callout(token: Token) -> bool:
    return token.info.lstrip()[:3].lower() == "ad-"


def _count_options(token: Token) -> int:
    lines = token.content.split("\n") if _is_callout(token) else []
    return next((n for n, line in enumerate(lines) if not _OPTION.match(line)), 0)


def _overruns(token: Token) -> bool:
    if token.type != "fence" or token.markup not in token.content:
        return False
    sign = token.markup[0]
    return bool(re.search(rf"(?m)^ {{0,3}}{token.markup}{sign}*+[^`\n]++$", token.content))


def _holds_markdown(token: Token) -> bool:
    if token.type != "fence":
        return not token.meta["closed"]
    line, end_line = lines_spanned(token)
    is_open = token.content.count("\n") > end_line - line - 2
    return is_open or _is_callout(token) or _overruns(token)


class Outline:
    """Of a text without frontmatter. Making one raises `TooLargeError` past a limit."""

    def __init__(self, text: str) -> None:
        self.faults = Faults("")
        self.lines = lines_of(text)
        self.text = self.lines.text
        self.body = Body(self.lines, 0, self.faults, Budget())
        self.layers = [Layer(self.body, int)]
        for layer in self.layers:
            self.layers += layer.inner.values()

    @cached_property
    def blocks(self) -> list[Block]:
        return self.layers[0].blocks(iter(self.body.tokens))

    @cached_property
    def all_blocks(self) -> list[Block]:
        """At any depth, in reading order."""
        return list(_flattened(self.blocks))

    @cached_property
    def prose(self) -> str:
        """The text with spaces in place of fenced code and code spans."""
        if "`" not in self.text and "~~~" not in self.text:
            return self.text
        code: list[Range] = []
        for block in self.all_blocks:
            if block.kind == "fence" and not block.children:
                code.append((block.start, block.end))
            elif block.kind in ("paragraph", "heading"):
                code += self._code_spans(block.start, block.end)
            elif block.kind in ("table", "callout"):
                code += [span for line in block.lines for span in self._code_spans(*line)]
        return Ranges(code).blank(self.text)

    def _code_spans(self, start: int, end: int) -> Iterator[Range]:
        scan = Scan(self.text, self.body.scan.budget)
        while sign := _ESCAPE_OR_CODE.search(self.text, start, end):
            start = sign.end()
            if sign[0] == "`":
                start = code_span(scan, sign.start(), end)
                if self.text[sign.start() : start].strip("`"):
                    yield sign.start(), start


def _flattened(blocks: list[Block]) -> Iterator[Block]:
    waiting = blocks[::-1]
    while waiting:
        yield (block := waiting.pop())
        waiting += reversed(block.children)
