"""What the sheet block of one note should hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from vaultkit.blocks.markdown import Writer, escape, in_table
from vaultkit.blocks.sections import UNKNOWN, Part, SectionBuilder, Table
from vaultkit.blocks.templates import render
from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.values import Value, is_number
from vaultkit.rulebook.definitions import Computed
from vaultkit.sheets.memo import Assumption
from vaultkit.sheets.sheet import Sheet
from vaultkit.sheets.working import working
from vaultkit.vault.resolver import note_name


@dataclass
class Content:
    body: str
    properties: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Figure:
    title: str
    shown: str
    working: str
    is_headline: bool


def sheet_content(sheet: Sheet) -> Content:
    """Raises `UnknownError` when a rule that the block needs is broken."""
    campaign, path = sheet.campaign, sheet.path
    if campaign.is_player(path):
        campaign = campaign.as_players_see_it
        sheet = campaign.sheet(path) or sheet
    builder = SectionBuilder(Writer(campaign, path))
    properties: dict[str, Value] = {}
    with campaign.memo.assumptions as assumed:
        figures = list(_figures(sheet, builder, properties))
        parts = list(sheet_parts(sheet, builder))
    headlines = [figure for figure in figures if figure.is_headline]
    summary = Table(
        [in_table(figure.title) for figure in headlines],
        [[in_table(f"**{figure.shown}**") for figure in headlines]],
    )
    body = render(
        "sheet",
        summary=summary if headlines else None,
        others=[figure for figure in figures if not figure.is_headline],
        workings=[figure for figure in figures if figure.working],
        parts=parts,
        remarks=remarks(path, builder.reasons, assumed),
    )
    return Content(body, properties)


def remarks(path: str, reasons: Iterable[Reason], assumed: Iterable[Assumption]) -> list[str]:
    """What was missing, and what was taken for granted."""
    notes = sorted({(r.path, r.text) for r in reasons} | set(assumed))
    return [
        escape(
            text[:1].upper() + text[1:] if where in ("", path) else f"{note_name(where)}: {text}"
        )
        for where, text in sorted(notes, key=lambda note: note[0] not in ("", path))
    ]


def _figures(
    sheet: Sheet, builder: SectionBuilder, properties: dict[str, Value]
) -> Iterator[Figure]:
    for key, definition in sheet.values.items():
        if definition.helper:
            continue
        title = builder.writer.rule_link(definition.title, definition.place)
        with sheet.campaign.memo.assumptions as assumed:
            try:
                value = sheet.member(key)
            except UnknownError as unknown:
                # A lesser value that cannot be worked out is left out, with what it took as given.
                if not definition.headline and not unknown.caused_by("broken"):
                    assumed.clear()
                elif builder.unknown(unknown):
                    yield Figure(title, UNKNOWN, "", is_headline=True)
                continue
        if value is None or callable(value) or value == []:
            continue
        if definition.headline and definition.as_property:
            properties[definition.name] = value
        shown = builder.text(sheet, definition.shown_as) or builder.writer.markdown(value)
        yield Figure(
            title, shown, working_markdown(sheet, definition, value, builder), definition.headline
        )


def working_markdown(
    sheet: Sheet, definition: Computed, value: Value, builder: SectionBuilder
) -> str:
    bare = definition.formula and definition.formula.expression.kind in ("name", "number")
    if not definition.working and (bare or not is_number(value)):
        return ""
    try:
        words = builder.writer.markdown(working(sheet, definition))
    except UnknownError:
        return ""
    return f"{builder.writer.markdown(value)} = {words}"


def sheet_parts(sheet: Sheet, builder: SectionBuilder) -> Iterator[Part]:
    """The sheet's own sections, then the cross-links that other systems' sheets make to it."""
    campaign = sheet.campaign
    sections = {key: (sheet, section) for key, section in sheet.ruleset.shape.show.items()}
    for system in campaign.offered_systems:
        if system not in sheet.ruleset.systems:
            guest = campaign.borrowed(sheet.path, (system,))
            for key, section in guest.ruleset.shape.show.items():
                if section.any_sheet and not guest.ruleset.broken:
                    sections.setdefault(key, (guest, section))
    parts = [part for scope, section in sections.values() if (part := builder.part(scope, section))]
    # Tables first: the short lines of links read better together.
    yield from sorted(parts, key=lambda part: not part.tables)
