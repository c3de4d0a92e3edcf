"""A note's text to its facts."""

from operator import attrgetter

from msgspec.structs import replace

from vaultkit.source import Span
from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.canvas import read_canvas
from vaultkit.syntax.facts import Heading, Named, Note
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.fields import find_fields
from vaultkit.syntax.frontmatter import DRAWING_KEY, read_frontmatter
from vaultkit.syntax.limits import Budget, TooLargeError
from vaultkit.syntax.links import links_of_body
from vaultkit.syntax.positions import Lines, Range
from vaultkit.syntax.property_facts import aliases_of, links_of, tags_of
from vaultkit.syntax.scripts import scripts_in
from vaultkit.syntax.tree import Mapping

_SPAN = attrgetter("span")


def read_note(path: str, text: str) -> Note:
    """Reads normalized text. Whatever is wrong with it becomes a finding."""
    if path[-7:].lower() == ".canvas":
        return read_canvas(path, text)
    faults = Faults(path)
    frontmatter, properties = read_frontmatter(text, faults)
    drawing = DRAWING_KEY in properties or path.lower().endswith(".excalidraw.md")
    note = Note(path, properties, drawing=drawing)
    budget = Budget()
    try:
        lines = lines_of(text)
        if frontmatter and frontmatter.mapping:
            note = _with_property_facts(note, frontmatter.mapping, lines, budget)
        if not drawing:
            first_line = frontmatter.end_line if frontmatter else 0
            note = _with_body_facts(note, Body(lines, first_line, faults, budget))
    except TooLargeError as error:
        message = f"{error.message}, so its text is skipped"
        advice = "Split it into smaller or simpler notes, or exclude it in vaultkit.toml."
        faults.add("too-large", Span.at(error.line), message, advice, unsafe=True)
    if faults.findings or drawing:
        findings = tuple(sorted(faults.findings, key=_SPAN))
        return replace(note, findings=findings, sound=faults.sound and not drawing)
    return note


def _with_property_facts(note: Note, mapping: Mapping, lines: Lines, budget: Budget) -> Note:
    return replace(
        note,
        aliases=tuple(aliases_of(mapping)),
        tags=tuple(tags_of(mapping, lines, budget)),
        links=tuple(links_of(mapping, lines, budget)),
    )


def _with_body_facts(note: Note, body: Body) -> Note:
    return replace(
        note,
        links=(*note.links, *links_of_body(body, body.scan.links, body.lines.span)),
        headings=tuple(_headings(body)),
        block_ids=tuple(_named(body, body.block_ids)),
        tags=(*note.tags, *_named(body, body.scan.tags)),
        fields=tuple(find_fields(body.lines, body.start, body.generated, body.scan.budget)),
        regions=tuple(body.regions),
        scripts=tuple(scripts_in(body)) if body.fences or body.scan.code else (),
        split_links=tuple(links_of_body(body, body.split_links, body.lines.span)),
    )


def _headings(body: Body) -> list[Heading]:
    headings = []
    for token, inline in body.headings:
        line, end_line = lines_spanned(token)
        start = body.starts[line]
        if token.level == 0 and start not in body.generated:
            span = body.lines.span(start, body.lines.end(end_line - 1))
            headings.append(Heading(inline.content, int(token.tag[1]), span))
    return headings


def _named(body: Body, found: list[Range]) -> list[Named]:
    """Tags or block ids. The span takes in the sign, and the name leaves it out."""
    return [
        Named(body.lines.text[start + 1 : end], body.lines.span(start, end))
        for start, end in found
        if start not in body.unindexed
    ]
