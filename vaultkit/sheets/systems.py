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

    defaults = [key_of(name) for name in campaign.settings.system]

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

    def fits(system: str) -> bool:
        if not campaign.on_trial(path, (system,)).gives_a_field():
            return False
        return bool(defaults) or system in named or marked(system)

    def has_own_claim(system: str, fitting: list[str]) -> bool:
        """A trait given for the sake of a system whose marks the note has brings in no other."""
        if system in named:
            return True
        others = (other for other in fitting if other != system)
        covered = any(covers(other, system) and marked(other) for other in others)
        return not covered or marked(system)

    offered = defaults or campaign.offered_systems
    candidates = dict.fromkeys(named + [system for system in offered if not clashes(system, named)])
    fitting = [system for system in candidates if fits(system)]
    extended = {ancestor for system in fitting for ancestor in rules.systems[system].ancestors}
    fitting = [system for system in fitting if system not in extended]
    fitting = [system for system in fitting if has_own_claim(system, fitting)]
    chosen = [system for system in fitting if clashes(system, fitting) and marked(system)]
    fitting = [system for system in fitting if system in chosen or not clashes(system, chosen)]
    rivals = [s for pair in combinations(fitting, 2) if rules.clash(*pair, kind) for s in pair]
    systems = tuple(system for system in fitting if system not in rivals)
    return Choice(systems, tuple(dict.fromkeys(rivals)), unknown)
