"""The stats in a note's body that players may not see."""

import re
from collections.abc import Iterator, Sequence

from vaultkit.redact.cuts import Cut, with_block_id
from vaultkit.redact.policy import STATBLOCK, StatPolicy
from vaultkit.redact.ratings import stat_like_label
from vaultkit.redact.stat_lines import (
    gathers_stats,
    has_number,
    is_prose,
    labels_of,
    looks_like_stats,
    may_rate,
    title_label,
)
from vaultkit.redact.traits import body_entries, public_part
from vaultkit.sheets.labels import labelled_values
from vaultkit.sheets.markup import bare, label_key
from vaultkit.source import Text
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.limits import TooLargeError
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Lines, Ranges
from vaultkit.syntax.tree import Element, flattened
from vaultkit.wording import key_of

_SENTENCE = re.compile(r"[^:]*[.!?][\s\"'”’*_)]*")
_DIGITS = re.compile(r"[0-9]+")


def read_body(text: str) -> tuple[Element, ...]:
    """Its lines count from 2: one is put above, so that a first `---` is no frontmatter."""
    return parse_document("\n" + text).body or _nothing_in(text)


def _nothing_in(text: str) -> tuple[Element, ...]:
    """A text past a limit has an empty tree too, and must not pass for one without stats."""
    if any(block.kind in ("paragraph", "table", "fence") for block in Outline(text).all_blocks):
        raise TooLargeError("it holds more than can be read", 1)
    return ()


def stat_cuts(policy: StatPolicy, text: str) -> list[Cut]:
    stats = _Stats(policy, text)
    return stats.secret_details() or stats.hidden_stats() or stats.headings_left_behind()


