"""The traits that a sheet gives: their form, their ranges, and what they name."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from vaultkit.checks.link_repairs import with_reference_fix
from vaultkit.checks.rule import Rule, sheet_example
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.values import is_number, shown
from vaultkit.source import Span

if TYPE_CHECKING:
    from vaultkit.rulebook.definitions import Field, Formula
    from vaultkit.sheets.readings import Reading
    from vaultkit.sheets.references import Reference
    from vaultkit.sheets.scope import Scope
    from vaultkit.sheets.sheet import Sheet

RULES = (
    Rule(
        "out-of-range",
        "error",
        "A trait is lower or higher than its rules allow.",
        "The values that rest on it are still worked out from what you typed.",
        sheet_example("grit: 7"),
    ),
    Rule(
        "not-a-number",
        "error",
        "A trait cannot be read as a whole number.",
        "Write it as 3, [3] or ●●●. Until then the values that need it are unknown.",
        sheet_example("grit: plenty"),
    ),
    Rule(
        "trait-given-twice",
        "warning",
        "A note gives two different values for one trait.",
        "The property wins over the body, and the first in the body over later ones.",
        sheet_example("grit: 3", "Grit: 4"),
    ),
    Rule(
        "dangling-reference",
        "warning",
        "A sheet names a note that does not exist.",
        "Nothing can be worked out from the missing note. Obsidian does not update a link that is "
        "only part of a property, so a rename can cause this.",
        sheet_example('grit: 3\npatron: "[[The Duke]]"'),
    ),
    Rule(
        "secret-on-player-note",
        "warning",
        "A player's own note holds something that the rules keep from players.",
        "Players read their notes. Move it to a note that only you read.",
        sheet_example("grit: 3\ndoom: 2", kind="pc"),
    ),
)
_MOST_RIVALS = 20


def check(subject: Subject) -> Iterator[Finding]:
    sheet = subject.sheet
    if sheet is None or sheet.ruleset.broken:
        return
    for scope in sheet.scopes():
        for key, readings in scope.readings.items():
            if (field := scope.fields.get(key)) and not readings[0].is_prose:
                yield from _field(subject, scope, key, field, readings)
    for key, field in sheet.fields.items():
        if field.is_list:
            yield from _list(subject, sheet, key, field)


def _field(
    subject: Subject, scope: Scope, key: str, field: Field, readings: list[Reading]
) -> Iterator[Finding]:
    reading, title = readings[0], scope.title_of(field)
    if field.secret and subject.campaign.is_player(subject.path):
        yield _secret(subject, reading.span, title)
    if reading.entry.misspelt:
        return
    if reading.fault:
        message = f'{title} "{reading.entry.value.text}" {reading.fault}'
        advice = "write true or false" if field.type == "flag" else "write it as 3, [3] or ●●●"
        yield subject.finding(reading.span, "not-a-number", message, advice)
    elif field.type == "number":
        yield from _range(subject, scope, field, reading)
        for rival in readings[1:_MOST_RIVALS]:
            rank = rival.entry.source.rank
            competes = rank.is_plain or rank == reading.entry.source.rank
            if competes and not rival.fault and rival.value != reading.value:
                yield subject.finding(
                    rival.span,
                    "trait-given-twice",
                    f"{title} is {shown(rival.value)} here, "
                    f"but {shown(reading.value)} on line {reading.span.line}",
                    f"{shown(reading.value)} is used; correct or remove one of them",
                )
    elif field.type == "link":
        yield from _dangling(subject, reading.span, title, scope.member(key))


def _secret(subject: Subject, span: Span, title: str) -> Finding:
    message = f"{title} is secret, and this is a player's note"
    return subject.finding(span, "secret-on-player-note", message, "move it to a note of your own")


def _range(subject: Subject, scope: Scope, field: Field, reading: Reading) -> Iterator[Finding]:
    def bound(formula: Formula | None) -> int | None:
        with suppress(UnknownError):
            if formula and is_number(value := scope.evaluate(formula)):
                return value  # type: ignore[no-any-return]
        return None

    low, high = bound(field.min), bound(field.max)
    if (low is not None and reading.value < low) or (high is not None and reading.value > high):
        allowed = f"from {shown(low)} to {shown(high)}"
        if low is None or high is None:
            allowed = f"at most {shown(high)}" if low is None else f"at least {shown(low)}"
        message = f"{scope.title_of(field)} is {shown(reading.value)}, but must be {allowed}"
        advice = "correct it, or allow the exception with vaultkit-allow: [out-of-range]"
        yield subject.finding(reading.span, "out-of-range", message, advice)


def _list(subject: Subject, sheet: Sheet, key: str, field: Field) -> Iterator[Finding]:
    listings = sheet.listings(key)
    if not listings:
        return
    span = sheet.span_of(key) or sheet.span
    try:
        items = sheet.member(key)
    except UnknownError as unknown:
        yield subject.finding(span, "too-large", str(unknown), "split the list between notes")
        return
    if field.secret and subject.campaign.is_player(subject.path):
        yield _secret(subject, span, field.title)
    rank = listings[0].source.rank
    rival = next((x for x in listings if x.source.rank.is_plain and x.source.rank > rank), None)
    if rival and sheet.items_at(key, rival.source.rank).summary() != items.summary():
        message = f"{field.title} are listed here, and differently on line {span.line}"
        advice = "the property is used; keep the list in one place"
        yield subject.finding(rival.span, "trait-given-twice", message, advice)
    if field.type == "links":
        for item in items:
            yield from _dangling(subject, item.span, field.title, item.references[0])


def _dangling(subject: Subject, span: Span, title: str, named: Reference) -> Iterator[Finding]:
    if named.path is None:
        message = f'{title}: there is no note "{named.target}"'
        finding = subject.finding(
            span, "dangling-reference", message, "correct it, or write the note"
        )
        yield with_reference_fix(subject, finding, named.target)
