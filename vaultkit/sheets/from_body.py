"""Entries from a note's body: labels anywhere, and lists under a heading or a label."""

from collections.abc import Sequence
from dataclasses import replace

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.entries import MOST_ITEMS, Entries, Entry, Listing, Source, TypedItem
from vaultkit.sheets.from_fences import read_fence
from vaultkit.sheets.from_lists import (
    SecretWord,
    among_phrases,
    bullet_items,
    is_item_alone,
    is_marked_item,
    names_alone,
    rating_lines,
    starts_with_link,
    without_run_on,
    wrapped_items,
)
from vaultkit.sheets.from_tables import Table
from vaultkit.sheets.labels import Labelled, labelled_values
from vaultkit.sheets.markup import label_key
from vaultkit.sheets.titles import (
    Standing,
    is_bygone,
    is_division,
    is_subtitle,
    nearly_a_list,
    standing_of,
    titled_label,
)
from vaultkit.sheets.waiting import WaitingList, WaitingValue
from vaultkit.source import Text
from vaultkit.syntax.tree import Element, flattened

_LEADING_LABEL = lazy_regex(r"\W{0,9}?(\*\*|__).{0,80}?\1|.{1,30}:")
_BROKEN_OFF = lazy_regex(r"\b(?:of|an?|the|with|ha[sd]|and|or|to|at|is|was|his|her|their|than)$")
_LETTER = lazy_regex(r"[^\W\d_]")
_LINK_AND_REMARK = lazy_regex(r"[*_]{0,3}+\[\[[^\[\]]++\]\][*_]{0,3}+(?::|\s++[-–—]\s)")
_WORDS_AND_LINK = lazy_regex(r"([^\[\]:]{1,30}+)\[\[")
_MOST_LINES_BELOW = 8
"""Between an item's name and its rating."""


