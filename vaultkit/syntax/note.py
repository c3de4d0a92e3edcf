"""A note's text to its facts."""

from operator import attrgetter

from msgspec.structs import replace

from vaultkit.source import Span
from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.facts import Heading, Link, Named, Note
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.fields import find_fields
from vaultkit.syntax.frontmatter import DRAWING_KEY, read_frontmatter
from vaultkit.syntax.limits import Budget, TooLargeError
from vaultkit.syntax.links import to_link
from vaultkit.syntax.positions import Lines, Range
from vaultkit.syntax.property_facts import aliases_of, links_of, tags_of
from vaultkit.syntax.tree import Mapping

_SPAN = attrgetter("span")


def read_note(path: str, text: str) -> Note:
    """Reads normalized text. Whatever is wrong with it becomes a finding."""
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
        links=(*note.links, *_links(body)),
        headings=tuple(_headings(body)),
        block_ids=tuple(_named(body, body.block_ids)),
        tags=(*note.tags, *_named(body, body.scan.tags)),
        fields=tuple(find_fields(body.lines, body.start, body.generated, body.scan.budget)),
        regions=tuple(body.regions),
    )


def _links(body: Body) -> list[Link]:
    span, commented = body.lines.span, body.comments.obsidian
    return [
        to_link(link, "comment" if link.start in commented else "body", span)
        for link in sorted(body.scan.links, key=attrgetter("start"))
        if link.start not in body.unindexed
    ]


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
