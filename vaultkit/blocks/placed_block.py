"""Blocks that the GM places in any note: each system adds its own sections to them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from vaultkit.blocks.markdown import Writer, escape
from vaultkit.blocks.sections import Part, SectionBuilder, rows_of
from vaultkit.blocks.sheet_block import Content, remarks
from vaultkit.blocks.templates import render
from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.values import Value, one_or_many, shown
from vaultkit.odds.in_formulas import odds_function
from vaultkit.redact.notes import why_hidden
from vaultkit.rulebook.definitions import Block, Section
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.references import Reference
from vaultkit.sheets.scope import Scope
from vaultkit.vault.resolver import is_note, note_name
from vaultkit.wording import key_of

MAX_LINKED = 24
MAX_ARROWS = 400
"""Mermaid refuses a graph of more than 500."""


@dataclass(frozen=True)
class Arrow:
    start: str
    end: str
    label: str
    style: str


class _Cast(Mapping[str, Value]):
    """The names that a placed block has: who is linked, who there is, and their odds."""

    def __init__(self, campaign: Campaign, system: str, path: str) -> None:
        self._campaign, self._system, self._path = campaign, system, path
        self._known: dict[str, Value] = {"odds": odds_function(campaign, system)}
        self.left_out = 0

    def __iter__(self) -> Iterator[str]:
        return iter(("linked", "everyone", "odds"))

    def __len__(self) -> int:
        return 3

    def __contains__(self, key: object) -> bool:
        return key in ("linked", "everyone", "odds")

    def __getitem__(self, key: str) -> Value:
        if key not in self:
            raise KeyError(key)
        if key not in self._known:
            vault = self._campaign.vault
            if key == "everyone":
                self._known[key] = self._sheets(sorted(self._campaign.everyone(), key=note_name))
            else:
                links = (link for link in vault.note(self._path).links if link.place != "comment")
                linked = self._sheets([vault.resolve(link.target, self._path) for link in links])
                self._known[key], self.left_out = linked[:MAX_LINKED], len(linked[MAX_LINKED:])
        return self._known[key]

    def _sheets(self, paths: list[str] | list[str | None]) -> list[Reference]:
        campaign = self._campaign
        origin = campaign.borrowed(self._path, (self._system,))
        return [
            Reference(path, path, origin)
            for path in dict.fromkeys(paths)
            if path and is_note(path) and self._system in campaign.choice(path).systems
            and not (campaign.for_players and self._is_kept_from_players(path))
        ]  # fmt: skip

    def _is_kept_from_players(self, path: str) -> bool:
        campaign = self._campaign
        hidden = why_hidden(campaign.vault.note(path), campaign.settings)
        return not campaign.is_player(path) or bool(hidden)


def _definitions(campaign: Campaign, name: str) -> dict[str, Block]:
    books = ((system, campaign.rules.book(system)) for system in campaign.rules.systems)
    found = {
        system: book.blocks[key_of(name)] for system, book in books if key_of(name) in book.blocks
    }
    if any(campaign.rules.systems[system].broken for system in found):
        raise UnknownError(Reason("broken", "a rulebook page has an error"))
    return found


def placed_content(campaign: Campaign, path: str, name: str) -> Content | None:
    """None if no system has such a block. Raises `UnknownError` when a rule is broken."""
    definitions = _definitions(campaign, name)
    if not definitions:
        return None
    if campaign.is_player(path):
        campaign = campaign.as_players_see_it
    builder = SectionBuilder(Writer(campaign, path))
    parts: list[Part] = []
    left_out = 0
    with campaign.memo.assumptions as assumed:
        for system, block in definitions.items():
            builder.names = cast = _Cast(campaign, system, path)
            scope = campaign.borrowed(path, (system,))
            sections = (section for section in block.show.values() if not section.arrow)
            parts += filter(None, (builder.part(scope, section) for section in sections))
            left_out += cast.left_out
        arrows = arrows_of(campaign, path, name)
    notes = remarks(path, builder.reasons, assumed)
    if left_out or len(arrows) > MAX_ARROWS:
        notes.append(f"{left_out + len(arrows[MAX_ARROWS:])} more would not fit")
    if not (parts or arrows):
        notes = [escape(next((b.empty for b in definitions.values() if b.empty), "Nothing yet"))]
        if campaign.for_players:
            notes = ["Nothing here is for players; put this block in a note of the GM's"]
    nodes = dict.fromkeys(end for a in arrows[:MAX_ARROWS] for end in (a.start, a.end))
    return Content(
        render(
            "placed",
            parts=parts,
            nodes={node: f"n{number}" for number, node in enumerate(nodes, 1)},
            arrows=arrows[:MAX_ARROWS],
            label=_mermaid_text,
            name_of=note_name,
            remarks=notes,
        )
    )


def arrows_of(campaign: Campaign, path: str, name: str) -> list[Arrow]:
    """The lines of a block's graph, between the paths of notes."""
    arrows: list[Arrow] = []
    for system, block in _definitions(campaign, name).items():
        cast = _Cast(campaign, system, path)
        for section in block.show.values():
            arrows += _arrows(campaign.borrowed(path, (system,)), section, cast)
    return list(dict.fromkeys(arrows))


def _arrows(scope: Scope, section: Section, names: Mapping[str, Value]) -> Iterator[Arrow]:
    arrow = section.arrow
    if not (arrow and arrow.from_ and arrow.to):
        return
    for own, extra in rows_of(scope, section.rows, names):
        try:
            start, end = own.evaluate(arrow.from_, extra), own.evaluate(arrow.to, extra)
            label = own.words(arrow.label, extra)
        except UnknownError as unknown:
            if unknown.caused_by("broken"):
                raise
            continue
        for other in one_or_many(end):
            ends = [
                each.path for each in (start, other) if isinstance(each, Reference) and each.path
            ]
            if len(set(ends)) == 2:
                first, second = sorted(ends) if arrow.style == "mutual" else ends
                yield Arrow(first, second, label, arrow.style)


def _mermaid_text(text: Value) -> str:
    """Mermaid's own entity codes for whatever could be its syntax, or Markdown, or HTML."""
    return re.sub(r"[^\w ,.'’!?●-]|_", lambda match: f"#{ord(match[0])};", shown(text))
