"""Short ways to ask what a note's text holds."""

from vaultkit.syntax.note import read_note
from vaultkit.syntax.positions import Lines


def read(text):
    return read_note("Note.md", text)


def targets(text):
    return [link.target for link in read(text).links]


def faults(text):
    return [(found.rule, found.span.line, found.span.column) for found in read(text).findings]


def typed_at(text, span):
    start, end = Lines(text).offsets(span)
    return text[start:end]
