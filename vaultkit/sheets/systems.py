"""Which systems apply to a note."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from vaultkit.formula.errors import UnknownError
from vaultkit.vault.properties import words_of
from vaultkit.wording import key_of

if TYPE_CHECKING:
    from vaultkit.sheets.campaign import Campaign


@dataclass(frozen=True)
class Choice:
    systems: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    """Systems that fit equally well and disagree. None of them applies."""
    unknown: tuple[str, ...] = ()
    """What the note's `system` names that no rulebook does."""


def choose_systems(campaign: Campaign, path: str, kind: str) -> Choice:
    rules = campaign.rules
    typed = words_of(campaign.vault.note(path).property("system"))
    named = [key_of(name) for name in typed if key_of(name) in rules.systems]
    unknown = tuple(name for name in typed if key_of(name) not in rules.systems)
    if unknown and not named:
        return Choice(unknown=unknown)

    def marked(system: str) -> bool:
        trial = campaign.on_trial(path, (system,))
        try:
            return trial.ruleset.shape.marks is not None and trial.holds(trial.ruleset.shape.marks)
        except UnknownError:
            return False

    def covers(system: str, other: str) -> bool:
        fields = rules.ruleset((system,), kind).shape.fields
        return all(key in fields for key in campaign.on_trial(path, (other,)).given())

    def clashes(system: str, others: list[str]) -> bool:
        return any(rules.clash(system, other, kind) for other in others)

    defaults = [key_of(name) for name in campaign.settings.system]
    offered = defaults or campaign.offered_systems
    fitting = [
        system
        for system in dict.fromkeys(named + [s for s in offered if not clashes(s, named)])
        if campaign.on_trial(path, (system,)).gives_a_field()
        and (defaults or system in named or marked(system))
    ]
    extended = {ancestor for system in fitting for ancestor in rules.systems[system].ancestors}
    fitting = [system for system in fitting if system not in extended]
    # A trait that the note gives for the sake of a system whose marks it has brings in no other.
    fitting = [
        system
        for system in fitting
        if system in named
        or not any(covers(other, system) and marked(other) for other in fitting if other != system)
        or marked(system)
    ]
    chosen = [system for system in fitting if clashes(system, fitting) and marked(system)]
    fitting = [system for system in fitting if system in chosen or not clashes(system, chosen)]
    rivals = [s for pair in combinations(fitting, 2) if rules.clash(*pair, kind) for s in pair]
    systems = tuple(system for system in fitting if system not in rivals)
    return Choice(systems, tuple(dict.fromkeys(rivals)), unknown)