class BodyReader:
    def __init__(self, entries: Entries, secret_word: SecretWord) -> None:
        self._entries = entries
        self._vocabulary = entries.vocabulary
        self._secret_word = secret_word
        self._open: WaitingList | WaitingValue | None = None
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
        for n, element in enumerate(elements):
            if element.kind == "heading":
                while sections[-1][0] >= element.level:
                    sections.pop()
                below = elements[n + 1 : n + 2]
                here, titled = self._section(element, sections[-1][1], below), Standing.OWN
                sections.append((element.level, here))
            elif element.kind in ("paragraph", "html"):
                if any(map(self._has_secret_label, element.lines)):
                    # What a bold label hides is not marked off, so it runs to the next heading.
                    here = replace(here, secret=True)
                titled = self._paragraph(element.lines, here, titled)
                if self._is_whole_section(elements, n):
                    self._lone_line(element.lines[0], here)
            else:
                self._block(element, here.within(titled))
                titled = Standing.OWN
            if here.secret:
                self._secret.append(range(element.line, element.end_line + 1))

    def _is_whole_section(self, elements: Sequence[Element], n: int) -> bool:
        if not n or len(elements[n].lines) != 1 or elements[n - 1].kind != "heading":
            return False
        return all(0 < after.level <= elements[n - 1].level for after in elements[n + 1 : n + 2])

    def _lone_line(self, line: Text, source: Source) -> None:
        waiting = self._list_open()
        if waiting and not waiting.form and not self._is_group(waiting):
            waiting.listing.items += names_alone(line, source)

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

    def _section(self, heading: Element, source: Source, below: Sequence[Element]) -> Source:
        title = " ".join(line.text for line in heading.lines)
        if self._secret_word(title):
            source = replace(source, secret=True)
        under = self._under(title, source)
        is_part = self._heading(heading, min(source, under, key=lambda each: each.standing), below)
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
        elif not (waiting := self._list_open()) or not waiting.level:
            self._open = None
        elif waiting.form and not waiting.has_parts:
            # A ruled line ends a list, unless it only underlines the heading.
            self._break_off(waiting, Text("---", element.line, 1), source)

    def _fence(self, fence: Element, source: Source) -> None:
        waiting, lines = (
            self._list_open(),
            [line.cut(0) for line in fence.lines if line.text.strip()],
        )
        if waiting and not (waiting.form or fence.info or self._is_group(waiting)):
            for n, line in enumerate(lines):
                waiting.take_line(line, source, among_phrases(lines, n))
        self._open = None
        read_fence(fence, source, self._entries)

    def _list_open(self) -> WaitingList | None:
        return self._open if isinstance(self._open, WaitingList) else None

    def _break_off(self, waiting: WaitingList, line: Text, source: Source) -> None:
        """Ends a list at a line, though bullets straight below it may be meant to go on."""
        self._open = None
        if waiting.level and not is_bygone(line.text) and not self._standing(line):
            self._near = Listing(waiting.listing.label, line.span, source)
            if is_marked_item(line):
                self._near.items.append(TypedItem.alone(line, source))
                self._entries.near_listings.append(self._near)

    def _standing(self, title: Text) -> Standing:
        return standing_of(title.text, self._vocabulary)

    def _heading(self, heading: Element, source: Source, below: Sequence[Element] = ()) -> bool:
        """Tells whether it is part of the list that is open."""
        waiting, self._open, groups = self._list_open(), None, self._vocabulary.groups
        for line in heading.lines:
            is_label = self._labels(line, source, heading.level, is_title=True)
            if is_label or label_key(line.text) in groups:
                return False
        if not waiting or not heading.lines or not 0 < waiting.level < heading.level:
            return False
        title = heading.lines[0]
        is_item = is_item_alone(title) or bool(self._rating_of(title, _first_lines(below), waiting))
        if not is_item and (is_bygone(title.text) or self._standing(title)):
            return True
        if not waiting.take_heading(title, source, self._is_division(title.text), is_item):
            self._break_off(waiting, title, source)
            return False
        self._open, self._near = waiting, None
        return waiting.listing.label not in groups

    def _rating_of(self, name: Text, below: Sequence[Text], waiting: WaitingList) -> list[Text]:
        """The lines that show a name to be an item's, by rating it."""
        labels = self._vocabulary.item_ratings.get(waiting.listing.label, ())
        lines = rating_lines(below, labels, waiting.listing.source)
        return [] if not lines or self._is_division(name.text) else lines

    def _item_with_lines(self, lines: Sequence[Text], n: int, source: Source) -> int:
        """Takes a link or a bold name, and any lines that rate it. Tells how many lines it took."""
        name, waiting = lines[n], self._list_open()
        if not (waiting and waiting.level and waiting.form in ("", "lines")):
            return 0
        if not (starts_with_link(name) or is_subtitle(name.text)) or is_marked_item(name):
            return 0
        below = self._rating_of(name, lines[n + 1 : n + 1 + _MOST_LINES_BELOW], waiting)
        is_described = _LINK_AND_REMARK.match(name.text) and not is_item_alone(name)
        is_item = below or (is_described and self._vocabulary.lists_notes(waiting.listing.label))
        if not is_item or len(waiting.listing.items) > MOST_ITEMS:
            return 0
        waiting.take_with_details(name, below, source)
        return 1 + len(below)

    def _is_division(self, title: str) -> bool:
        return is_division(title) or bool(self._secret_word(title) and not is_bygone(title))

    def _callout(self, callout: Element, source: Source) -> None:
        before, waiting = self._open, self._list_open()
        title = callout.lines[0] if callout.lines else Text(callout.info, callout.line, 1)
        if self._secret_word(title.text) or self._secret_word(callout.info):
            source = replace(source, secret=True)
        if waiting and waiting.level and self._is_boxed_item(callout, waiting, source):
            return
        is_part = waiting and self._is_division(title.text)
        if not is_part and (callout.lines or (waiting and waiting.form)):
            self._open = None
        if callout.lines or label_key(callout.info) in self._vocabulary.lists:
            self._labels(title, source, is_title=True)
        self._read(callout.children, self._under(title.text, source) if callout.lines else source)
        self._open = before if before and before.level else None

    def _is_boxed_item(self, box: Element, waiting: WaitingList, source: Source) -> bool:
        """Takes a quote or a callout that starts with a rated item, under its list's heading."""
        first = next((line for each in flattened([box]) for line in each.lines), None)
        is_item = first and is_marked_item(first) and not labelled_values(first, self._vocabulary)
        if not is_item or self._is_group(waiting) or not (box.lines or waiting.form == "lines"):
            return False
        if box.lines:
            waiting.listing.items += bullet_items(box, source, self._secret_word)
        else:
            self._read(box.children, source)
        return True

    def _paragraph(self, lines: Sequence[Text], source: Source, titled: Standing) -> Standing:
        """A title such as "Gear:" covers the lines below it. Gives what covers the next block."""
        is_title, above, taken = False, "", 0
        for n, line in enumerate(lines):
            if taken := taken or self._item_with_lines(lines, n, source):
                is_title, taken = False, taken - 1
                continue
            if is_title := is_subtitle(line.text):
                titled = Standing.OWN
            here = source.within(titled)
            if len(above) > 40 and ":" not in line.text and _BROKEN_OFF.search(above[-8:]):
                self._entries.other_text.append((line, here))  # A sentence that was wrapped.
            else:
                self._line(lines, n, here, is_title)
            if is_title:
                titled = self._standing(line)
            above = line.text
        return titled if is_title else Standing.OWN

    def _line(self, lines: Sequence[Text], n: int, source: Source, is_title: bool) -> None:
        line, before, waiting = lines[n], self._open, self._list_open()
        if "![" in line.text and (source.standing or waiting):
            self.not_its_own.add(line.line)
        is_item = waiting and waiting.claims(line) and not self._is_group(waiting)
        if not is_item and self._labels(line, source, is_title=is_title):
            if isinstance(before, WaitingValue) and isinstance(self._open, WaitingValue):
                self._open.in_run = not before.level and ":" not in line.text
        elif waiting:
            if not waiting.take_line(line, source, among_phrases(lines, n)):
                self._break_off(waiting, line, source)
        elif isinstance(before, WaitingValue):
            self._open = before if before.take(line, self._entries) else None
        elif n and (last := self._list_ending_on(lines[n - 1])):
            last.items += wrapped_items(lines[n - 1], line, source)
        elif not source.standing and (label := self._label_before_link(line)):
            item = TypedItem.alone(line, source)
            self._entries.near_listings.append(Listing(label, line.span, source, [item]))

    def _list_ending_on(self, line: Text) -> Listing | None:
        lasts = self._entries.listings[-1:]
        return next((x for x in lasts if x.items and x.items[-1].text.line == line.line), None)

    def _label_before_link(self, line: Text) -> str | None:
        """Without a colon, "Sworn to [[Ash]] (3)" may be an item of that list or of another."""
        words = _WORDS_AND_LINK.match(line.text)
        label = label_key(words[1]) if words else ""
        return label if self._vocabulary.lists_notes(label) and is_item_alone(line) else None

    def _is_group(self, waiting: WaitingList) -> bool:
        """One system's list may be where another gathers traits."""
        return waiting.listing.label in self._vocabulary.groups

    def _labels(self, line: Text, source: Source, level: int = 0, is_title: bool = False) -> bool:
        """Files a line's labelled values, and tells whether it had any of the character's."""
        entries, vocabulary = self._entries, self._vocabulary
        found = labelled_values(line, vocabulary)
        if source.standing or not (len(found) == 1 and _is_all_of(found[0], line)):
            entries.other_text.append((line, source))
        if source.standing == Standing.FOREIGN:
            return False
        if not found and len(line.text) < 80 and (key := titled_label(line.text, vocabulary)):
            found = [Labelled(key, line, line.cut(0, 0))]
        if found or is_title:
            self._near = None
        if is_title and not found and (near := nearly_a_list(line.text, vocabulary)):
            self._near = None if source.standing else Listing(near, line.span, source)
        for labelled in found:
            entry, listing = entries.add_labelled(labelled, source)
            value = labelled.value.text
            # A list's label with a count leads the list; one with a rating stands for itself.
            if listing and not listing.items and (is_title or value[:1] in ("", "(")):
                self._open = WaitingList(listing, level)
            else:
                self._open = None if value else WaitingValue(entry, level)
        return bool(found)

    def _list(self, element: Element, source: Source) -> None:
        for child in element.children[:MOST_ITEMS]:
            item, run_on = without_run_on(child)
            if self._near and not self._open:
                self._near.items += bullet_items(item, source, self._secret_word)
                self._entries.near_listings.append(self._near)
            self._near = None
            self._bullet(item, source)
            if run_on:
                waiting = self._list_open()
                self._paragraph(run_on, source, Standing.OWN)
                if not self._open and all(map(_is_remark, run_on)):
                    self._open, self._near = waiting, None
        waiting = self._list_open()
        if waiting and not waiting.level and waiting.listing.span.line < element.end_line:
            self._open = None

    def _bullet(self, item: Element, source: Source) -> None:
        waiting = self._list_open()
        first = item.children[0].lines if item.children else ()
        if waiting:
            waiting.take_bullet(item, source, self._secret_word)
            if not self._is_group(waiting):
                self.not_its_own.add(item.line)
                return
        elif isinstance(self._open, WaitingValue) and first:
            is_label = labelled_values(first[0], self._vocabulary)
            if not is_label and self._open.take(first[0], self._entries):
                return
        self._open = None
        self._read(item.children[:1], source)
        if nested := item.children[1:]:
            is_titled = first and not self._open
            self._read(nested, self._under(first[0].text, source) if is_titled else source)
        self._open = waiting

    def _table(self, element: Element, source: Source) -> None:
        table, vocabulary = Table(element.rows, self._entries), self._vocabulary
        waiting, corner = self._list_open(), table.corner
        listing = waiting.listing if waiting and waiting.form != "headings" else None
        key = (corner and titled_label(corner.text, vocabulary)) or ""
        if not listing and corner and key in vocabulary.lists and key not in vocabulary.singles:
            listing = self._entries.add(Entry(key, corner.span, corner.cut(0, 0), source))
        if listing:
            listing.items += table.read_items(source, listing.label)
        if not listing or listing.label in vocabulary.groups:
            table.read_values(source)
        if not (waiting and waiting.has_parts):
            self._open = None


def _first_lines(elements: Sequence[Element]) -> list[Text]:
    """A paragraph's, or the first of each bullet."""
    lines: list[Text] = []
    for element in elements:
        if element.kind == "paragraph":
            lines += element.lines[:_MOST_LINES_BELOW]
        elif element.kind == "list":
            bullets = element.children[:_MOST_LINES_BELOW]
            lines += [line for b in bullets for each in b.children[:1] for line in each.lines[:1]]
    return lines


def _is_remark(line: Text) -> bool:
    return line.text.endswith((".", "!", "?")) and ":" not in line.text and not is_bygone(line.text)


def _is_all_of(found: Labelled, line: Text) -> bool:
    """Whether a line has no word but its label, so that nothing more need be looked for in it."""
    rest = line.text.replace(found.label.text, "", 1)
    return bool(found.value.text) and not _LETTER.search(rest)
