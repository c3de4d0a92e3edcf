"""A roll with some of its numbers supposed, and nobody on the other side."""

from collections.abc import Mapping

from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.values import Value
from vaultkit.odds.situation import Situation
from vaultkit.rulebook.definitions import Shape
from vaultkit.rulebook.moves import Move
from vaultkit.rulebook.rules import Ruleset
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.sheet import Sheet
from vaultkit.wording import key_of

_NOBODY = Reason("missing", "it depends on who takes part")


class Nobody(Sheet):
    """It has a system's constants, tables and functions. No trait is known, even by default."""

    def __init__(self, campaign: Campaign, system: str) -> None:
        book, broken = campaign.rules.book(system), campaign.rules.systems[system].broken
        ruleset = Ruleset((system,), book, Shape(name="", place=book.place), broken)
        super().__init__(campaign, "", ruleset, on_trial=False)

    def _outer(self, name: str) -> Value:
        if key_of(name) in self.ruleset.data or key_of(name) in self.ruleset.book.functions:
            return super()._outer(name)
        raise UnknownError(_NOBODY)


class Supposed(Situation):
    """`numbers` stand for totals and options, by key. Other options are at their defaults."""

    def __init__(self, sheet: Sheet, move: Move, numbers: Mapping[str, int]) -> None:
        self.sheet, self.move, self._numbers = sheet, move, numbers
        self.fields, self.values, self.checks = {}, move.values, move.checks
        self._results, self._given_options, self._people = {}, {}, {}

    def _outer(self, name: str) -> Value:
        key = key_of(name)
        if key in self._numbers:
            return self._numbers[key]
        if key in ("target", "targets", "by"):
            raise UnknownError(_NOBODY)
        if key in self.move.totals or key in self.move.options:
            return super()._outer(name)
        return self.sheet.member("this" if key == "actor" else name)