class _Stats:
    def __init__(self, policy: StatPolicy, text: str) -> None:
        self._policy, self._text, self._lines = policy, text, Lines(text)
        self._body = read_body(text)
        self._entries = body_entries(self._body, policy)
        self._why = "a secret field" if policy.is_open else "stats that `reveal` does not list"
        self._read: set[int] = set()
        """The lines from which a sheet would read something hidden."""
        self._revealed_items: set[int] = set()
        for entry in self._entries.singles:
            if entry.label in policy.hidden and not is_prose(entry.label, entry.value.text, policy):
                self._read.update((entry.span.line, entry.value.line))
        for listing in (*self._entries.listings, *self._entries.near_listings):
            lines = self._read if listing.label in policy.hidden else self._revealed_items
            lines.add(listing.span.line)
            for item in listing.items:
                lines.update((item.text.line, *range(item.extent.line, item.extent.end_line)))

    def _cut(self, line: int, end_line: int) -> Cut:
        cut = Cut(self._lines.begins[line - 2], self._lines.end(end_line - 2), self._why)
        return with_block_id(self._text, cut)

    def _offset(self, text: Text) -> int:
        return self._lines.begins[text.line - 2] + text.column - 1

    def secret_details(self) -> list[Cut]:
        """Of the items in a list that may be seen."""
        cuts, why = [], "a secret field"
        wholes = {
            line: element
            for element in flattened(self._body)
            if element.kind in ("table", "fence")
            for line in range(element.line, element.end_line + 1)
        }
        for listing in (*self._entries.listings, *self._entries.near_listings):
            secret = self._policy.secret_details.get(listing.label)
            if not secret or listing.label in self._policy.hidden:
                continue
            for item in listing.items:
                details = [entry.value.line for entry in item.details if entry.label in secret]
                public = public_part(item.text, secret)
                if (whole := wholes.get(item.text.line)) and (details or public != item.text):
                    cuts.append(self._cut(whole.line, whole.end_line))
                    continue
                cuts += [self._cut(line, line) for line in details]
                if public != item.text:
                    start = self._offset(item.text)
                    cuts.append(Cut(start, start + len(item.text.text), why, public.text))
        return cuts

    def hidden_stats(self) -> list[Cut]:
        cuts = list(self._cuts(self._body))
        return cuts + list(self._between(cuts)) if cuts and not self._policy.is_open else cuts

    def _between(self, stats: list[Cut]) -> Iterator[Cut]:
        """Labelled lines with stats above and below them are part of the same stat block."""
        hidden = Ranges([(cut.start, cut.end) for cut in stats])
        run: list[Cut] | None = None
        for element in self._body:
            if element.kind == "paragraph":
                for line in element.lines:
                    if self._offset(line) in hidden:
                        yield from run or ()
                        run = []
                    elif run is not None and self._may_be_stat(line):
                        run.append(self._cut(line.line, line.line))
                    else:
                        run = None
            elif element.kind != "heading" and self._lines.begins[element.line - 2] in hidden:
                yield from run or ()
                run = []
            elif element.kind == "rule" and run is not None:
                run.append(self._cut(element.line, element.end_line))
            else:
                run = None

    def _may_be_stat(self, line: Text) -> bool:
        """A label that the rules know has been judged already."""
        label = stat_like_label(line.text)
        is_unknown = bool(label) and label_key(label) not in self._policy.vocabulary
        return is_unknown and line.line not in self._revealed_items

    def _cuts(self, elements: Sequence[Element], is_suspect: bool = False) -> Iterator[Cut]:
        """Below a title that announces stats, whatever has a number is suspect."""
        suspect_level = hidden_level = everyday_level = 0
        is_announced = False
        for element in elements:
            if element.kind == "heading":
                hidden_level *= element.level > hidden_level
                suspect_level *= element.level > suspect_level
                everyday_level *= element.level > everyday_level
                title = " ".join(line.text for line in element.lines)
                key, policy = title_label(title, self._policy), self._policy
                if key in policy.hidden and key not in policy.vocabulary.numbers:
                    hidden_level = hidden_level or element.level
                elif key in policy.hidden and key in policy.everyday:
                    everyday_level = everyday_level or element.level
                elif key in policy.hidden or gathers_stats(title, policy):
                    suspect_level = suspect_level or element.level
                if hidden_level or (has_number(title) and self._any_hidden(element.lines, False)):
                    yield self._cut(element.line, element.end_line)
            elif hidden_level or (is_announced and element.kind in ("list", "table", "fence")):
                yield self._cut(element.line, element.end_line)
                continue
            else:
                is_rated = everyday_level > 0 and _may_hold_rating(element)
                yield from self._element(element, is_suspect or suspect_level > 0 or is_rated)
            last = element.lines[-1].text if element.kind == "paragraph" else ""
            is_announced = self._waits(last)
            if gathers_stats(last, self._policy):
                suspect_level = suspect_level or 7

    def _waits(self, line: str) -> bool:
        """Whether a line is a hidden label whose value stands below it."""
        is_title = line.rstrip("*_ ").endswith(":") or line.endswith("**")
        key = title_label(line, self._policy) if is_title else label_key(line)
        return key in self._policy.hidden and key not in self._policy.everyday

    def _element(self, element: Element, is_suspect: bool) -> Iterator[Cut]:
        policy, whole = self._policy, self._cut(element.line, element.end_line)
        if element.kind == "paragraph":
            yield from self._paragraph(element.lines, is_suspect)
        elif element.kind == "table" and policy.is_open:
            yield from self._rows(element)
        elif element.children and policy.is_open:
            first = element.children[0].lines[:1] if element.kind == "item" else element.lines
            if self._is_titled(element) or self._any_hidden(first, False):
                yield whole
            else:
                yield from self._cuts(element.children)
        elif self._holds_stats(element, is_suspect):
            yield whole

    def _is_titled(self, element: Element) -> bool:
        """Whether a callout's type or title says that it holds stats."""
        titles = [element.info, *(line.text for line in element.lines)]
        return element.kind == "callout" and any(map(self._waits, titles))

    def _holds_stats(self, element: Element, is_suspect: bool) -> bool:
        policy = self._policy
        lines: list[Text] = []
        for part in flattened([element]):
            language = key_of("".join(part.info.split()[:1]))
            if language == STATBLOCK and not policy.is_open:
                if STATBLOCK not in policy.parts:
                    return True
            elif self._is_titled(part):
                return True
            elif language not in ("dataview", "dataviewjs"):
                lines += part.lines
            # A row is read as one line too, so that a label finds the number in the next cell.
            lines += [line for row in part.rows for line in (*row, _joined(row))]
            lines += [_joined(part.lines)] if part.kind == "html" else []
            lines += self._columns(part.rows)
        titles = (element.info, *(line.text for line in lines))
        is_suspect = is_suspect or any(gathers_stats(title, policy) for title in titles)
        return self._any_hidden(lines, is_suspect)

    def _columns(self, rows: Sequence[Sequence[Text]]) -> list[Text]:
        return [_joined(pair) for pair in zip(*rows[:2], strict=False)]

    def _any_hidden(self, lines: Sequence[Text], is_suspect: bool) -> bool:
        return any(self._judged(lines, is_suspect))

    def _judged(self, lines: Sequence[Text], is_suspect: bool) -> list[bool]:
        """Beside one stat, any other number may be a stat with a label that no rule knows."""
        policy = self._policy
        labels = [labels_of(line, policy) for line in lines]
        is_suspect = is_suspect or (any(labels) and not policy.is_open)
        return [
            line.line in self._read
            or not policy.hidden.isdisjoint(found)
            or (
                line.line not in self._revealed_items
                and (looks_like_stats(line, policy) or (is_suspect and has_number(line.text)))
                and not self._is_all_revealed(line)
            )
            for line, found in zip(lines, labels, strict=True)
        ]

    def _is_all_revealed(self, line: Text) -> bool:
        values = [bare(each.value.text) for each in labelled_values(line, self._policy.vocabulary)]
        return bool(values) and len(_DIGITS.findall(bare(line.text))) <= len(values)

    def _paragraph(self, lines: Sequence[Text], is_suspect: bool) -> Iterator[Cut]:
        """Below a stat, only a plain sentence is taken for prose."""
        is_below_stat = is_announced = False
        titles = [len(lines) > 1 and gathers_stats(line.text, self._policy) for line in lines]
        stats = self._judged(lines, is_suspect or any(titles))
        for line, is_title, is_stat in zip(lines, titles, stats, strict=True):
            is_stat = is_stat or (is_title and any(stats))
            is_unsure = is_below_stat and not (
                self._policy.is_open or _SENTENCE.fullmatch(line.text)
            )
            if is_stat or is_announced or (is_unsure and not self._is_all_revealed(line)):
                yield self._cut(line.line, line.line)
                is_below_stat = True
                is_announced = is_announced or self._waits(line.text)

    def _rows(self, table: Element) -> Iterator[Cut]:
        """A secret field in the header, or above its value, takes the table."""
        for index, row in enumerate(table.rows):
            if self._any_hidden([*row, _joined(row)], False):
                is_across = index == 0 or not any(has_number(cell.text) for cell in row)
                line = row[0].line
                yield self._cut(table.line, table.end_line) if is_across else self._cut(line, line)
        if self._any_hidden(self._columns(table.rows), False):
            yield self._cut(table.line, table.end_line)

    def headings_left_behind(self) -> list[Cut]:
        """Every empty one goes, or one that stayed would tell that it never had stats."""
        cuts = []
        level_below = 1
        for element in reversed(self._body):
            last = element.lines[-1].text if element.lines else ""
            if element.kind == "paragraph" and len(element.lines) == 1:
                level = 7 if gathers_stats(last, self._policy) else 8
            else:
                level = element.level or 8
            may_go = not self._policy.is_open or label_key(last) in self._policy.hidden
            if level < 8 and level_below <= level and may_go and self._is_empty_below(element):
                cuts.append(self._cut(element.line, element.end_line)._replace(why=""))
            elif element.kind != "rule":
                level_below = level
        return cuts

    def _is_empty_below(self, heading: Element) -> bool:
        """The tree leaves out math, which is content all the same."""
        start = self._lines.begins[heading.end_line - 1]
        return not self._text[start : start + 100].lstrip().startswith("$$")


def _may_hold_rating(element: Element) -> bool:
    rows = (row for part in flattened([element]) for row in (part.lines, *part.rows))
    return any(may_rate(line.text) for row in rows for line in row)


def _joined(parts: Sequence[Text]) -> Text:
    return Text("  ".join(part.text for part in parts), parts[0].line, 1)
