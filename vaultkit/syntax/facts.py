"""What the rest of the vault needs to know of a note. Small, and kept in the cache."""

from typing import Any, Literal

from msgspec import Struct

from vaultkit.diagnostics import Finding
from vaultkit.source import Span
from vaultkit.wording import key_of


class Link(Struct, frozen=True, array_like=True, gc=False):
    """A link or embed that points into the vault."""

    target: str
    """The path, decoded and in NFC. Empty for a link within the note."""
    subpath: str
    """What follows the first `#`."""
    display: str | None
    embed: bool
    style: Literal["wiki", "markdown", "card", "card-anchor"]
    """A canvas card keeps a file's whole path and its subpath apart, so it is two links."""
    place: Literal["body", "property", "comment", "data"]
    """A link in a query or in a plugin's settings is `data`, and is none of a note's `links`."""
    span: Span
    destination: Span
    """The path and subpath as typed, which is all that a repair rewrites."""
    in_table: bool = False
    quote: str = ""
    """The quotation mark of the YAML or JSON string that it stands in."""


class Heading(Struct, frozen=True, array_like=True, gc=False):
    """A heading that links can reach. `text` is its raw source."""

    text: str
    level: int
    span: Span


class Named(Struct, frozen=True, array_like=True, gc=False):
    """A tag without its `#`, or a block id without its `^`."""

    name: str
    span: Span


class InlineField(Struct, frozen=True, array_like=True, gc=False):
    """Dataview's `key:: value`."""

    key: str
    value: str
    span: Span


class Script(Struct, frozen=True, array_like=True, gc=False):
    """A fence or a code span that a plugin would run."""

    language: str
    """Empty for a code span."""
    text: str
    span: Span
    """Of a fence's opening line."""
    inline: bool


class Region(Struct, frozen=True, array_like=True, gc=False):
    """A generated block, from its opening marker's line to its closing marker's."""

    name: str
    line: int
    end_line: int
    prefix: str
    """What stands before the opening marker, such as a callout's `> `."""
    checksum: str
    """From the closing marker; empty when the GM typed the markers."""
    written: dict[str, str]
    """From the closing marker: the properties last written, with their values."""
    body: str
    """The lines between the markers, without the prefix."""


class Note(Struct, frozen=True, array_like=True, gc=False):
    """Generated blocks add nothing to any of these but `regions`."""

    path: str
    properties: dict[str, Any] = {}
    """The frontmatter as plain values, under the names as written."""
    aliases: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    headings: tuple[Heading, ...] = ()
    block_ids: tuple[Named, ...] = ()
    tags: tuple[Named, ...] = ()
    fields: tuple[InlineField, ...] = ()
    regions: tuple[Region, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Faults in the text itself, such as broken frontmatter."""
    sound: bool = True
    """False when something is broken or left open, so that writing would be unsafe."""
    drawing: bool = False
    """An Excalidraw drawing: only its properties are read, and it is never sound."""
    scripts: tuple[Script, ...] = ()
    split_links: tuple[Link, ...] = ()
    """Meant as links, but a table takes their `|` for the end of a cell."""

    def is_unread(self) -> bool:
        """Its text could not be read, so that a lack of facts means nothing."""
        return any(finding.rule in ("unreadable-note", "too-large") for finding in self.findings)

    def property(self, name: str) -> Any:
        """A property's value, whatever the letter case and spacing of its name."""
        wanted = key_of(name)
        for key, value in self.properties.items():
            if key_of(key) == wanted:
                return value
        return None
