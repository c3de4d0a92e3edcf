"""Entries from tables: by row, by column, or one item of a list to a row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from vaultkit.sheets.amounts import ANY_NUMBER, EMPTY_DOTS, FILLED_DOTS, WHOLE_WORDS, read_amount
from vaultkit.sheets.entries import MOST_ITEMS, Entries, Entry, Source, TypedItem
from vaultkit.sheets.from_lists import is_marked_item
from vaultkit.sheets.labels import Labelled, labelled_values
from vaultkit.sheets.markup import label_key
from vaultkit.sheets.near_numbers import Firmness, Mention, names_in
from vaultkit.sheets.titles import RATING_WORDS, Standing, is_division, standing_of
from vaultkit.source import Span, Text

Row = Sequence[Text]
_MOST_COLUMNS = 100
_WHOLE = RATING_WORDS.union(WHOLE_WORDS)
_COARSE = {"rank", "level"}
"""Beside a column such as "Value", these only say which band it falls in."""
_NAME_COLUMNS = {"name", "who", "character", "npc", "pc", "person"}
_DOTS = frozenset(FILLED_DOTS + EMPTY_DOTS)


def _is_amount(cell: Text | None) -> bool:
    return cell is not None and read_amount(cell) is not None


def _filled(row: Row) -> list[Text]:
    return [cell for cell in row if cell.text.strip(" -–—")]


def _with_dots_joined(row: Row, top: Row) -> Row:
    """A name followed by a dot to a cell has one rating, unless the columns have names."""
    track = [c for c, cell in enumerate(row) if cell.text in _DOTS]
    if len(track) < 2 or track[0] == 0 or track[-1] - track[0] >= len(track):
        return row
    if any(letter.isalpha() for c in track for letter in top[c].text):
        return row
    first = row[track[0]]
    joined = Text("".join(row[c].text for c in track), first.line, first.column)
    emptied = (row[c].cut(0, 0) for c in track[1:])
    return [*row[: track[0]], joined, *emptied, *row[track[-1] + 1 :]]


class Table:
    def __init__(self, rows: Sequence[Row], entries: Entries) -> None:
        self._entries, self._vocabulary = entries, entries.vocabulary
        self._skipped = [row[_MOST_COLUMNS * (r < MOST_ITEMS) :] for r, row in enumerate(rows)]
        rows = [row[:_MOST_COLUMNS] for row in rows[:MOST_ITEMS]]
        typed, rows = rows, [_with_dots_joined(row, rows[0]) for row in rows]
        self._is_as_typed = rows == typed
        self._rows = [row for row in rows if any(cell.text for cell in row)]
        self.title: Text | None = None
        """A first row of one cell, above the real header."""
        first = _filled(self._rows[0]) if self._rows else []
        if len(first) == 1 and len(rows[0]) > 1 and len(self._rows) > 1:
            is_label = label_key(first[0].text) in self._vocabulary.numbers
            if first[0] is self._rows[0][0] and not is_label and self._rows[0] is rows[0]:
                self.title = first[0] if not ANY_NUMBER.search(first[0].text) else None
        if self.title:
            del self._rows[0]
        self._has_header = bool(self._rows) and self._is_header(self._rows[0] is rows[0])

    def _is_header(self, is_first: bool) -> bool:
        """GMs also begin their list in the header row, or leave that empty and type one below."""
        row = self._rows[0]
        if any(cell.text.isdecimal() or "[[" in cell.text for cell in row):
            return False
        names = {label_key(cell.text) for cell in row}
        is_named = bool(names & (RATING_WORDS | {"name"})) or not names.isdisjoint(
            self._vocabulary.lists
        )
        return is_named or (is_first and not any(map(_is_amount, row)))

    @cached_property
    def _header(self) -> list[str]:
        return [label_key(cell.text) for cell in self._rows[0]] if self._has_header else []

    @property
    def corner(self) -> Text | None:
        """The cell that says what the table is of."""
        names = (
            self._rows[0][c]
            for c, key in enumerate(self._header)
            if key and key not in RATING_WORDS
        )
        return self.title or (
            next(names, None) if self._header[:1] != [""] or self._counts else None
        )

    @property
    def _counts(self) -> bool:
        """Whether the first column only numbers the rows."""
        return self._has_header and self._rows[0][0].text in ("#", "No", "No.")

    def _cell(self, r: int, c: int) -> Text | None:
        inside = 0 <= r < len(self._rows) and 0 <= c < len(self._rows[r])
        return self._rows[r][c] if inside and self._rows[r][c].text else None

    def _is_label(self, cell: Text | None) -> bool:
        return cell is not None and label_key(cell.text) in self._vocabulary

    def _placed(self, source: Source) -> Source:
        return source if self._is_as_typed else replace(source, exact=False)

    def read_values(self, source: Source) -> None:
        source = self._placed(source)
        if corner := self.corner:
            source = source.within(standing_of(corner.text, self._vocabulary))
        for r, row in enumerate(self._rows):
            for c, cell in enumerate(row):
                if cell.text and not cell.text.isdecimal():
                    self._read_cell(cell, r, c, source)
        for cell in (cell for row in self._skipped for cell in row if len(cell.text) > 2):
            found = names_in(cell, self._vocabulary)
            self._entries.unread_cells += [(mention, source) for mention in found]

    def _read_cell(self, cell: Text, r: int, c: int, source: Source) -> None:
        entries, vocabulary = self._entries, self._vocabulary
        if c < len(self._header) and r:
            source = source.within(standing_of(self._rows[0][c].text, vocabulary))
        if ANY_NUMBER.search(cell.text):
            entries.other_text.append((cell, source))
        if inside := [found for found in labelled_values(cell, vocabulary) if found.value.text]:
            for found in inside:
                entries.add_labelled(found, source)
            return
        typed = label_key(cell.text)
        key = typed if typed in vocabulary else vocabulary.slip_for(typed)
        if not key:
            return
        if key == typed and r and self._read_aspects(cell, key, r, c, source):
            return
        value = self._number_for(r, c) if key in vocabulary.numbers else None
        if value and value.line != cell.line and self._has_named_rows(r):
            source = source.within(Standing.LOOSE)
        if key == typed and not value and not self._near_number(key, r, c):
            value = self._text_for(r, c)
        if value:
            qualified = cell.text.endswith(")")
            entries.add_labelled(Labelled(key, cell, value, qualified, key != typed), source)
        if key == typed and self._near_number(key, r, c):
            entries.unread_cells.append((Mention(key, cell, Firmness.LABEL), source))

    def _read_aspects(self, cell: Text, key: str, r: int, c: int, source: Source) -> bool:
        """Reads columns such as "Current" and "Max", where the rules know a "current" trait."""
        headings, row = self._header[c + 1 :], self._rows[r][c + 1 :]
        labels = [key if heading in _WHOLE else heading + key for heading in headings]
        if not any(label != key and label in self._vocabulary.numbers for label in labels):
            return False
        for heading, label, value in zip(headings, labels, row, strict=True):
            if heading and label in self._vocabulary.numbers:
                self._entries.add_labelled(Labelled(label, cell, value), source)
        return True

    def _near_number(self, key: str, r: int, c: int) -> bool:
        if key not in self._vocabulary.number_fields:
            return False
        row = self._rows[r]
        after = next((n for n in range(c + 1, len(row)) if self._is_label(row[n])), len(row))
        near = [*row[c + 1 : after], *(row[c - 1 : c] if _is_amount(row[0]) else ())]
        if not any(map(_is_amount, row)):
            near += filter(None, [self._cell(r + n, c) for n in (-1, 1, 2)])
        return any(ANY_NUMBER.match(cell.text.lstrip("*_[(+ ")) for cell in near)

    def _has_named_rows(self, r: int) -> bool:
        """Whether the numbers below a row of labels stand beside somebody's name."""
        name = self._cell(r + 1, 0)
        is_name = name and not _is_amount(name) and label_key(name.text) not in RATING_WORDS
        return bool(is_name) and not self._is_label(self._cell(r, 0))

    def _number_for(self, r: int, c: int) -> Text | None:
        """The one cell that belongs to a label. A run of numbers belongs to several characters."""
        row, header = self._rows[r], self._header
        rating = next((n for n in range(c + 1, len(header)) if header[n] in RATING_WORDS), None)
        if rating and header[rating] in _COARSE and header[rating + 1 : rating + 2] == ["value"]:
            rating += 1
        if r and rating and not any(map(self._is_label, row[c + 1 : rating])):
            return row[rating] if _is_amount(row[rating]) else None
        right, below = self._cell(r, c + 1), self._cell(r + 1, c)
        if right and (amount := read_amount(right)):
            numbers_lead = _is_amount(row[0]) and not _is_amount(row[-1])
            is_other = bool(header) and standing_of(self._rows[0][c + 1].text, self._vocabulary)
            further = (beyond := self._cell(r, c + 2)) and read_amount(beyond)
            differs = further and further.number != amount.number
            return None if numbers_lead or is_other or differs else right
        is_taken = self._is_label(self._cell(r + 1, c - 1))
        if _is_amount(below) and not is_taken and not _is_amount(self._cell(0, c)):
            return None if _is_amount(self._cell(r + 2, c)) else below
        return None

    def _text_for(self, r: int, c: int) -> Text | None:
        right, below = self._cell(r, c + 1), self._cell(r + 1, c)
        is_head = r == 0 and len(self._rows) == 2 and not self._is_label(below)
        is_by_row = r > 0 or self._is_label(below) or not self._has_header
        if right and not self._is_label(right) and is_by_row:
            return right
        return below if is_head and not self._has_named_rows(r) else None

    def read_items(self, source: Source, label: str) -> Iterator[TypedItem]:
        """`label` is the list's."""
        header, source = self._header, self._placed(source)
        grid = [cell for row in self._rows for cell in _filled(row)]
        if all(map(is_marked_item, grid)):
            yield from (TypedItem.alone(cell, source) for cell in grid)
            return
        if len(self._rows) == 2 and all(map(_is_amount, self._rows[1])) and header:
            for name, rating in zip(*self._rows, strict=True):
                yield TypedItem(name, (Entry("", rating.span, rating, source),), source, name.span)
            return
        for row in self._rows[bool(header) :]:
            cells = [(c, cell) for c, cell in enumerate(row) if cell.text.strip(" -–—")]
            if self._counts and cells and cells[0][0] == 0:
                cells = cells[1:]
            # A line typed straight below a table becomes a row of it.
            if len(cells) == 1 and (found := labelled_values(cells[0][1], self._vocabulary)):
                for each in found:
                    self._entries.add_labelled(each, source)
                continue
            if header and all(map(is_division, header)):
                yield from (TypedItem.alone(cell, source) for _, cell in cells)
                continue
            words = [(c, cell) for c, cell in cells if not _is_amount(cell)]
            named = [cell for c, cell in words if header and header[c] in {label, *_NAME_COLUMNS}]
            if name := next(iter(named + [cell for _, cell in words]), None):
                details = tuple(
                    Entry(meant, cell.span, cell, source)
                    for c, cell in cells
                    if cell is not name
                    for meant in self._meanings(c, cell)
                )
                yield TypedItem(name, details, source, Span(name.line, 1, name.line + 1, 1))

    def _meanings(self, c: int, cell: Text) -> list[str]:
        """A number under a heading of its own, such as an age, is not the item's rating."""
        heading = self._header[c] if self._header else ""
        if not heading:
            return [""] if _is_amount(cell) else []
        is_only = heading in ("points", "pts") and RATING_WORDS.isdisjoint(self._header)
        return [heading, ""] if heading in RATING_WORDS or is_only else [heading]
