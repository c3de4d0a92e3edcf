"""Links with their lines and columns."""

from collections.abc import Callable
from typing import Literal

from vaultkit.source import Span, Text
from vaultkit.syntax.facts import Link
from vaultkit.syntax.inline.scan import FoundLink, Scan
from vaultkit.syntax.inline.scanner import scan_text
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Ranges

Place = Literal["body", "property", "comment"]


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


def scan_alone(text: str, budget: Budget) -> Scan:
    scan = Scan(text, budget)
    scan_text(scan, 0, len(text))
    return scan


def to_link(found: FoundLink, place: Place, span: Callable[[int, int], Span], at: int = 0) -> Link:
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
    )
