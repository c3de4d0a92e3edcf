"""Entries from a note's body: labels anywhere, and lists under a heading or a label."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from vaultkit.sheets.amounts import read_amount
from vaultkit.sheets.entries import MOST_ITEMS, Entries, Entry, Listing, Source, TypedItem
from vaultkit.sheets.from_lists import (
    SecretWord,
    bullet_items,
    details_in,
    is_item_alone,
    is_phrase,
    line_items,
    without_run_on,
)
from vaultkit.sheets.from_tables import Table
from vaultkit.sheets.from_yaml import read_pairs
from vaultkit.sheets.labels import Labelled, labelled_values
from vaultkit.sheets.markup import bare, label_key
from vaultkit.sheets.titles import (
    RATING_WORDS,
    Standing,
    is_bygone,
    is_division,
    nearly_a_list,
    standing_of,
    titled_label,
)
from vaultkit.source import Text
from vaultkit.syntax.tree import Element, Mapping
from vaultkit.syntax.yaml_tree import YamlError, parse_yaml

_SUBTITLE = re.compile(r"(\*\*|__)[^*_]{1,60}+\1:?$|[^:]{1,60}+:[*_]*+$")
_LEADING_LABEL = re.compile(r"\W{0,9}?(\*\*|__).{0,80}?\1|.{1,30}:")
_BROKEN_OFF = re.compile(r"\b(?:of|an?|the|with|ha[sd]|and|or|to|at|is|was|his|her|their|than)$")
_LABEL_AND_DIGIT = re.compile(r"[^\W\d_]++:\s*+\d")
_PLAIN_FENCES = ("", "text", "txt", "plain", "plaintext")


@dataclass
class _Open:
    """A label that waits for what stands below it."""

    entry: Entry
    listing: Listing | None
    level: int
    """Of its heading; 0 when it is a line or a callout's title."""
    form: Literal["", "lines", "bullets", "headings"] = ""
    """How its items have been written so far."""
    subdivided: bool = False
    in_run: bool = False


