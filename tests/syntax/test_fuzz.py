"""Whatever a note holds, reading it never raises, and each place holds what it claims to."""

import re
from itertools import pairwise

import msgspec

from tests.syntax.generated import notes, notes_in
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.facts import Note
from vaultkit.syntax.markers import MARKER
from vaultkit.syntax.note import read_note
from vaultkit.syntax.positions import Lines


def check_facts(text):
    lines = Lines(text)

    def at(span):
        start, end = lines.offsets(span)
        assert 0 <= start <= end <= len(text)
        assert lines.span(start, end) == span
        return text[start:end]

    note = read_note("Note.md", text)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(note), type=Note).links == note.links
    for link in note.links:
        typed, destination = at(link.span), at(link.destination)
        assert destination in typed
        if link.style == "wiki":
            assert re.fullmatch(r"!\[\[.+\]\]" if link.embed else r"\[\[.+\]\]", typed, re.DOTALL)
        if re.fullmatch(r"[A-Za-z ./]+", destination):
            assert link.target == destination.strip()
    destinations = sorted(lines.offsets(link.destination) for link in note.links)
    assert all(a[1] <= b[0] for a, b in pairwise(destinations))
    for heading in note.headings:
        assert all(word in at(heading.span) for word in heading.text.split())
    for tag in note.tags:
        assert at(tag.span).removeprefix("#") == tag.name or at(tag.span)[0] in "'\""
    for block_id in note.block_ids:
        assert at(block_id.span) == "^" + block_id.name
    for field in note.fields:
        assert field.key in at(field.span)
        assert field.value in at(field.span)
    for region in note.regions:
        assert not MARKER.match(lines.texts[region.line - 1])["closing"]
        assert MARKER.match(lines.texts[region.end_line - 1])["closing"]
    for finding in note.findings:
        at(finding.span)
        assert finding.advice
    assert note.sound or note.findings or note.drawing


def check_elements(elements, source, first, last):
    for element in elements:
        assert first <= element.line <= element.end_line <= last
        for part in [*element.lines, *(cell for row in element.rows for cell in row)]:
            assert element.line <= part.line <= element.end_line
            typed = source[part.line - 1][part.column - 1 :][: len(part.text)]
            assert all(shown in (real, " ") for shown, real in zip(part.text, typed, strict=True))
        check_elements(element.children, source, element.line, element.end_line)


def check(texts):
    for text in texts:
        source = text.split("\n")
        try:
            check_facts(text)
            check_elements(parse_document(text).body, source, 1, len(source))
        except Exception as error:
            error.add_note(f"in the note {text[:2000]!r}")
            raise


def test_generated_notes():
    check(notes(3000))


def test_real_vaults(real_vault):
    check(notes_in(real_vault))
