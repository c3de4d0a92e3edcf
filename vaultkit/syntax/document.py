"""A note's text to its tree of blocks."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from vaultkit.source import Text
from vaultkit.syntax.block.quote import callout_type
from vaultkit.syntax.block.table import cells
from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.fences import CALLOUT_FENCE, body_of
from vaultkit.syntax.frontmatter import DRAWING_KEY, read_frontmatter
from vaultkit.syntax.limits import MAX_FENCED_CALLOUTS, Budget, TooLargeError
from vaultkit.syntax.positions import Ranges
from vaultkit.syntax.tree import Document, Element

CALLOUT_OPTION = re.compile(r"\s*(?P<name>title|collapse|icon|color|metadata):", re.IGNORECASE)


def parse_document(text: str) -> Document:
    """Reads normalized text. A drawing, or a note past a limit, has no body."""
    frontmatter, properties = read_frontmatter(text, Faults(""))
    if DRAWING_KEY in properties:
        return Document(frontmatter, ())
    budget = Budget()
    try:
        body = Body(lines_of(text), frontmatter.end_line if frontmatter else 0, Faults(""), budget)
        return Document(frontmatter, _Builder(body, None, 0).elements())
    except TooLargeError:
        return Document(frontmatter, ())


class _Builder:
    def __init__(self, body: Body, origin: Sequence[Text] | None, depth: int) -> None:
        """For the body of an `ad-` fence, `origin` has its lines as they stand in the note."""
        self.body = body
        self.origin = origin
        self.depth = depth
        self.hidden = Ranges([*body.comments.obsidian, *body.unindexed])
        self.visible = self.hidden.blank(body.lines.text)
        self.tokens = iter(body.tokens)

    def elements(self) -> tuple[Element, ...]:
        """The blocks up to the end of the one that is open."""
        found: list[Element] = []
        for token in self.tokens:
            if token.nesting < 0:
                break
            if token.type == "footnote_reference_open":
                found += self.elements()
            elif element := self.block(token):
                found.append(element)
        return tuple(found)

    def block(self, token: Token) -> Element | None:
        line, end_line = lines_spanned(token)
        first, last = self.number(line), self.number(end_line - 1)
        shown = self.body.starts[line] not in self.hidden
        match token.type:
            case "paragraph_open":
                self.inline()
                lines = self.texts(line, end_line)
                return Element("paragraph", lines[0].line, lines[-1].line, lines) if lines else None
            case "heading_open":
                lines = self.heading(self.inline())
                return Element("heading", first, last, lines, int(token.tag[1])) if shown else None
            case "html_block":
                lines = self.texts(line, end_line)
                return Element("html", first, last, lines) if lines else None
            case "table_open":
                rows = tuple(self.rows())
                return Element("table", first, last, rows=rows) if rows else None
            case "fence" | "code_block" if shown:
                return self.fence(token, first, last)
            case "hr" if shown:
                return Element("rule", first, last)
        return self.container(token, first, last, shown) if token.nesting else None

    def container(self, token: Token, first: int, last: int, shown: bool) -> Element | None:
        title: tuple[Text, ...] = ()
        if token.type == "callout_open":
            title = self.texts(*lines_spanned(next(self.tokens)))
            self.inline()
        children = self.elements()
        line = lines_spanned(token)[0]
        if not (children or title or shown) and self.body.lines.begins[line] in self.hidden:
            return None
        if token.type == "callout_open":
            return Element("callout", first, last, title, info=token.info, children=children)
        if token.type == "blockquote_open":
            return Element("quote", first, last, children=children)
        # The parser counts the blank lines after a list as part of it.
        last = children[-1].end_line if children else first
        if token.type == "list_item_open":
            return Element("item", first, last, children=children)
        return Element("list", first, last, children=children) if children else None

    def inline(self) -> Token:
        """Takes a block's text and its closing token."""
        inline = next(self.tokens)
        next(self.tokens)
        return inline

    def heading(self, inline: Token) -> tuple[Text, ...]:
        line, end_line = lines_spanned(inline)
        if end_line > line + 1:
            return self.texts(line, end_line)
        return (self.text(line, *self.body.heading_text(inline)),)

    def rows(self) -> Iterator[tuple[Text, ...]]:
        """Each row has as many cells as the header."""
        width = 0
        for token in self.tokens:
            if token.type == "table_close":
                return
            if token.type == "tr_open":
                line = lines_spanned(token)[0]
                start, end = self.body.starts[line], self.body.lines.end(line)
                found = cells(self.body.lines.text, start, end)
                width = width or len(found)
                if self.visible[start:end].strip():
                    found += [(end, end)] * (width - len(found))
                    yield tuple([self.text(line, *cell) for cell in found[:width]])

    def fence(self, token: Token, first: int, last: int) -> Element:
        lines = [
            self.placed(t.text, t.line - 1, t.column - 1) for t in self.body.fence_lines(token)
        ]
        info = token.info.strip()
        callout = CALLOUT_FENCE.match(info)
        if callout is None or self.depth >= MAX_FENCED_CALLOUTS:
            return Element("fence", first, last, tuple(lines), info=info)
        title, children = self.fenced_callout(lines)
        kind = callout_type(callout["type"])
        return Element("callout", first, last, title, info=kind, children=children)

    def fenced_callout(self, lines: list[Text]) -> tuple[tuple[Text, ...], tuple[Element, ...]]:
        title: tuple[Text, ...] = ()
        options = 0
        while options < len(lines) and (option := CALLOUT_OPTION.match(lines[options].text)):
            if (
                option["name"].lower() == "title"
                and (text := lines[options].cut(option.end())).text
            ):
                title = (text,)
            options += 1
        content = lines[options:]
        if not content:
            return title, ()
        body = body_of(content, self.body.scan.budget)
        return title, _Builder(body, content, self.depth + 1).elements()

    def texts(self, line: int, end_line: int) -> tuple[Text, ...]:
        """The lines that have something left once comments are blanked."""
        starts, end = self.body.starts, self.body.lines.end
        texts = [self.text(index, starts[index], end(index)) for index in range(line, end_line)]
        return tuple([text for text in texts if text.text])

    def text(self, line: int, start: int, end: int) -> Text:
        text = self.visible[start:end].lstrip()
        indent = end - len(text) - self.body.lines.begins[line]
        return self.placed(text.rstrip(), line, indent)

    def placed(self, text: str, line: int, indent: int) -> Text:
        if self.origin is None:
            return Text(text, line + 1, indent + 1)
        return Text(text, self.origin[line].line, self.origin[line].column + indent)

    def number(self, line: int) -> int:
        return line + 1 if self.origin is None else self.origin[line].line