class BodyReader:
    def __init__(self, entries: Entries, secret_word: SecretWord) -> None:
        self._entries = entries
        self._vocabulary = entries.vocabulary
        self._secret_word = secret_word
        self._open: _Open | None = None
        self._near: Listing | None = None
        """The list that the title just read may have meant."""
        self.not_its_own: set[int] = set()
        """The lines with an embed that shows something other than the character's traits."""
        self._secret: list[range] = []

    def is_secret(self, line: int) -> bool:
        """Whether a line that has been read stands under a title with a secret word."""
        return any(line in lines for lines in self._secret)

    def read_note(self, body: Sequence[Element], source: Source) -> None:
        # A note's own title may hold any word.
        if body and body[0].level == 1 and not any(each.level == 1 for each in body[1:]):
            title = " ".join(line.text for line in body[0].lines)
            if not source.embed and not self._secret_word(title):
                self._heading(body[0], source)
                body = body[1:]
        self._read(body, source)

    def _read(self, elements: Sequence[Element], source: Source) -> None:
        sections = [(0, source)]
        here, titled = source, Standing.OWN
        for element in elements:
            if element.kind == "heading":
                while sections[-1][0] >= element.level:
                    sections.pop()
                here, titled = self._section(element, sections[-1][1]), Standing.OWN
                sections.append((element.level, here))
            elif element.kind in ("paragraph", "html"):
                if any(map(self._has_secret_label, element.lines)):
                    # What a bold label hides is not marked off, so it runs to the next heading.
                    here = replace(here, secret=True)
                titled = self._paragraph(element.lines, here, titled)
            else:
                self._block(element, here.within(titled))
                titled = Standing.OWN
            if here.secret:
                self._secret.append(range(element.line, element.end_line + 1))

    def _has_secret_label(self, line: Text) -> bool:
        label = _LEADING_LABEL.match(line.text)
        return bool(label and self._secret_word(label[0]))

    def _under(self, title: str, source: Source) -> Source:
        """The source of what stands under a title."""
        key = label_key(title)
        if source.standing == Standing.LOOSE and (
            key in self._vocabulary.groups or key in self._vocabulary.lists
        ):
            return replace(source, standing=Standing.OWN)
        return source.within(standing_of(title, self._vocabulary))

    def _section(self, heading: Element, source: Source) -> Source:
        title = " ".join(line.text for line in heading.lines)
        if self._secret_word(title):
            source = replace(source, secret=True)
        under = self._under(title, source)
        is_part = self._heading(heading, min(source, under, key=lambda each: each.standing))
        # Under a list's subheading, a trait is more likely an item's than the character's.
        return under.within(Standing.FOREIGN) if is_part else under

    def _block(self, element: Element, source: Source) -> None:
        if element.kind == "list":
            self._list(element, source)
        elif element.kind == "table":
            self._table(element, source)
        elif element.kind in ("quote", "callout"):
            self._callout(element, source)
        elif element.kind == "fence":
            self._fence(element, source)
        elif self._open and self._open.form != "headings" and not self._open.subdivided:
            self._open = self._open if self._open.level and not self._open.form else None

    def _heading(self, heading: Element, source: Source) -> bool:
        """Tells whether it is part of the list that is open."""
        waiting, self._open = self._open, None
        for line in heading.lines:
            known = label_key(line.text) in self._vocabulary.groups
            if self._labels(line, source, heading.level, is_title=True) or known:
                return False
        if (
            not (waiting and waiting.listing and heading.lines)
            or not 0 < waiting.level < heading.level
        ):
            return False
        title = heading.lines[0]
        if waiting.form in ("", "headings") and is_item_alone(title):
            waiting.listing.items.append(TypedItem(title, (), source, title.span))
            waiting.form = "headings"
        elif is_bygone(title.text) or standing_of(title.text, self._vocabulary):
            return True
        elif waiting.subdivided or not waiting.form or self._is_division(title.text):
            waiting.subdivided = True
        else:
            self._near = Listing(waiting.listing.label, title.span, source)
            return False
        self._open, self._near = waiting, None
        return waiting.entry.label not in self._vocabulary.groups

    def _is_division(self, title: str) -> bool:
        return is_division(title) or bool(self._secret_word(title) and not is_bygone(title))

    def _callout(self, callout: Element, source: Source) -> None:
        before = self._open
        title = callout.lines[0] if callout.lines else Text(callout.info, callout.line, 1)
        if self._secret_word(title.text) or self._secret_word(callout.info):
            source = replace(source, secret=True)
        is_part = bool(before and before.listing) and self._is_division(title.text)
        if not is_part and (callout.lines or (before and before.form)):
            self._open = None
        if callout.lines or label_key(callout.info) in self._vocabulary.lists:
            self._labels(title, source, is_title=True)
        self._read(callout.children, self._under(title.text, source) if callout.lines else source)
        self._open = before if before and before.level else None

    def _paragraph(self, lines: Sequence[Text], source: Source, titled: Standing) -> Standing:
        """A title such as "Gear:" covers the lines below it. Gives what covers the next block."""
        is_title, above = False, ""
        for n, line in enumerate(lines):
            are_phrases = bool(self._open) and _among_phrases(lines, n)
            if is_title := bool(_SUBTITLE.match(line.text)):
                titled = Standing.OWN
            here = source.within(titled)
            if _BROKEN_OFF.search(above[-8:]) and len(above) > 40 and ":" not in line.text:
                self._entries.other_text.append((line, here))
            else:
                self._line(line, here, is_title, are_phrases)
            if is_title and not (self._open and self._open.entry.span.line == line.line):
                titled = standing_of(line.text, self._vocabulary)
            above = line.text
        return titled if is_title else Standing.OWN

    def _line(self, line: Text, source: Source, is_title: bool, among_phrases: bool) -> None:
        waiting = self._open
        if "![" in line.text and (source.standing or (waiting and waiting.listing)):
            self.not_its_own.add(line.line)
        if self._labels(line, source, is_title=is_title):
            self._after_label(waiting, line)
        elif not waiting:
            return
        elif waiting.listing:
            self._listed_line(waiting, waiting.listing, line, source, among_phrases)
        else:
            self._answer(waiting, line)

    def _after_label(self, before: _Open | None, line: Text) -> None:
        """Below a run of bare labels, nothing says which of them a number is for."""
        now = self._open
        if not before or not now or before.level or ":" in line.text:
            return
        if {before.entry.label, now.entry.label} <= self._vocabulary.numbers:
            self._open = replace(now, in_run=True)

    def _answer(self, waiting: _Open, line: Text) -> None:
        entry, vocabulary = waiting.entry, self._vocabulary
        self._open = None
        if entry.label not in vocabulary.numbers:
            if ":" not in line.text[:32]:
                self._entries.add(replace(entry, value=line))
        elif read_amount(line) and not waiting.in_run:
            self._entries.add(replace(entry, value=line))
        elif waiting.level or entry.span.line + 3 > line.line:
            # Such as "Permanent: 6" and "Current: 4", below the trait's name.
            for detail in details_in([line], entry.source):
                label = entry.label if detail.label in RATING_WORDS else detail.label + entry.label
                if detail.label and label in vocabulary.numbers:
                    self._entries.add(replace(entry, label=label, value=detail.value))
                    self._open = waiting

    def _listed_line(
        self, waiting: _Open, listing: Listing, line: Text, source: Source, among_phrases: bool
    ) -> None:
        if waiting.form == "headings":
            self._describe(listing, [line], source)
            return
        if line.text.startswith("![") or len(listing.items) > MOST_ITEMS:
            return
        # Below a label, "Age: 40" is the next label.
        is_label = not waiting.level and _LABEL_AND_DIGIT.match(bare(line.text).lstrip())
        may_be_item = waiting.form != "bullets" and not is_label
        if may_be_item and (items := line_items(line, source, among_phrases)):
            listing.items += items
            waiting.form = "lines"
            return
        # A list under a heading may have an introduction, or bold titles for its parts.
        is_subtitle = bool(_SUBTITLE.match(line.text))
        if not waiting.level or (is_subtitle and is_bygone(line.text)):
            self._open = None
        elif not waiting.form:
            waiting.subdivided = waiting.subdivided or is_subtitle
        elif not (is_subtitle and (waiting.subdivided or is_division(line.text))):
            self._open = None
            self._near = (
                Listing(listing.label, line.span, source) if not is_bygone(line.text) else None
            )

    def _describe(self, listing: Listing, lines: list[Text], source: Source) -> None:
        """Adds to an item that is a heading."""
        item = listing.items[-1]
        if len(item.details) < 100:
            listing.items[-1] = replace(item, details=item.details + details_in(lines, source))

    def _labels(self, line: Text, source: Source, level: int = 0, is_title: bool = False) -> bool:
        """Files a line's labelled values, and tells whether it had any of the character's."""
        entries, vocabulary = self._entries, self._vocabulary
        found = labelled_values(line, vocabulary)
        is_all_read = len(found) == 1 and found[0].value.text.isdecimal() and len(line.text) < 24
        if source.standing or not is_all_read or line.text.count(" ") > 1:
            entries.other_text.append((line, source))
        if source.standing == Standing.FOREIGN:
            return False
        if not found and len(line.text) < 80 and (key := titled_label(line.text, vocabulary)):
            found = [Labelled(key, line, line.cut(0, 0))]
        if found or is_title:
            near = None if found or source.standing else nearly_a_list(line.text, vocabulary)
            self._near = Listing(near, line.span, source) if near else None
        for labelled in found:
            entry, listing = entries.add_labelled(labelled, source)
            value = labelled.value.text
            # A list's label with a count leads the list; one with a rating stands for itself.
            is_count = is_title or value.startswith("(")
            waits = not value or bool(listing and is_count and not listing.items)
            self._open = _Open(entry, listing, level) if waits else None
        return bool(found)

    def _list(self, element: Element, source: Source) -> None:
        for child in element.children[:MOST_ITEMS]:
            item, run_on = without_run_on(child)
            if (near := self._near) and not self._open and not near.items:
                near.items += bullet_items(item, source, self._secret_word)
                self._entries.near_listings.append(near)
            self._near = None
            self._bullet(item, source)
            if run_on:
                self._paragraph(run_on, source, Standing.OWN)
        if self._open and not self._open.level and self._open.entry.span.line < element.end_line:
            self._open = None

    def _bullet(self, item: Element, source: Source) -> None:
        waiting = self._open
        first = item.children[0].lines if item.children else ()
        if waiting and waiting.listing:
            listing = waiting.listing
            if waiting.form == "headings":
                self._describe(listing, list(first), source)
            elif len(listing.items) < MOST_ITEMS:
                listing.items += bullet_items(item, source, self._secret_word)
                waiting.form = "bullets"
            if waiting.entry.label not in self._vocabulary.groups:
                self.not_its_own.add(item.line)
                return
        elif waiting and first and not labelled_values(first[0], self._vocabulary):
            self._answer(waiting, first[0])
            if self._open:
                return
        self._open = None
        if first and len(item.children) > 1:
            self._read(item.children[:1], source)
            is_open = self._open is not None
            self._read(item.children[1:], source if is_open else self._under(first[0].text, source))
        else:
            self._read(item.children, source)
        self._open = waiting if waiting and waiting.listing else None

    def _table(self, element: Element, source: Source) -> None:
        table, vocabulary = Table(element.rows, self._entries), self._vocabulary
        waiting, corner = self._open, table.corner
        listing = waiting.listing if waiting and waiting.form != "headings" else None
        key = (corner and titled_label(corner.text, vocabulary)) or ""
        if not listing and corner and key in vocabulary.lists and key not in vocabulary.singles:
            listing = self._entries.add(Entry(key, corner.span, corner.cut(0, 0), source))
        if listing:
            listing.items += table.read_items(source, listing.label)
        if not listing or listing.label in vocabulary.groups:
            table.read_values(source)
        if waiting and not (waiting.subdivided or waiting.form == "headings"):
            self._open = None

    def _fence(self, fence: Element, source: Source) -> None:
        self._open = None
        language = next(iter(fence.info.lower().split()), "")
        if language == "statblock":
            with suppress(YamlError):
                if isinstance(node := parse_yaml(fence.lines), Mapping):
                    read_pairs(node.pairs, source, self._entries)
                    return
        elif language in _PLAIN_FENCES:
            # Stats are often fenced or indented to keep their columns. One alone is an example.
            found = [
                each for line in fence.lines for each in labelled_values(line, self._vocabulary)
            ]
            for labelled in found if len(found) > 1 else ():
                self._entries.add_labelled(labelled, source.qualified())
        if language in (*_PLAIN_FENCES, "statblock", "yaml", "yml", "md", "markdown"):
            self._entries.other_text += [(line, source) for line in fence.lines]


def _among_phrases(lines: Sequence[Text], n: int) -> bool:
    """Whether a line and one beside it are short phrases, and no titles."""

    def is_plain(line: Text) -> bool:
        return is_phrase(line) and not _SUBTITLE.match(line.text)

    return is_plain(lines[n]) and sum(map(is_plain, lines[max(n - 1, 0) : n + 2])) > 1
