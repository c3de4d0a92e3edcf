"""A roll or an action with its people and options: the scope that its formulas run in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vaultkit.diagnostics import CannotRunError
from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.values import Value, described, is_number, shown
from vaultkit.odds.options import Given, by_key, option_value
from vaultkit.rulebook.definitions import Check, Field, Formula
from vaultkit.rulebook.moves import Action, Move, Result, Role, Throw, Total
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.readings import Reading
from vaultkit.sheets.references import Reference
from vaultkit.sheets.scope import Scope
from vaultkit.source import Span
from vaultkit.vault.resolver import note_name
from vaultkit.wording import key_of, listed

_USUAL_KINDS = ("character",)


@dataclass(frozen=True)
class Sum:
    title: str
    value: Value
    terms: list[tuple[str, Value]]


@dataclass(frozen=True)
class Verdict:
    """One of the rules that a move must meet."""

    check: Check
    met: bool
    words: str


def fits(campaign: Campaign, role: Role | None, path: str) -> bool:
    lineage = campaign.rules.lineage(campaign.kind(path) or "")
    return any(key_of(kind) in lineage for kind in (role.kinds if role else _USUAL_KINDS))


def roles_usage(move: Move) -> str:
    actor = (move.actor and move.actor.label or "ACTOR").upper()
    if isinstance(move, Action) and not move.target:
        return "NOTE…" if move.for_many else "NOTE"
    if not move.target:
        return actor
    target = (move.target.label or "TARGET").upper()
    if move.target.many:
        target += "…"
    return f"{actor} [{target}]" if move.target.optional else f"{actor} {target}"


def caption(part: Result | Throw | Total) -> str:
    return part.label or part.name.replace("_", " ").capitalize()


def faulty(formula: Formula, message: str) -> UnknownError:
    return UnknownError(Reason("broken", message, formula.place.path, formula.place.span.line))


class Situation(Scope):
    """A name that the move does not define is the actor's trait, or the rulebook's."""

    def __init__(
        self, campaign: Campaign, system: str, move: Move, paths: Sequence[str], given: Given
    ) -> None:
        self.move, self.system, self.paths = move, system, list(paths)
        by = None
        if isinstance(move, Action) and move.done_to and len(paths) == 2:
            by, paths = paths[0], paths[1:]
        _check_roles(campaign, move, paths)
        _check_scales(campaign, system, paths)
        self.sheet = campaign.borrowed(paths[0], (system,))
        if self.sheet.ruleset.broken:
            raise CannotRunError("a rulebook page has an error; vaultkit check shows it")
        self.fields, self.values, self.checks = {}, move.values, move.checks
        self._results = {}
        self._given_options = by_key(move, given)
        self.actor, *self.targets = (Reference(path, path, self.sheet) for path in paths)
        self._people: dict[str, Value] = {
            "actor": self.actor,
            "target": next(iter(self.targets), None),
            "targets": self.targets,
            "by": by and Reference(by, by, self.sheet),
        }
        # A bad option is told of even when nothing would have used it.
        for key, option in move.options.items():
            if option.required or key in self._given_options:
                self.member(key)

    def __str__(self) -> str:
        return self.move.name

    @property
    def readings(self) -> dict[str, list[Reading]]:
        return {}

    @property
    def span(self) -> Span:
        return self.move.place.span

    def _compound(self, key: str, field: Field) -> Value:
        raise AssertionError("a move has no fields")

    def _outer(self, name: str) -> Value:
        key = key_of(name)
        if key in self._people:
            return self._people[key]
        if key in self.move.totals:
            return self.sum(key).value
        if key in self.move.options:
            return self.sheet.campaign.memo.recall(self._results, key, self._option)
        return self.actor.member(name)

    def _option(self, key: str) -> Value:
        typed = self._given_options.get(key, [])
        return option_value(self, self.move, self.move.options[key], typed)

    def sum(self, key: str) -> Sum:
        return self.sheet.campaign.memo.recall(self._results, key, self._add_up)

    def _add_up(self, key: str) -> Sum:
        total: Total = self.move.totals[key]
        terms = []
        reasons: tuple[Reason, ...] = ()
        for term in total.add.values():
            try:
                value = self.number(term.formula) if self.holds(term.when) else None
                if value is not None:
                    terms.append((self.words(term.label) or term.name, value))
            except UnknownError as unknown:
                reasons += unknown.reasons
        if reasons:
            raise UnknownError(*reasons)
        value = sum(value for _, value in terms)
        if (lowest := self.number(total.min)) is not None and value < lowest:
            terms.append((f"never below {shown(lowest)}", lowest - value))
            value = lowest
        return Sum(caption(total), value, terms)

    def number(self, formula: Formula | None, extra: Mapping[str, Value] | None = None) -> Value:
        """A number, or None."""
        value = self.evaluate(formula, extra) if formula else None
        if formula and value is not None and not is_number(value):
            raise faulty(formula, f"a number is needed here, not {described(value)}")
        return value

    def verdicts(self) -> list[Verdict]:
        """Up to the first rule that is not met, since a later one may rest on it."""
        verdicts = []
        for check in self.checks.values():
            if self.holds(check.when):
                met = self.holds(check.require)
                words = self.words(check.because if met else check.message)
                if not words and not met and check.require:
                    words = f"the rules require {check.require.text}"
                verdicts.append(Verdict(check, met, words))
                if not met:
                    break
        return verdicts

    def refusal(self) -> Verdict | None:
        return next((verdict for verdict in self.verdicts() if not verdict.met), None)


def _check_roles(campaign: Campaign, move: Move, paths: Sequence[str]) -> None:
    target = move.target
    least = 2 if target and not target.optional else 1
    most = 2 if target else 1
    if target and target.many:
        most = len(paths)
    if not least <= len(paths) <= most:
        what = "a second note is needed" if len(paths) < least else "there are too many notes"
        raise CannotRunError(f"{what}: {move.name} {roles_usage(move)} [name=value…]")
    if len(set(paths)) < len(paths):
        raise CannotRunError(f"{move.name} needs different notes, not one twice")
    for place, path in enumerate(paths):
        role = target if place else move.actor
        if not fits(campaign, role, path):
            kinds = listed(role.kinds if role else _USUAL_KINDS, "or")
            kind = campaign.kind(path)
            fact = f"is a {kind}" if kind else "has no type property"
            raise CannotRunError(f"{move.name} needs a {kinds} there, and {note_name(path)} {fact}")


def _check_scales(campaign: Campaign, system: str, paths: Sequence[str]) -> None:
    rules = campaign.rules
    for path in paths:
        for own in campaign.choice(path).systems:
            related = (
                system in rules.systems[own].ancestors or own in rules.systems[system].ancestors
            )
            if not related and (names := rules.scale_clash(system, own, campaign.kind(path) or "")):
                raise CannotRunError(
                    f"{note_name(path)} uses {rules.systems[own].name}, which rates {names[0]} "
                    f"differently from {rules.systems[system].name}"
                )
