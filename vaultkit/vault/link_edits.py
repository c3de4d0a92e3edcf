"""Edits to one part of a link, written as the text around it needs."""

import json
import re

from vaultkit.source import Edit, Span
from vaultkit.syntax.facts import Link
from vaultkit.syntax.positions import Lines
from vaultkit.vault.anchors import heading_for_link
from vaultkit.vault.link_writing import encode_destination

_BREAKS_WIKILINK = re.compile(r"[#|\n]|\[\[|\]\]|%%|^[\[\s]|[\]\\\s]$")
_BREAKS_PLAIN_YAML = re.compile(r":\s")
_BARE_BAR = re.compile(r"(?<!\\)\|")


def can_hold(link: Link, target: str) -> bool:
    if link.style != "wiki":
        return link.style == "card" or "#" not in target
    if link.place == "property" and not link.quote and _BREAKS_PLAIN_YAML.search(target):
        return False
    return not _BREAKS_WIKILINK.search(target)


class LinkEditor:
    """For the links of one file."""

    def __init__(self, text: str) -> None:
        self._lines = Lines(text)

    def target(self, link: Link, target: str, words: str = "") -> list[Edit]:
        """`words` are shown by a wikilink that has none of its own."""
        if link.style == "card":
            return [Edit(link.destination, _quoted(link, target.removeprefix("/")))]
        return [
            Edit(self._parts(link)[0], self._written(link, target)),
            *self._words(link, words),
        ]

    def destination(self, link: Link, target: str) -> list[Edit]:
        """Drops the subpath too."""
        return [Edit(link.destination, self._written(link, target))]

    def step(self, link: Link, place: int, heading: str) -> Edit:
        """Replaces one heading of the subpath."""
        return Edit(self._parts(link)[1 + place], self._written(link, heading_for_link(heading)))

    def escaped_bars(self, link: Link) -> list[Edit]:
        bars = _BARE_BAR.finditer(self._lines.text, *self._lines.offsets(link.span))
        return [Edit(self._lines.span(bar.start(), bar.start()), "\\") for bar in bars]

    def _parts(self, link: Link) -> list[Span]:
        """The path, then each part of the subpath."""
        start, end = self._lines.offsets(link.destination)
        parts = []
        for typed in self._lines.text[start:end].split("#"):
            parts.append(self._lines.span(start, start + len(typed)))
            start += len(typed) + 1
        # A `#` that is typed as an escape cannot be found, so the last part stands in for it.
        return parts + parts[-1:] * (link.subpath.count("#") + 2 - len(parts))

    def _words(self, link: Link, words: str) -> list[Edit]:
        if not words or link.style != "wiki" or link.embed or link.display is not None:
            return []
        end = Span.at(link.destination.end_line, link.destination.end_column)
        return [Edit(end, _quoted(link, ("\\|" if link.in_table else "|") + words))]

    def _written(self, link: Link, text: str) -> str:
        if link.style == "markdown":
            text = encode_destination(text)
            if self._lines.text[self._lines.offsets(link.destination)[0] - 1] == "<":
                text = text.replace("%20", " ").replace("%28", "(").replace("%29", ")")
        return _quoted(link, text)


def _quoted(link: Link, text: str) -> str:
    if link.quote == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if link.quote else text
