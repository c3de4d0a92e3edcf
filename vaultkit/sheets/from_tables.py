"""Entries from tables: by row, by column, or one item of a list to a row."""

from collections.abc import Iterator, Sequence

from vaultkit.sheets.amounts import ANY_NUMBER, read_amount
from vaultkit.sheets.entries import Entries, Entry, Source, TypedItem
from vaultkit.sheets.labels import Labelled, labelled_values
from vaultkit.sheets.markup import label_key
from vaultkit.source import Span, Text

Grid = list[Sequence[Text]]


def grid_of(rows: Sequence[Sequence[Text]]) -> Grid:
    """Without empty rows."""
    return [row for row in rows if any(cell.text.strip() for cell in row)]


def _cell(grid: Grid, row: int, column: int) -> Text | None:
    inside = 0 <= row < len(grid) and 0 <= column < len(grid[row])
    return grid[row][column].cut(0) if inside and grid[row][column].text.strip() else None


def _is_amount(cell: Text | None) -> bool:
    return cell is not None and read_amount(cell) is not None


def table_values(grid: Grid, entries: Entries) -> Iterator[Labelled]:
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            inside = [
                found for found in labelled_values(cell, entries.vocabulary) if found.value.text
            ]
            key = label_key(cell.text)
            if inside:
                yield from inside
            elif key in entries.vocabulary and (value := _value_for(key, grid, r, c, entries)):
                yield Labelled(key, cell.cut(0), value)
            elif any(ANY_NUMBER.search(near.text) for near in _neighbours(grid, r, c)):
                entries.other_text.append(Text(f"{cell.text} 0", cell.line, cell.column))


def _neighbours(grid: Grid, r: int, c: int) -> list[Text]:
    return [*grid[r][c + 1 : c + 3], *filter(None, [_cell(grid, r + 1, c)])]


def _value_for(key: str, grid: Grid, r: int, c: int, entries: Entries) -> Text | None:
    """The one cell that belongs to a label. A run of numbers belongs to several characters."""
    right, below = _cell(grid, r, c + 1), _cell(grid, r + 1, c)
    if key in entries.vocabulary.numbers:
        if _is_amount(right):
            return None if _is_amount(_cell(grid, r, c + 2)) else right
        if _is_amount(below):
            return None if _is_amount(_cell(grid, r + 2, c)) else below
    beside_label = right is not None and label_key(right.text) in entries.vocabulary
    above_label = below is not None and label_key(below.text) in entries.vocabulary
    if right and not beside_label and (r > 0 or above_label):
        return right
    return below if r == 0 and len(grid) == 2 and not above_label else None


def table_items(grid: Grid, source: Source, titled: bool) -> Iterator[TypedItem]:
    """`titled` says that the first row is a header; an empty one was dropped."""
    header = [label_key(cell.text) for cell in grid[0]] if titled else []
    if titled and any(map(_is_amount, grid[0])):
        header = []  # The GM began the list in the header row.
    body = grid[1:] if header else grid
    for row in body:
        cells = [(c, cell.cut(0)) for c, cell in enumerate(row) if cell.text.strip(" -–—")]
        if header and not header[0] and cells and _is_amount(cells[0][1]):
            cells = cells[1:]  # A column headed # only counts the rows.
        name = next((cell for _, cell in cells if not _is_amount(cell)), None)
        if name is None:
            continue
        details = [
            Entry(label, cell.span, cell, source)
            for c, cell in cells
            if cell is not name
            for label in (header[c : c + 1] or []) + ([""] if _is_amount(cell) else [])
        ]
        yield TypedItem(name, tuple(details), source, Span(name.line, 1, name.line + 1, 1))
