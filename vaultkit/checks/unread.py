"""The lines of a sheet that seem to give a trait or a list, and were not understood."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vaultkit.checks import values
from vaultkit.checks.rule import Rule, sheet_example
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.source import Span
from vaultkit.wording import listed

if TYPE_CHECKING:
    from vaultkit.sheets.readings import Reading
    from vaultkit.sheets.sheet import Sheet

RULES = (
    Rule(
        "unread-line",
        "warning",
        "A line seems to give a trait or a list, but was not read.",
        "Its label is misspelt, or its number stands in a sentence or among other numbers. Nothing "
        "is guessed: a trait that is given nowhere else is unknown, and never taken as 0.",
        sheet_example("grit: 3", "Doom 2 or thereabouts"),
    ),
)
_MOST = 20
"""Findings on one note."""


def check(subject: Subject) -> Iterator[Finding]:
    sheet = subject.sheet
    if sheet is None or sheet.ruleset.broken:
        return
    findings = [*_labels(subject, sheet), *_lists(subject, sheet), *_mentions(subject, sheet)]
    if not findings:
        return
    told = {f.span.line for f in values.check(subject) if f.rule == "missing-trait"}
    told.update(found[0].span.line for found in sheet.readings.values() if _is_fault(found[0]))
    for finding in findings[:_MOST]:
        if finding.span.line not in told:
            told.add(finding.span.line)
            yield finding


def _is_fault(reading: Reading) -> bool:
    """Such a reading is reported as `not-a-number`."""
    return bool(reading.fault) and not reading.is_prose and not reading.entry.misspelt


def _labels(subject: Subject, sheet: Sheet) -> Iterator[Finding]:
    """Misspelt labels, and second values that are no number."""
    from vaultkit.sheets.amounts import ANY_NUMBER

    for key, (first, *others) in sheet.readings.items():
        if not (field := sheet.fields.get(key)):
            continue
        if typed := first.entry.misspelt:
            message = f'"{typed}" is not a trait; did you mean "{field.title}"?'
            advice = f"correct it; until then {field.title} is unknown"
            yield subject.finding(first.span, "unread-line", message, advice)
        for other in others if field.type == "number" and not first.fault else ():
            text = other.entry.value.text
            if _is_fault(other) and other.entry.source.rank.is_plain and ANY_NUMBER.search(text):
                message = f'{field.title} "{text}" {other.fault}, and was not read'
                yield subject.finding(other.span, "unread-line", message, _used(first))


def _used(reading: Reading) -> str:
    return f"the value on line {reading.span.line} is used; reword this one if it is no rating"


def _lists(subject: Subject, sheet: Sheet) -> Iterator[Finding]:
    """Rated items under a title that is nearly a list's, or cut off from their list by a remark."""
    from vaultkit.sheets.item_text import read_item

    for near in sheet.entries.near_listings:
        texts = (read_item(item.text) for item in near.items)
        is_rated = any(text and text.rating for text in texts)
        for key, _ in sheet.ruleset.spellings.get(near.label, ()):
            if (field := sheet.fields.get(key)) and is_rated:
                is_item = near.items[0].text.line == near.span.line
                what = "this line" if is_item else "the list below this line"
                message = f"{what} was not read as {field.title}"
                advice = f'if it is meant so, put it straight under the title "{field.title}"'
                span = near.source.embed or near.span
                yield subject.finding(span, "unread-line", message, advice)


def _mentions(subject: Subject, sheet: Sheet) -> Iterator[Finding]:
    from vaultkit.sheets.near_numbers import Firmness

    lines: dict[int, tuple[Span, dict[str, None], str]] = {}
    for mention, source in sheet.entries.unread:
        if source.standing or mention.firmness == Firmness.PASSING:
            continue
        is_cell = mention.firmness == Firmness.LABEL
        for key, _ in sheet.ruleset.spellings.get(mention.label, ()):
            field, reading = sheet.fields.get(key), sheet.reading(key)
            if not field or (not is_cell and (reading or field.also_prose or field.quiet)):
                continue
            span = source.embed or mention.name.span
            advice = (
                _used(reading) if reading else f'write it as "{field.title}: 3", on its own line'
            )
            lines.setdefault(span.line, (span, {}, advice))[1][field.title] = None
    for span, titles, advice in sorted(lines.values(), key=lambda line: line[0]):
        message = f"no value for {listed(titles)} could be read from this line"
        yield subject.finding(span, "unread-line", message, advice)
