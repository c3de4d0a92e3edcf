"""A heading or label in a note's body whose value, or list, stands below it."""

from dataclasses import dataclass, replace
from typing import Literal

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.amounts import read_amount
from vaultkit.sheets.entries import MOST_ITEMS, Entries, Entry, Listing, Source, TypedItem
from vaultkit.sheets.from_lists import (
    SecretWord,
    bullet_items,
    details_in,
    division_items,
    is_marked_item,
    line_items,
)
from vaultkit.sheets.item_text import read_item
from vaultkit.sheets.markup import bare
from vaultkit.sheets.titles import RATING_WORDS, is_bygone, is_division, is_subtitle
from vaultkit.source import Span, Text
from vaultkit.syntax.tree import Element

_LABEL_AND_DIGIT = lazy_regex(r"\s*+[^\W\d_]++:\s*+\d")
_NAME_AND_RATING = lazy_regex(r"[^:()]++\(\d\)$")
_MOST_DETAILS = 100


@dataclass
class WaitingValue:
    entry: Entry
    level: int
    """Of its heading; 0 when it is a line or a callout's title."""
    in_run: bool = False
    """It ends a run of bare labels, so nothing says which of them a number is for."""

    def take(self, line: Text, entries: Entries) -> bool:
        """Tells whether it waits for more."""
        entry, numbers = self.entry, entries.vocabulary.numbers
        if entry.label not in numbers:
            if ":" not in line.text[:32]:
                entries.add(replace(entry, value=line))
        elif read_amount(line):
            if not self.in_run:
                entries.add(replace(entry, value=line))
        elif self.level or line.line < entry.span.line + 3:
            # Such as "Permanent: 6" and "Current: 4", below the trait's name.
            for detail in details_in([line], entry.source):
                label = entry.label if detail.label in RATING_WORDS else detail.label + entry.label
                if label in numbers:
                    entries.add(replace(entry, label=label, value=detail.value))
                    return True
        return False


@dataclass
class WaitingList:
    listing: Listing
    level: int
    """Of its heading; 0 when it is a line or a callout's title."""
    form: Literal["", "lines", "bullets", "headings"] = ""
    """How its items have been written so far."""
    subdivided: bool = False
    described: bool = False
    """Prose has come between its lines, so only what is plainly an item is one."""

    @property
    def has_parts(self) -> bool:
        return self.subdivided or self.form == "headings"

    def claims(self, line: Text) -> bool:
        """Whether a line is an item though its name is a trait's too."""
        return self.form in ("", "lines") and bool(_NAME_AND_RATING.match(line.text))

    def take_with_details(self, name: Text, below: list[Text], source: Source) -> None:
        extent = Span(name.line, 1, (name, *below)[-1].line + 1, 1)
        details = details_in(below, source)
        self.listing.items.append(TypedItem(name, details, source, extent, tuple(below)))
        self.form = "lines"

    def take_heading(self, title: Text, source: Source, is_part: bool, is_item: bool) -> bool:
        """Tells whether the list goes on. `is_part` says that the title is known to divide it."""
        if self.form in ("", "headings") and (is_item or _is_struck(title)):
            self.listing.items.append(TypedItem.alone(title, source))
            self.form = "headings"
        elif is_part or self.subdivided or not self.form:
            self.subdivided = True
        else:
            return False
        return True

    def take_line(self, line: Text, source: Source, among_phrases: bool) -> bool:
        """Tells whether the list goes on."""
        if line.text.startswith("![") or len(self.listing.items) > MOST_ITEMS:
            return True
        if self.form == "headings":
            self._describe(line, source)
            return True
        if self.form == "lines" and _is_struck(line):
            self.listing.items.append(TypedItem.alone(line, source))
            return True
        if divided := division_items(line, source):
            self.listing.items += divided
            self.form, self.subdivided = "lines", True
            return True
        # Below a label, "Age: 40" is the next label.
        is_label = not self.level and _LABEL_AND_DIGIT.match(bare(line.text))
        may_be_item = self.form != "bullets" and not is_label
        may_be_item = may_be_item and (not self.described or is_marked_item(line))
        if may_be_item and (items := line_items(line, source, among_phrases)):
            self.listing.items += items
            self.form = "lines"
            return True
        # A list under a heading may have an introduction, or bold titles for its parts.
        is_title = is_subtitle(line.text) or is_division(line.text)
        if not self.level or (is_title and is_bygone(line.text)):
            return False
        if not self.form:
            self.subdivided = self.subdivided or is_title
            return True
        if self.form == "lines" and not is_title and not is_bygone(line.text):
            self._describe(line, source)
            self.described = True
            return True
        return is_title and (self.subdivided or is_division(line.text))

    def take_bullet(self, item: Element, source: Source, secret_word: SecretWord) -> None:
        first = next((child.lines[0] for child in item.children[:1] if child.lines), None)
        is_detail = self.form == "lines" and first and first.text[0].islower() and ":" in first.text
        is_remark = self.described and not (first and is_marked_item(first))
        if self.form == "headings" or is_detail or is_remark:
            if first:
                self._describe(first, source)
        elif len(self.listing.items) < MOST_ITEMS:
            self.listing.items += bullet_items(item, source, secret_word)
            self.form = "bullets"

    def _describe(self, line: Text, source: Source) -> None:
        """Adds to the last item, which has no bullet to nest its details in."""
        item = self.listing.items[-1]
        if len(item.details) < _MOST_DETAILS:
            item = replace(item, details=item.details + details_in([line], source))
        if self.form == "lines" and item.extent.end_column == 1:
            item = replace(item, extent=Span(item.extent.line, 1, line.line + 1, 1))
        self.listing.items[-1] = item


def _is_struck(line: Text) -> bool:
    """Such an item counts for nothing, but what is said below it is not about the one above."""
    return "~~" in line.text and read_item(line) is None
