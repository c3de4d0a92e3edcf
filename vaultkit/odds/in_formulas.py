"""`odds("roll", actor, target, {options})`, for a rulebook's blocks and examples."""

from collections.abc import Callable
from functools import cached_property

from vaultkit.diagnostics import CannotRunError
from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.formula.values import Record, Value, shown, tidy
from vaultkit.odds.exact import Odds, chance_of_success, exact_odds
from vaultkit.odds.situation import Situation
from vaultkit.rulebook.moves import Roll
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.references import Reference
from vaultkit.wording import did_you_mean, key_of


class _Answer(Record):
    """Has `chance`, the average or chance of each shown result, and the roll's own values."""

    def __init__(self, situation: Situation, roll: Roll) -> None:
        self._situation, self._roll = situation, roll

    def __str__(self) -> str:
        return shown(self.member("chance"))

    @cached_property
    def _odds(self) -> Odds:
        return exact_odds(self._situation, self._roll)

    def member(self, name: str) -> Value:
        try:
            if key_of(name) == "chance":
                refused = self._situation.refusal()
                return 0 if refused else tidy(chance_of_success(self._situation, self._roll))
            if key_of(name) in self._roll.results and key_of(name) in self._odds.results:
                return self._odds.results[key_of(name)].summary
            return self._situation.member(name)
        except CannotRunError as error:
            raise UnknownError(Reason("unreadable", str(error))) from None


def odds_function(campaign: Campaign, system: str) -> Callable[..., Value]:
    def odds(name: Value = None, *arguments: Value) -> Value:
        rolls = campaign.rules.book(system).rolls
        roll = rolls.get(key_of(shown(name)))
        if roll is None:
            hint = did_you_mean(shown(name), (roll.name for roll in rolls.values()))
            raise FormulaError(f'there is no roll "{shown(name)}"{hint}')
        paths = [each.path for each in arguments if isinstance(each, Reference) and each.path]
        given = {k: [v] for each in arguments if isinstance(each, dict) for k, v in each.items()}
        try:
            return _Answer(Situation(campaign, system, roll, paths, given), roll)
        except CannotRunError as error:
            raise FormulaError(str(error)) from None

    return odds
