"""Generated blocks: what `compile` would write, and what stands in its way."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from vaultkit.blocks.health import HEALTH
from vaultkit.checks.rule import Rule, sheet_example
from vaultkit.checks.subject import Subject
from vaultkit.checks.values import broken_formulas
from vaultkit.diagnostics import Finding
from vaultkit.formula.errors import UnknownError
from vaultkit.source import Span
from vaultkit.syntax import markers
from vaultkit.syntax.facts import Region
from vaultkit.vault.protection import is_protected

if TYPE_CHECKING:
    from vaultkit.blocks.plan import Plan


def _block(body: str, checked: str) -> str:
    return f"{markers.opening('sheet')}\n\n{body}\n\n{markers.closing('sheet', checked, {})}\n"


RULES = (
    Rule(
        "stale-block",
        "error",
        "A generated block is out of date.",
        "A trait, a linked note or a rule has changed since it was written. Run vaultkit compile, "
        "or leave vaultkit watch running.",
        sheet_example("grit: 3", _block("Guard 4", "Guard 4")),
    ),
    Rule(
        "edited-block",
        "warning",
        "A generated block was changed by hand.",
        "It is left as it is, and no longer kept up to date. Move your words outside the markers, "
        "then empty or delete the block to have it written afresh.",
        sheet_example("grit: 3", _block("Guard 4, or 6 in armour", "Guard 4")),
    ),
    Rule(
        "orphan-block",
        "warning",
        "A note has a block that nothing fills.",
        "The block's name is unknown, or the note no longer has a sheet: it lacks a type, or gives "
        "no trait of any system. What the block shows may be out of date.",
        {"Ash.md": _block("Guard 4", "Guard 4")},
    ),
    Rule(
        "unwritable-note",
        "warning",
        "A note needs writing, but cannot be written.",
        "It is read-only, locked by another program, or marked vaultkit-write: false while its "
        "block is out of date.",
        sheet_example("grit: 3\nvaultkit-write: false", _block("Guard 4", "Guard 4")),
    ),
)


def _span(region: Region) -> Span:
    return Span.at(region.line, len(region.prefix) + 1, len(markers.opening(region.name)))


def check(subject: Subject) -> Iterator[Finding]:
    note = subject.note
    if not note.sound:
        return
    # The health block rests on every finding, so it is planned after the checks.
    health = [region for region in note.regions if region.name == HEALTH]
    if health:
        from vaultkit.blocks.plan import is_edited

        yield from (_edited(subject, region) for region in health if is_edited(region))
    if len(health) == len(note.regions) and not subject.sheet:
        return
    from vaultkit.blocks.contents import block_contents
    from vaultkit.blocks.plan import plan_blocks

    try:
        contents = block_contents(subject.campaign, subject.path)
    except UnknownError as unknown:
        yield from broken_formulas(subject, unknown.reasons)
        return
    if contents is None:
        return
    # What would fill the block may be on a page that cannot be read just now.
    in_doubt = any(system.broken for system in subject.campaign.rules.systems.values())
    for region in note.regions:
        if region.name not in (*contents, HEALTH) and not in_doubt:
            message = f'nothing fills the block "{region.name}" in this note'
            advice = (
                "a sheet block needs a type and a trait; otherwise check the name, or delete it"
            )
            yield subject.finding(_span(region), "orphan-block", message, advice)
    yield from _planned(subject, plan_blocks(subject.vault, subject.path, contents))


def _edited(subject: Subject, region: Region) -> Finding:
    message = f"the {region.name} block was changed by hand, so it is left as it is"
    advice = "move your words outside the markers, then empty the block to have it rewritten"
    return subject.finding(_span(region), "edited-block", message, advice)


def _planned(subject: Subject, plan: Plan) -> Iterator[Finding]:
    yield from (_edited(subject, region) for region in plan.edited)
    if plan.unsafe:
        message = "a block cannot be written here without changing how the note reads"
        advice = (
            f"type {markers.opening('sheet')} and <!-- /vaultkit:sheet --> on lines of their own"
        )
        yield subject.finding(Span.at(1), "unwritable-note", message, advice)
    writable = not is_protected(subject.note)
    subject.edits = plan.edits if writable else []
    for region in plan.stale:
        message = f"the {region.name} block is out of date"
        if writable:
            stale = subject.finding(_span(region), "stale-block", message, "run vaultkit compile")
            yield replace(stale, fixable=True)
        else:
            advice = "delete the block, or the property vaultkit-write"
            yield subject.finding(_span(region), "unwritable-note", message, advice)
