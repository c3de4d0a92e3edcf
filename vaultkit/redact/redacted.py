"""The vault as players may see it. The site is built from this alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from vaultkit.source import Span
from vaultkit.syntax.facts import Note

MapTasks = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
"""`map`, or its like on several cores."""
SHEET_PLACE = "<!-- the sheet stands here -->"
"""A line that stands where the GM has moved the generated block of a sheet that may be seen."""


@dataclass(frozen=True)
class ShownSheet:
    """Which parts of a sheet may be shown. Names are in the form that `key_of` gives.

    Take the sheet from `run_on(vault.sheet_texts).campaign().sheet(path)`, which may be None. Show
    its fields and values that are in `parts`, and leave out whatever comes out unknown: a number
    that is withheld is unknown there, and so is all that is computed from it. A list, text or flag
    that is withheld looks empty, so go by `parts`, never by what the sheet seems to hold.
    """

    parts: frozenset[str]
    is_whole: bool
    """A player's sheet, or one with `reveal: all`. Otherwise show none of the rulebook's `show`
    sections but those named in `parts`, and no working, `shown_as` or remark on what is missing."""
    values: dict[str, int | str] = field(default_factory=dict)
    """When it is not whole: the only computed values to show. Their inputs may be withheld."""


@dataclass(frozen=True)
class RedactedNote:
    text: str
    """The body's Markdown, without frontmatter, hidden text or generated blocks."""
    facts: Note
    """Read from `text`. Its properties, aliases and tags are only those that may be shown.

    A link or tag from a property stands nowhere in `text`, and has an empty span at its start.
    """
    secrets: tuple[Span, ...] = ()
    """In the GM's copy, which keeps everything: the stretches of `text` that players do not get."""
    why_hidden: str = ""
    """In the GM's copy: why players do not get this note at all."""
    sheet: ShownSheet | None = None
    """None when no sheet may be shown. In the GM's copy, every character and group has it all."""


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
    """A small vault to work values from, with `compiler.in_memory.run_on`. See `ShownSheet`.

    It has a `vaultkit.toml`, the published rulebook pages, the notes whose sheets may be shown, and
    the published notes that those link. Pages take their prose from `notes`, not from here.
    """
    systems: tuple[str, ...] = ()
    """Those in use, by `key_of` the name: in the settings, or on a sheet that may be shown."""


@dataclass(frozen=True)
class Withheld:
    """For the GM's report on a build. It never reaches the site."""

    path: str
    why: str
    line: int = 0
    """0 for a whole note."""
