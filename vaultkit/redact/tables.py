"""The rows and columns of a table that a secret word labels."""

import re
from collections.abc import Iterator

from vaultkit.redact.cuts import Cut
from vaultkit.redact.labels import MOST_WORDS, count_words, secret_labels
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.block.table import cells
from vaultkit.syntax.outline import Block
from vaultkit.syntax.positions import Range

_ROLL = re.compile(r"\s*+\d++(?:\s*+[-–]\s*+\d++)?\s*+")


def table_cuts(text: str, table: Block, words: SecretWords) -> Iterator[Cut]:
    if not words.may_be_in(text[table.start : table.end]):
        return
    rows = [cells(text, *line) for line in table.lines]
    header = [words.find(text[start:end]) for start, end in rows[0]]
    if header and header[0]:
        yield Cut(table.start, table.end, f'a table titled with "{header[0]}"')
    elif any(header):
        why = f'a column titled with "{next(filter(None, header))}"'
        for row in rows:
            # Each goes with the divider before it, and so do cells that overflow the last.
            hidden = (c for c in range(1, len(row)) if header[min(c, len(header) - 1)])
            yield from (Cut(row[c][0] - 1, row[c][1], why, put=" ") for c in hidden)
    else:
        for line, row in zip(table.lines[2:], rows[2:], strict=True):
            yield from _row_cuts(text, line, row, table.end, words)


def _row_cuts(
    text: str, line: Range, row: list[Range], table_end: int, words: SecretWords
) -> Iterator[Cut]:
    begin = text.rfind("\n", 0, line[0]) + 1
    texts = [text[start:end] for start, end in row]
    # On a table to roll on, a cell such as `Hidden` is a result and not a label.
    is_rolled = len(texts) == 2 and _ROLL.fullmatch(texts[0])
    for column, ((start, end), cell) in enumerate(zip(row, texts, strict=True)):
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
            else:
                yield Cut(start + label.start, start + label.end if label.end else end, why, " ")
