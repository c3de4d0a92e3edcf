"""What a secret word in a title or label hides: a section, callout, list item or paragraph."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from vaultkit.redact.cuts import Cut, with_block_id
from vaultkit.redact.emphasis import emphasis_closers
from vaultkit.redact.html import html_boxes
from vaultkit.redact.labels import Label, secret_labels
from vaultkit.redact.nesting import nested_by_indent
from vaultkit.redact.tables import table_cuts
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.outline import Block, Outline
from vaultkit.syntax.positions import Range, Ranges

_LABEL_LEVEL = 7
_CONTENTS = ("list", "table", "fence", "paragraph")
_TYPED_HEADING = re.compile(r"[ \t]*+(?P<signs>#{1,6}+)(?:(?<=##)|[ \t\u00a0])")
_HTML_HEADING = re.compile(r"<h(?P<level>[1-6])\b[^<>]*+>", re.IGNORECASE)
_HTML_TITLE = re.compile(r"<(?:h[1-6]|summary|legend|(?:fig)?caption|t[hd]|dt)\b", re.IGNORECASE)
_STATBLOCK_LABEL = re.compile(r"(?m)^[ \t>-]*+(?:name:(?P<name>.*)|(?P<key>[^:\n]{1,60}):)")
_HEADING_LINK = re.compile(r"\s*+(?:\[\[#[^\[\]]++\]\]|\[[^\[\]]++\]\(#[^()]++\))\s*+")
_NUMBER = re.compile(r"[ \t>]*+(\d{1,9})[.)]")


class _Title(NamedTuple):
    start: int
    level: int
    word: str | None
    ends_sections: bool = False
    style: str = ""
    """It ends the sections that a title in the same style began, at least."""


class SecretSections:
    def __init__(self, outline: Outline, words: SecretWords, unsure: Ranges) -> None:
        """A heading in the `unsure` stretches may start a secret section, but ends none."""
        self._outline, self._words, self._unsure = outline, words, unsure
        self._text, self._prose = outline.text, outline.prose
        self.cuts: list[Cut] = []
        self._scope(outline.blocks, len(outline.text) - 1)

    def _cut(self, start: int, end: int, what: str, word: str, put: str = "") -> None:
        self.cuts.append(with_block_id(self._text, Cut(start, end, f'{what} with "{word}"', put)))

    def _scope(self, blocks: list[Block], end: int) -> list[_Title]:
        """Of the note or a quote, where sections end. Gives a last title that heads nothing."""
        titles: list[_Title] = []
        self._read(blocks, titles, is_top=True)
        first: _Title | None = None
        level = boxed_until = above = 0
        for title in titles:
            # A heading in an element that the section opened is part of the section.
            boxed_until = max(boxed_until, self._end_of_boxes(above, title.start)) if first else 0
            above = title.start
            ends = title.ends_sections or (first and title.style and title.style == first.style)
            is_sure = title.start >= boxed_until and title.start not in self._unsure
            if first and ends and title.level <= level and is_sure:
                self._cut_section(first, title.start)
                first = None
            if title.word:
                first, level = first or title, min(level, title.level) if first else title.level
        if first:
            self._cut_section(first, end)
        heads_nothing = first and titles[-1].word and "\n" not in self._text[titles[-1].start : end]
        return titles[-1:] if heads_nothing else []

    @cached_property
    def _boxes(self) -> list[Range]:
        return html_boxes(self._prose)

    def _end_of_boxes(self, start: int, end: int) -> int:
        """Of those that open between two offsets."""
        first, last = (bisect_left(self._boxes, (offset, 0)) for offset in (start, end))
        return max((box_end for _, box_end in self._boxes[first:last]), default=0)

    def _cut_section(self, title: _Title, end: int) -> None:
        length = len(self._text[title.start : end].rstrip())
        why = f'a section titled with "{title.word}"'
        self.cuts.append(Cut(title.start, title.start + length, why))

    def _read(self, blocks: list[Block], titles: list[_Title], is_top: bool = False) -> None:
        blocks = nested_by_indent(self._text, blocks)
        for index, block in enumerate(blocks):
            if block.kind == "heading":
                titles.append(self._heading(block, is_top))
            elif block.kind in ("callout", "quote"):
                self._quote(blocks, index, titles)
            elif block.kind == "list":
                self._list(block, titles)
            elif block.kind == "table":
                cuts = table_cuts(self._prose, block, self._words)
                self.cuts += [with_block_id(self._text, cut) for cut in cuts]
            elif block.kind == "footnote" and (label := self._first_label(block)):
                self._cut(block.start, block.end, "a footnote labelled", label.word)
            elif block.kind == "fence":
                self._fence(block, titles)
            elif block.children:
                self._read(block.children, titles)
            else:
                self._paragraph(blocks, index, titles, is_top)

    def _heading(self, block: Block, is_top: bool) -> _Title:
        text = self._text[block.lines[0][0] : block.end]
        word = self._words.find(text)
        is_top = is_top and bool(text.strip("# \t"))  # Bare `#` signs start nothing new.
        if block.info != "-":
            return _Title(
                block.start, block.level, word, is_top, "underlined" * (block.info == "=")
            )
        # Dashes right under a line of text are often meant as a divider.
        title, _, dashes = text.partition("\n")
        is_title = is_top and "\n" not in dashes and title.rstrip()[-1:] not in ".!?:;,"
        is_sure = is_title and dashes.count("-") > 3
        return _Title(block.start, block.level, word, is_sure, "underlined" * is_title)

    def _quote(self, blocks: list[Block], at: int, titles: list[_Title]) -> None:
        block = blocks[at]
        title = " ".join(self._text[start:end] for start, end in block.lines)
        if word := self._words.find(title):
            end = len(self._text) - 1 if block.overruns else self._end_of_callout(blocks, at)
            self._cut(block.start, end, "a callout titled", word)
        elif block.kind == "quote" and (label := self._first_label(block)):
            self._cut(block.start, block.end, "a quote labelled", label.word)
        if block.children:
            titles += self._scope(block.children, block.children[-1].end)

    def _end_of_callout(self, blocks: list[Block], at: int) -> int:
        """With the lines that lack its `>`, and the quote in which it goes on below them."""
        callout = blocks[at]
        while (below := blocks[at + 1 : at + 3]) and self._spills(blocks[at], below):
            goes_on = below[-1].kind == "quote" and self._touch(below[0], below[-1])
            if callout.info or not goes_on:
                return below[0].end
            at += 2
        return blocks[at].end

    def _spills(self, callout: Block, below: list[Block]) -> bool:
        """Whether the block that touches a callout is meant to be in it."""
        kind = below[0].kind if self._touch(callout, below[0]) else ""
        if not callout.info or kind in ("list", "table"):
            return kind in _CONTENTS
        # A closer ends a fence, unless it was meant to open code that the next bare one closes.
        is_code = [(b.kind, b.info) for b in below[1:]] == [("fence", "")] and self._touch(*below)
        return kind == "paragraph" and is_code

    def _touch(self, above: Block, below: Block) -> bool:
        return self._text.count("\n", above.end, below.start) == 1

    def _fence(self, block: Block, titles: list[_Title]) -> None:
        labels = [self._text[slice(*block.lines[0])]]
        if block.info == "statblock":
            found = _STATBLOCK_LABEL.finditer(self._text, block.start, block.end)
            labels += [match["name"] or match["key"] or "" for match in found]
        if word := next(filter(None, map(self._words.find, labels)), None):
            self._cut(block.start, block.end, "a fence labelled", word)
        self._read(block.children, titles)

    def _first_label(self, container: Block) -> Label | None:
        """One that starts a container, and so labels all of it."""
        first = container.children[0] if container.children else None
        if first is None or first.kind not in ("paragraph", "html"):
            return None
        labels = secret_labels(self._prose[slice(*first.lines[0])], self._words)
        return next((label for label in labels if label.start == 0 and not label.end), None)

    def _contents_entry(self, item: Block) -> Label | None:
        """In a table of contents, a secret heading's entry holds the headings below it."""
        first = item.children[0] if item.children else None
        if first is None or first.kind != "paragraph":
            return None
        link = _HEADING_LINK.fullmatch(self._text, *first.lines[0])
        word = self._words.find(link[0]) if link else None
        return Label(0, None, word) if word else None

    def _list(self, block: Block, titles: list[_Title]) -> None:
        kept = []
        for item in block.children:
            label = self._first_label(item) or self._contents_entry(item)
            if label is None:
                kept.append(item)
                self._read(item.children, titles)
            elif label.is_title and "\n" not in self._text[item.start : item.end]:
                self._cut(item.start, block.end, "a list labelled", label.word)
                break
            else:
                self._cut(item.start, item.end, "a list item labelled", label.word)
                inner: list[_Title] = []
                self._read(item.children, inner)
                titles += [title for title in inner if title.level < _LABEL_LEVEL]
        # A list that began at 2 would tell of the item that is gone.
        if kept and kept[0] is not block.children[0]:
            old, new = (_NUMBER.match(self._text, b.start) for b in (kept[0], block))
            if old and new:
                self.cuts.append(Cut(*old.span(1), "", new[1]))

    def _paragraph(self, blocks: list[Block], at: int, titles: list[_Title], is_top: bool) -> None:
        block, is_cut = blocks[at], False
        asides: list[Range] = []
        for start, end in block.lines:
            line = self._prose[start:end]
            begin = self._outline.lines.begins[self._outline.lines.index(start)]
            if heading := _TYPED_HEADING.match(line):
                # Obsidian shows it as plain text, as under an HTML tag, but it is meant as a title.
                titles.append(_Title(begin, len(heading["signs"]), self._words.find(line)))
            for tag in _HTML_HEADING.finditer(line):
                rest = self._prose[start + tag.end() : min(block.end, start + tag.end() + 1000)]
                word = self._words.find(re.split("(?i)</h[1-6]", rest)[0])
                first = start + tag.start() if tag.start() else begin
                titles.append(_Title(first, int(tag["level"]), word, style="html" * is_top))
            is_html_title = bool(_HTML_TITLE.search(line))
            for label in secret_labels(line, self._words):
                first = start + label.start if label.start or label.end else begin
                if label.end:
                    asides.append((first, start + label.end))
                    self._cut(first, start + label.end, "an aside labelled", label.word)
                elif label.is_title and is_html_title:
                    pass  # Its element says how far it reaches.
                elif label.is_title:
                    titles.append(_Title(first, _LABEL_LEVEL, label.word))
                elif not is_cut:
                    is_cut = True
                    kept = self._blanked(block.start, first, asides).rstrip()
                    closers, reach = emphasis_closers(kept), self._reach(blocks, at)
                    first = block.start + len(kept) if closers else first
                    self._cut(first, reach, "a paragraph labelled", label.word, closers)

    def _blanked(self, start: int, end: int, asides: list[Range]) -> str:
        """Code is filled in and not blanked, so that it still counts as text."""
        pieces = []
        for first, last in (*asides, (end, end)):
            pairs = zip(self._prose[start:first], self._text[start:first], strict=True)
            pieces += [seen if seen == typed else "x" for seen, typed in pairs]
            pieces.append(" " * (last - first))
            start = last
        return "".join(pieces)

    def _reach(self, blocks: list[Block], at: int) -> int:
        """The end of a labelled paragraph, with the lists and the like that it leads in to."""
        last = blocks[at]
        for index in range(at + 1, len(blocks)):
            block = blocks[index]
            announced = self._text[last.start : last.end].rstrip(" \t*_").endswith(":")
            touches = self._touch(last, block) and block.kind not in ("paragraph", "hr")
            follows = block.kind in ("list", "code", "quote") and last.kind == "paragraph"
            if block.kind == "heading" or not (announced or touches or follows):
                break
            last = block
            if self._first_label(Block("", 0, 0, children=[block])):
                break  # Its own cut goes on from here.
        return last.end
