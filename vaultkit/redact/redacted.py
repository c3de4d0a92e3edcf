"""The vault as players may see it. The site is built from this alone."""

from dataclasses import dataclass, field

from vaultkit.source import Span
from vaultkit.syntax.facts import Note

SHEET_PLACE = "<!-- vaultkit:sheet-place -->"
"""A line that stands where a sheet which players may see had its generated block."""


@dataclass(frozen=True)
class RedactedNote:
    text: str
    """The body's Markdown, without frontmatter, hidden text or generated blocks."""
    facts: Note
    """Read from `text`. Its properties, aliases and tags are only those that may be shown."""
    secrets: tuple[Span, ...] = ()
    """In the GM's copy, which keeps everything: the stretches of `text` that players do not get."""
    why_hidden: str = ""
    """In the GM's copy: why players do not get this note at all."""


@dataclass(frozen=True)
class RedactedVault:
    """Links are left as typed, and resolve among these files only.

    So a link to a hidden note is no different from a link to one that was never written.
    """

    notes: dict[str, RedactedNote]
    attachments: frozenset[str]
    """Those that the notes here use."""
    for_gm: bool = False
    sheet_texts: dict[str, str] = field(default_factory=dict)
    """A small vault of the sheets and rulebook pages that players may see, to work values from."""


@dataclass(frozen=True)
class Withheld:
    """For the GM's report on a build. It never reaches the site."""

    path: str
    why: str
    line: int = 0
    """0 for a whole note."""
