"""The rows and columns of a table that a secret word labels."""

import re
from collections.abc import Iterator

from vaultkit.redact.cuts import Cut
from vaultkit.redact.emphasis import emphasis_closers
from vaultkit.redact.labels import MOST_WORDS, count_words, secret_labels
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.block.table import cells
from vaultkit.syntax.outline import Block
from vaultkit.syntax.positions import Range

_ROLL = re.compile(r"\s*+\d++(?:\s*+[-–]\s*+\d++)?\s*+")
_BRACKETED = re.compile(r"\[[^\[\]]*+\]")


def table_cuts(text: str, table: Block, words: SecretWords) -> Iterator[Cut]:
    if not words.may_be_in(text[table.start : table.end]):
        return
    rows = [cells(text, *line) for line in table.lines]
    header = [words.find(text[start:end]) for start, end in rows[0]]
    if header and header[0]:
        yield Cut(table.start, table.end, f'a table titled with "{header[0]}"')
    elif any(header):
        why = f'a column titled with "{next(filter(None, header))}"'
        secret = [bool(word) for word in header]
        for index, (line, row) in enumerate(zip(table.lines, rows, strict=True)):
            for reading in _readings(text, line, row, len(header)) if index > 1 else [row]:
                # Each goes with the divider before it.
                hidden = _secret_cells(reading, secret, _overflow(text, reading, len(header)))
                yield from (Cut(start - 1, end, why, put=" ") for start, end in hidden)
    else:
        for line, row in zip(table.lines[2:], rows[2:], strict=True):
            whole = _with_whole_links(text, line)
            for reading in [row] if whole == row else [row, whole]:
                overflow = _overflow(text, whole, len(header))
                yield from _row_cuts(text, line, reading, overflow, table.end, words)


def _with_whole_links(text: str, line: Range) -> list[Range]:
    """A row's cells as they were meant, though Markdown splits `[[Note|words]]` at its bar."""
    row = _BRACKETED.sub(lambda link: link[0].replace("|", " "), text[slice(*line)])
    return [(line[0] + start, line[0] + end) for start, end in cells(row, 0, len(row))]


def _readings(text: str, line: Range, row: list[Range], width: int) -> list[list[Range]]:
    """A row that fits the header with its links split may be meant that way too."""
    whole = _with_whole_links(text, line)
    return [whole] if whole == row or len(row) > width else [whole, row]


def _overflow(text: str, row: list[Range], width: int) -> int:
    """How many stray bars a row may have, each of which moves the cells behind it."""
    return len(row[width:]) if any(text[start:end].strip() for start, end in row[width:]) else 0


def _secret_cells(row: list[Range], secret: list[bool], overflow: int) -> Iterator[Range]:
    reach = 0
    for column, cell in enumerate(row):
        if secret[min(column, len(secret) - 1)]:
            reach = column + 1 + overflow
        if column < reach:
            yield cell


def _row_cuts(
    text: str, line: Range, row: list[Range], overflow: int, table_end: int, words: SecretWords
) -> Iterator[Cut]:
    begin = text.rfind("\n", 0, line[0]) + 1
    texts = [text[start:end] for start, end in row]
    # On a table to roll on, a cell such as `Hidden` is a result and not a label.
    is_rolled = len(texts) == 2 and _ROLL.fullmatch(texts[0])
    for column, ((start, _), cell) in enumerate(zip(row, texts, strict=True)):
        labels = [] if is_rolled and count_words(cell) == 1 else secret_labels(cell, words)
        word = words.find(cell) if column == 0 and count_words(cell) <= MOST_WORDS else None
        if word := word or next((label.word for label in labels if label.is_title), None):
            heads_the_rest = sum(bool(each.strip()) for each in texts) == 1 and len(texts) > 1
            yield Cut(begin, table_end if heads_the_rest else line[1], f'a row with "{word}"')
            return
        for label in labels:
            why = f'a cell labelled with "{label.word}"'
            if column == 0 and label.start == 0 and not label.end:
                yield Cut(begin, line[1], why)
            elif label.end:
                yield Cut(start + label.start, start + label.end, why, " ")
            else:
                end = row[min(column + overflow, len(row) - 1)][1]
                kept = cell[: label.start].rstrip()
                closers = emphasis_closers(kept) if label is labels[0] else ""
                yield Cut(start + (len(kept) if closers else label.start), end, why, f"{closers} ")
