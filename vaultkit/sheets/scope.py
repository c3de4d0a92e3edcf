"""What a sheet and an item of its lists share: fields that are read, and values worked out."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.formula.evaluator import run
from vaultkit.formula.values import Record, Value, shown, truthy
from vaultkit.rulebook.definitions import Check, Computed, Field, Formula
from vaultkit.sheets.memo import Assumption, CycleError, Results
from vaultkit.sheets.readings import Reading
from vaultkit.source import Span
from vaultkit.wording import key_of

if TYPE_CHECKING:
    from vaultkit.sheets.sheet import Sheet

WITHHELD = Reason("withheld", "it is not for players")


class Scope(Record):
    sheet: Sheet
    fields: dict[str, Field]
    values: dict[str, Computed]
    checks: dict[str, Check]
    _results: Results

    @property
    @abstractmethod
    def readings(self) -> dict[str, list[Reading]]: ...

    @property
    @abstractmethod
    def span(self) -> Span:
        """Where a finding about the whole of it goes."""

    @abstractmethod
    def _outer(self, name: str) -> Value:
        """The value of a name that is none of its own traits."""

    @abstractmethod
    def _compound(self, key: str, field: Field) -> Value:
        """The value of a field that is not a plain number, text or flag."""

    def _doubt(self, key: str) -> int | None:
        """A line that may give a trait in a way that could not be read."""
        return None

    def has(self, name: str) -> bool:
        return key_of(name) in self.fields or key_of(name) in self.values

    def trait(self, name: str) -> Field | Computed | None:
        return self.fields.get(key_of(name)) or self.values.get(key_of(name))

    def reading(self, key: str) -> Reading | None:
        found = self.readings.get(key)
        return found[0] if found and not found[0].is_prose else None

    def span_of(self, key: str) -> Span | None:
        """Where the note gives a trait."""
        reading = self.reading(key)
        return reading.span if reading else None

    def title_of(self, trait: Field | Computed) -> str:
        return trait.title

    def member(self, name: str) -> Value:
        key = key_of(name)
        if key in self.fields or key in self.values:
            return self.sheet.campaign.memo.recall(self._results, key, self._work_out)
        return self._outer(name)

    def evaluate(self, formula: Formula, extra: Mapping[str, Value] | None = None) -> Value:
        """Raises `UnknownError` and nothing else."""

        def lookup(name: str) -> Value:
            assert extra is not None
            key = key_of(name)
            return extra[key] if key in extra else self.member(name)

        try:
            return run(formula.program, lookup if extra else self.member)
        except FormulaError as error:
            place = formula.place
            path = "" if place.built_in else place.path
            # A reason with a line becomes a finding, and the page's own cycles have theirs.
            told = isinstance(error, CycleError) and self.sheet.campaign.rules.has_cycle
            line = 0 if told else place.span.line
            raise UnknownError(Reason("broken", str(error), path, line)) from None

    def known(self, name: str) -> Value:
        """None where it is unknown."""
        try:
            return self.member(name)
        except UnknownError:
            return None

    def words(self, wording: Formula | None, extra: Mapping[str, Value] | None = None) -> str:
        return shown(self.evaluate(wording, extra)).strip() if wording else ""

    def holds(self, formula: Formula | None, extra: Mapping[str, Value] | None = None) -> bool:
        """Whether a condition is met; no condition always is."""
        if formula is None:
            return True
        try:
            return truthy(self.evaluate(formula, extra))
        except FormulaError as error:
            reason = Reason("broken", str(error), formula.place.path, formula.place.span.line)
            raise UnknownError(reason) from None

    def _work_out(self, key: str) -> Value:
        trait = self.fields.get(key) or self.values[key]
        if self.sheet.campaign.for_players and not self._is_public(trait):
            raise UnknownError(WITHHELD)
        if isinstance(trait, Computed):
            return self._computed(key, trait)
        if trait.type in ("number", "text", "flag"):
            return self._given(key, trait)
        return self._compound(key, trait)

    def _is_public(self, trait: Field | Computed) -> bool:
        return not trait.secret

    def _computed(self, key: str, value: Computed) -> Value:
        if self.sheet.ruleset.broken or value.formula is None:
            raise UnknownError(Reason("broken", "a rulebook page has an error"))
        if not self.holds(value.when):
            return None
        try:
            return self.evaluate(value.formula)
        except UnknownError as unknown:
            stated = self.reading(key)
            lacking = all(reason.cause == "missing" for reason in unknown.reasons)
            if value.may_be_stated and stated and lacking:
                return stated.value
            raise

    def _given(self, key: str, field: Field) -> Value:
        title, path = self.title_of(field), self.sheet.path
        if reading := self.reading(key):
            if reading.entry.source.secret and self.sheet.campaign.for_players:
                raise UnknownError(WITHHELD)
            if reading.fault:
                text = f'{title} "{reading.entry.value.text}" {reading.fault}'
                raise UnknownError(Reason("unreadable", text, path, reading.span.line))
            return reading.value
        value = self.evaluate(field.default) if field.default else None
        if field.type != "number" or (value is None and (field.optional or field.default)):
            return False if field.type == "flag" and value is None else value
        if (line := self._doubt(key)) is not None:
            text = f"{title} is named in the note, but not in a way that can be read"
            raise UnknownError(Reason("missing", text, path, line))
        if value is None:
            line = 0 if self is self.sheet else self.span.line
            raise UnknownError(Reason("missing", f"{title} not found", path, line))
        if field.default and not field.quiet:
            text = f"{title} not found, taken as {shown(value)}"
            self.sheet.campaign.memo.assumptions.add(Assumption(path, text))
        return value
