"""Mentions of a note that are not links, and the edits that would link them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from msgspec import Struct

from vaultkit.config import Settings
from vaultkit.redact.notes import why_hidden
from vaultkit.sheets.campaign import Campaign
from vaultkit.source import Edit, Span
from vaultkit.syntax.facts import Note
from vaultkit.syntax.frontmatter import lines_of_frontmatter
from vaultkit.syntax.limits import TooLargeError
from vaultkit.syntax.positions import Lines, Ranges
from vaultkit.syntax.prose import Prose
from vaultkit.vault.index import Vault
from vaultkit.vault.link_writing import link_path, write_link
from vaultkit.vault.name_search import NameSearch
from vaultkit.vault.resolver import is_note

_LABEL_START = re.compile(r"[\s>|*_+\-]*+(?:<\w+>[*_]*+)*+")
_LABEL_END = re.compile(r"[*_]*+(?:</\w+>[*_]*+)*+ *+(?::|\[\d|[●•⬤○])")
_PLAINLY_NOT_PROSE = re.compile(r"\[[^\[\]\n]*+\]\([^()\n]*+\)|<[^<>\n]*+>|%%[^%\n]*+%%|://\S++")
_MARKUP = re.compile(r"[\[\]|\\`*<>$%\n]")


class Mention(Struct, frozen=True):
    path: str
    span: Span
    text: str
    target: str
    in_table: bool
    wants_link: bool
    """It is the first in its note, and that note's body does not link the target yet."""


class Unlinked:
    def __init__(
        self, vault: Vault, settings: Settings, campaign_for: Callable[[Note], Campaign | None]
    ) -> None:
        """`campaign_for` gives None for a note that can have no kind."""
        self._vault, self._settings, self._campaign_for = vault, settings, campaign_for
        self.paths = sorted(p for p in vault.files() if is_note(p) and not settings.is_excluded(p))
        self._search = NameSearch(map(vault.note, self.paths))
        self._is_hidden = cache(lambda path: bool(why_hidden(vault.note(path), settings)))

    def mentions(self, path: str) -> list[Mention]:
        with suppress(TooLargeError):
            if self._vault.note(path).sound:
                return list(self._mentions(self._vault.note(path), self._vault.text(path)))
        return []

    def edit(self, mention: Mention) -> Edit:
        vault, link_format = self._vault, self._settings.link_format
        bare = link_path(vault, mention.target, mention.path, link_format.path)
        words = "" if mention.text == bare and not link_format.markdown else mention.text
        link = write_link(vault, link_format, mention.target, mention.path, words)
        return Edit(mention.span, link.replace("|", "\\|") if mention.in_table else link)

    def _mentions(self, note: Note, text: str) -> Iterator[Mention]:
        found = self._candidates(note, text)
        campaign = self._campaign_for(note) if found else None
        kind = campaign and campaign.kind(note.path)
        if not found or kind == "rules":
            return
        prose = Prose(text, lines_of_frontmatter(text))
        traits = _sheet_lines(campaign, note.path) if campaign and kind else set()
        # A link shows its note's name, and players read their own notes.
        seen_by_players = not self._is_hidden(note.path) or (
            campaign and campaign.is_player(note.path)
        )
        in_body = (link for link in note.links if link.place == "body")
        linked = {self._vault.resolve(link.target, note.path) for link in in_body}
        for start, end, target in found:
            if not prose.holds(start, end) or (seen_by_players and self._is_hidden(target)):
                continue
            span = prose.lines.span(start, end)
            if span.line not in traits and not _is_label(text, start - span.column + 1, start, end):
                in_table, is_new = prose.in_table(start), target not in linked
                yield Mention(note.path, span, text[start:end], target, in_table, is_new)
                linked.add(target)

    def _candidates(self, note: Note, text: str) -> list[tuple[int, int, str]]:
        """Less those that are ruled out at a glance, which spares most notes a second reading."""
        lines = Lines(text)
        spans = [link.span for link in (*note.links, *note.split_links)]
        spans += [heading.span for heading in note.headings] + [f.span for f in note.fields]
        taken = [(0, lines.begins[lines_of_frontmatter(text)]), *map(lines.offsets, spans)]
        taken += (match.span() for match in _PLAINLY_NOT_PROSE.finditer(text))
        return [
            (start, end, target)
            for start, end, target in self._search.find(Ranges(taken).blank(text))
            if target != note.path
            and text[start - 1 : start] != "!"
            and not _MARKUP.search(text, start, end)
        ]


def _is_label(text: str, line_start: int, start: int, end: int) -> bool:
    return bool(_LABEL_END.match(text, end) and _LABEL_START.fullmatch(text, line_start, start))


def _sheet_lines(campaign: Campaign, path: str) -> set[int]:
    """Those that give a trait, where a link could change what the sheet says."""
    entries = campaign.entries(path)
    spans = [entry.span for entry in entries.singles if entry.source.path == path]
    spans += [entry.value.span for entry in entries.singles if entry.source.path == path]
    for listing in entries.listings:
        if listing.source.path == path:
            spans += [listing.span, *(item.extent for item in listing.items)]
    return {line for span in spans for line in range(span.line, span.end_line + 1)}
