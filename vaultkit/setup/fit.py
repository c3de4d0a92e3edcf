"""Tries the systems on notes, to learn which game a vault is for."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from vaultkit.checks import traits
from vaultkit.checks.subject import Subject
from vaultkit.rulebook.rules import Rules
from vaultkit.setup.names import CHARACTER
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.sheet import Sheet

_ENOUGH_TRAITS = 4
"""Games share the names of a few traits, but seldom this many."""
_SHORTEST_LABEL = 4
_RUNS_ON = re.compile(r"[,.]? ?[^\W\d_]|\.\n")
"""What follows a word of prose, and no label."""
_WRONG_GAME = ("out-of-range", "not-a-number")


@dataclass
class Fit:
    marked: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The notes that show which systems they are for."""
    likely: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Those that give many traits of some systems, but nothing that only one has."""

    def systems(self) -> Counter[str]:
        found = self.marked or self.likely
        return Counter(system for systems in found.values() for system in systems)


def supposing(campaign: Campaign, kinds: dict[str, str], systems: tuple[str, ...] = ()) -> Campaign:
    """The same vault under other settings."""
    settings = replace(campaign.settings, kinds=kinds, system=systems)
    return Campaign(campaign.vault, campaign.rules, settings, dict)


def find_fit(campaign: Campaign, notes: list[str]) -> Fit:
    """Reads each note that has no kind as if it were a character's."""
    trial = supposing(campaign, {".": CHARACTER, **campaign.settings.kinds})
    fit = Fit()
    for path in _worth_reading(campaign, notes):
        choice = trial.choice(path)
        if choice.systems or choice.rivals:
            fit.marked[path] = choice.systems + choice.rivals
        elif trial.kind(path) in campaign.rules.kinds and not choice.unknown:
            sheets = {system: trial.on_trial(path, (system,)) for system in trial.offered_systems}
            if likely := tuple(system for system, sheet in sheets.items() if _is_likely(sheet)):
                fit.likely[path] = likely
    return fit


def misfits(trial: Campaign, notes: list[str], fit: Fit) -> list[str]:
    """The notes that naming the systems would wrong: they seem to be of another game."""
    unmarked = [p for p in notes if p not in fit.marked and trial.kind(p) in trial.rules.kinds]
    sheets = {path: sheet for path in unmarked if (sheet := trial.sheet(path))}
    wrong = [path for path in unmarked if trial.choice(path).rivals]
    wrong += [path for path, sheet in sheets.items() if _breaks_ranges(sheet)]
    doubtful = [path for path in sheets if path not in fit.likely and path not in wrong]
    return wrong + (doubtful if len(doubtful) > len(fit.marked) else [])


def _is_likely(sheet: Sheet) -> bool:
    given = [key for key, (first, *_) in sheet.readings.items() if isinstance(first.value, int)]
    if len(given) < _ENOUGH_TRAITS:
        return False
    trial = supposing(sheet.campaign, sheet.campaign.settings.kinds, sheet.ruleset.systems)
    chosen = trial.sheet(sheet.path)
    return chosen is not None and not _breaks_ranges(chosen)


def _breaks_ranges(sheet: Sheet) -> bool:
    campaign = sheet.campaign
    subject = Subject(sheet.path, campaign.vault, campaign.settings, lambda: campaign)
    return any(finding.rule in _WRONG_GAME for finding in traits.check(subject))


def _worth_reading(campaign: Campaign, notes: list[str]) -> Iterator[str]:
    """Reading a sheet is slow, so a note with no kind must first name a list, or two traits."""
    from ahocorasick_rs import AhoCorasick

    labels = dict(_labels(campaign.rules))
    words, weights = AhoCorasick(list(labels)), list(labels.values())
    for path in notes:
        if campaign.kind(path) is None:
            text = campaign.vault.text(path).lower()
            found = {
                label
                for label, start, end in words.find_matches_as_indexes(text, overlapping=True)
                if not (text[start - 1 : start].isalpha() or _RUNS_ON.match(text, end))
            }
            if sum(weights[label] for label in found) < 2:
                continue
        yield path


def _labels(rules: Rules) -> Iterator[tuple[str, int]]:
    for system in rules.systems:
        for trait in rules.ruleset((system,), CHARACTER).shape.fields.values():
            for name in (trait.name, trait.title, *trait.aliases):
                if len(name) >= _SHORTEST_LABEL:
                    yield name.lower(), 2 if trait.is_list or not name.isalpha() else 1
