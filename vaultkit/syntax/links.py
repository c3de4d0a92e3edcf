"""Links with their lines and columns."""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from vaultkit.source import Span, Text
from vaultkit.syntax.facts import Link
from vaultkit.syntax.inline.scan import FoundLink, Scan
from vaultkit.syntax.inline.scanner import scan_text
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Ranges

if TYPE_CHECKING:
    from vaultkit.syntax.body import Body

Place = Literal["body", "property", "comment", "data"]
Locate = Callable[[int, int], Span]
"""From two offsets to their place in the note."""


def links_in(text: Text) -> list[Link]:
    """The links in one piece of a line."""
    if "[" not in text.text:
        return []

    def span(start: int, end: int) -> Span:
        return Span.at(text.line, text.column + start, end - start)

    scan = scan_alone(text.text, Budget())
    comments = Ranges(scan.comments)
    return [
        to_link(link, "comment" if link.start in comments else "body", span) for link in scan.links
    ]


def links_of_body(
    body: "Body", found: list[FoundLink], span: Locate, quote: str = ""
) -> list[Link]:
    """In order, less those in HTML comments and generated blocks."""
    commented = body.comments.obsidian
    return [
        to_link(link, "comment" if link.start in commented else "body", span, quote=quote)
        for link in sorted(found, key=attrgetter("start"))
        if link.start not in body.unindexed
    ]


def scan_alone(text: str, budget: Budget) -> Scan:
    scan = Scan(text, budget)
    scan_text(scan, 0, len(text))
    return scan


def to_link(found: FoundLink, place: Place, span: Locate, at: int = 0, quote: str = "") -> Link:
    """`span` locates offsets, and `at` is the offset of the text that was scanned."""
    return Link(
        found.target,
        found.subpath,
        found.display,
        found.embed,
        found.style,
        place,
        span(at + found.start, at + found.end),
        span(at + found.destination_start, at + found.destination_end),
        found.in_table,
        quote,
    )
