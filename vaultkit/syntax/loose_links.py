"""Links that Obsidian does not index, but that stop working all the same when a file moves."""

import re
from collections.abc import Iterator

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.facts import Link, Note
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.fences import language_of, nested_bodies
from vaultkit.syntax.frontmatter import read_frontmatter
from vaultkit.syntax.inline.scan import Scan
from vaultkit.syntax.inline.wikilink import WIKILINK, wikilink
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.links import Locate, links_of_body, to_link
from vaultkit.syntax.markers import checksum

_DATA_FENCES = ("dataview", "statblock", "leaflet", "vaultkit")
_FENCE_HINT = lazy_regex(rf"(?:```|~~~)[ \t]*(?:ad-|{'|'.join(_DATA_FENCES)})", re.IGNORECASE)


def loose_links(note: Note, text: str, compiled: bool) -> Iterator[Link]:
    """Those in plugins' fences and queries, in drawings, in broken frontmatter, and in blocks
    that will not be written afresh. Raises `TooLargeError`.
    """
    kept = [r for r in note.regions if not compiled or r.checksum != checksum(r.body)]
    if note.sound and not (kept or note.scripts or _FENCE_HINT.search(text)):
        return
    frontmatter, _ = read_frontmatter(text, Faults(""))
    lines = lines_of(text)
    top = Body(lines, frontmatter.end_line if frontmatter else 0, Faults(""), Budget())
    if frontmatter and frontmatter.mapping is None:
        yield from _in_data(top, lines.span, 0, top.start)
    for link in (link for link in top.scan.links if link.start in top.generated):
        if not compiled or any(r.line <= lines.index(link.start) < r.end_line for r in kept):
            yield to_link(link, "body", lines.span)
    for body, locate in nested_bodies(top, lines.span):
        if body is not top or note.drawing:
            yield from links_of_body(body, [*body.scan.links, *body.split_links], locate)
        for fence in body.fences:
            if language_of(fence) in _DATA_FENCES:
                first, after = lines_spanned(fence)
                yield from _in_data(body, locate, body.lines.end(first), body.lines.end(after - 1))
        for start, end in body.scan.code:
            if body.lines.text.startswith("=", start) and start not in body.unindexed:
                yield from _in_data(body, locate, start, end)


def _in_data(body: Body, locate: Locate, start: int, end: int) -> Iterator[Link]:
    """The wikilinks in text that is not Markdown."""
    text = body.lines.text
    scan = Scan(text, body.scan.budget)
    for match in WIKILINK.finditer(text, start, end):
        wikilink(scan, match.start(), end)
    for link in scan.links:
        quote = text[link.start - 1]
        yield to_link(link, "data", locate, quote=quote if quote in "'\"" else "")
