"""The values that a sheet works out, and the checks that its rulebook makes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from vaultkit.checks.rule import Rule, sheet_example
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.tree import free_names
from vaultkit.formula.values import is_number, shown
from vaultkit.source import Span
from vaultkit.vault.resolver import note_name
from vaultkit.wording import key_of, listed

if TYPE_CHECKING:
    from vaultkit.rulebook.definitions import Check, Formula
    from vaultkit.sheets.scope import Scope
    from vaultkit.sheets.sheet import Sheet

RULES = (
    Rule(
        "missing-trait",
        "warning",
        "A trait that a headline value or a check needs is not in the note.",
        "The value shows as ? until the trait is there. If the note does give it, put it on a "
        "line of its own: running prose is never read as a trait.",
        sheet_example("doom: 1", "Ash has a Grit of about 3."),
    ),
    Rule(
        "stated-value-differs",
        "warning",
        "A value that you typed is not what the rules give.",
        "What you typed is never overwritten. Correct it, or delete it and use the block's.",
        sheet_example("grit: 3", "Guard: 6"),
    ),
)

Wants = dict[Reason, list[str]]
"""Each reason for an unknown, with what it holds up."""


def check(subject: Subject) -> Iterator[Finding]:
    sheet = subject.sheet
    if sheet is None or sheet.ruleset.broken:
        return
    wants: Wants = {}
    yield from _values(subject, sheet, wants)
    for scope in sheet.scopes():
        for key, field in scope.fields.items():
            # No headline rests on a secret, so nothing else would tell that it is unknown.
            is_secret = field.secret and field.default and not field.also_prose
            is_needed = scope is not sheet or is_secret
            if is_needed and field.type == "number" and not scope.reading(key):
                _try(scope, key, "", wants)
        for rule in scope.checks.values():
            try:
                if scope.holds(rule.when) and not scope.holds(rule.require):
                    yield _failure(subject, scope, rule)
            except UnknownError as unknown:
                _note(unknown, f"the check {rule.id}", wants)
    yield from broken_formulas(subject, wants)
    for reason, held_up in wants.items():
        if reason.cause == "missing":
            yield _missing(subject, sheet, reason, held_up)


def _note(unknown: UnknownError, held_up: str, wants: Wants) -> None:
    for reason in unknown.reasons:
        wants.setdefault(reason, []).append(held_up)


def _try(scope: Scope, key: str, held_up: str, wants: Wants) -> None:
    try:
        scope.member(key)
    except UnknownError as unknown:
        _note(unknown, held_up, wants)


def _values(subject: Subject, sheet: Sheet, wants: Wants) -> Iterator[Finding]:
    from vaultkit.sheets.working import working

    for key, definition in sheet.values.items():
        if definition.helper and key not in sheet.readings:
            continue
        try:
            value = sheet.member(key)
        except UnknownError as unknown:
            if definition.headline or unknown.caused_by("broken"):
                _note(unknown, definition.title, wants)
            continue
        for stated in sheet.readings.get(key, ()) if is_number(value) else ():
            if stated.entry.source.rank.is_plain and shown(stated.value) != shown(value):
                message = f"{definition.title} is given as {shown(stated.value)}, "
                message += f"but the rules make it {shown(value)}"
                with suppress(UnknownError):
                    message += f": {shown(working(sheet, definition))}"
                advice = f"change it to {shown(value)}, or delete it"
                yield subject.finding(stated.span, "stated-value-differs", message, advice)


def _failure(subject: Subject, scope: Scope, rule: Check) -> Finding:
    def words(wording: Formula | None) -> str:
        try:
            return scope.words(wording)
        except UnknownError:
            return ""

    assert rule.require is not None
    named = [rule.at] if rule.at else free_names(rule.require.expression)
    span = next(filter(None, (scope.span_of(key_of(name)) for name in named)), scope.span)
    message = words(rule.message) or f"the rules require that {rule.require.text}"
    return Finding(subject.path, span, rule.id, message, words(rule.advice), rule.level)


def _missing(subject: Subject, sheet: Sheet, reason: Reason, held_up: list[str]) -> Finding:
    here = reason.path == subject.path
    message = reason.text if here else f"in {note_name(reason.path)}, {reason.text}"
    if needing := list(dict.fromkeys(filter(None, held_up))):
        message += f", so {listed(needing)} cannot be worked out"
    span = Span.at(reason.line) if here and reason.line else sheet.span
    advice = f"give it in {reason.path} as a property, or as a label and value on one line"
    if here and any(
        scope.span.line == reason.line for scope in sheet.scopes() if scope is not sheet
    ):
        advice = "put it after the name, as in Name (3)"
    return subject.finding(span, "missing-trait", message, advice)


def broken_formulas(subject: Subject, reasons: Iterable[Reason]) -> Iterator[Finding]:
    """Faults of a rulebook page that showed only on this note's numbers."""
    for reason in reasons:
        if reason.cause == "broken" and reason.line:
            message = f"{reason.text}, on the sheet of {note_name(subject.path)}"
            span = Span.at(reason.line if reason.path else 1)
            advice = "correct the formula, or the trait that it stumbles on"
            yield Finding(reason.path or subject.path, span, "bad-formula", message, advice)
