"""The edits that bring a note's generated text up to date, and proof that they are safe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from vaultkit.blocks.property_edits import property_edits
from vaultkit.blocks.sheet_block import Content
from vaultkit.source import Edit, Span, appended, apply_edits
from vaultkit.syntax import markers
from vaultkit.syntax.facts import Note, Region
from vaultkit.syntax.note import read_note
from vaultkit.vault.index import Vault
from vaultkit.wording import key_of

SHEET = "sheet"


@dataclass
class Plan:
    edits: list[Edit] = field(default_factory=list)
    stale: list[Region] = field(default_factory=list)
    edited: list[Region] = field(default_factory=list)
    unsafe: bool = False
    """The edits would have changed the note's meaning, so there are none."""


def is_edited(region: Region) -> bool:
    return bool(region.body.strip()) and region.checksum != markers.checksum(region.body)


def plan_blocks(vault: Vault, path: str, contents: Mapping[str, Content]) -> Plan:
    """`contents` is what each block should hold, by name."""
    plan = _plan(vault, path, contents)
    if plan.unsafe:
        # Frontmatter of an odd form, such as `{a: 1}`, has no place for another line.
        plan = _plan(vault, path, {name: Content(c.body) for name, c in contents.items()})
    return plan


def _plan(vault: Vault, path: str, contents: Mapping[str, Content]) -> Plan:
    note = vault.note(path)
    regions = [region for region in note.regions if region.name in contents]
    plan = Plan(edited=[region for region in regions if is_edited(region)])
    edited = {region.line for region in plan.edited}
    sheets = [region for region in regions if region.name == SHEET]
    written: dict[str, str] = {}
    if SHEET in contents and not any(region.line in edited for region in sheets):
        adopt = not any(region.checksum for region in sheets)
        wanted = contents[SHEET].properties
        plan.edits, written = property_edits(note, vault.head(path), wanted, adopt)
    properties_change = bool(plan.edits)

    text = vault.text(path)
    lines = text.split("\n")
    spare = None if edited else _spare(sheets, lines)
    if spare:
        plan.edits.append(_removal(spare, lines))
    for region in regions:
        if region.line in edited or region is spare:
            continue
        is_sheet = region.name == SHEET
        body, record = contents[region.name].body, written if is_sheet else {}
        same = body == region.body or (
            markers.without_layout(body) == markers.without_layout(region.body)
        )
        if not (same and region.checksum):
            plan.edits.append(_replacement(region, body, record, lines))
        elif record != region.written:
            closing = region.prefix + markers.closing(region.name, body, record)
            plan.edits.append(Edit(_lines(region.end_line, region.end_line, lines), closing))
        if region.checksum and (not same or (is_sheet and properties_change)):
            plan.stale.append(region)
    more_blocks = -1 if spare else 0
    if SHEET in contents and not sheets and contents[SHEET].body:
        block = [markers.opening(SHEET), *_inside(SHEET, contents[SHEET].body, written)]
        plan.edits.append(appended(text, block))
        more_blocks += 1
    if plan.edits and not _is_safe(note, text, plan.edits, written, more_blocks):
        return Plan(edited=plan.edited, unsafe=True)
    return plan


def _spare(sheets: list[Region], lines: list[str]) -> Region | None:
    """A block that is cut comes back at the end. Once it is pasted, that one is not needed."""
    if len(sheets) == 2 and sheets[1].checksum and not sheets[1].prefix:
        return None if any(map(str.strip, lines[sheets[1].end_line :])) else sheets[1]
    return None


def _removal(region: Region, lines: list[str]) -> Edit:
    """With the blank line above it."""
    first = region.line if lines[region.line - 2] else region.line - 1
    return Edit(Span(first, 1, region.end_line + 1, 1), "")


def _lines(first: int, last: int, lines: list[str]) -> Span:
    return Span(first, 1, last, len(lines[last - 1]) + 1)


def _inside(name: str, body: str, written: Mapping[str, str]) -> list[str]:
    """Blank lines keep a table from taking a marker for one of its rows."""
    return ["", *([*body.split("\n"), ""] if body else []), markers.closing(name, body, written)]


def _replacement(region: Region, body: str, written: Mapping[str, str], lines: list[str]) -> Edit:
    new = ((region.prefix + line).rstrip() for line in _inside(region.name, body, written))
    if region.end_line == region.line:
        return Edit(Span.at(region.line, len(lines[region.line - 1]) + 1), "\n" + "\n".join(new))
    return Edit(_lines(region.line + 1, region.end_line, lines), "\n".join(new))


def _is_safe(
    before: Note, text: str, edits: list[Edit], written: Mapping[str, str], more_blocks: int
) -> bool:
    """Reads the result back: what the GM typed must read the same, and the blocks be whole."""
    after = read_note(before.path, apply_edits(text, edits))
    ours = {*map(key_of, written), *(key_of(name) for r in before.regions for name in r.written)}

    def typed(note: Note) -> list[Any]:
        properties = {k: v for k, v in note.properties.items() if key_of(k) not in ours}
        return [repr(properties), len(note.links), len(note.headings)]

    return (
        after.sound
        and typed(after) == typed(before)
        and all(after.property(name) is not None for name in written)
        and len(after.regions) == len(before.regions) + more_blocks
        and sum(map(is_edited, after.regions)) == sum(map(is_edited, before.regions))
    )
