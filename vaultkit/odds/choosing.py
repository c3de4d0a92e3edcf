"""Which system's roll, action or plan a name means for some notes."""

from collections.abc import Mapping, Sequence
from typing import Literal

from vaultkit.diagnostics import CannotRunError
from vaultkit.odds.situation import fits
from vaultkit.rulebook.moves import Move
from vaultkit.sheets.campaign import Campaign
from vaultkit.vault.resolver import note_name
from vaultkit.wording import did_you_mean, key_of, listed

Sort = Literal["rolls", "actions", "plans"]
Offer = tuple[str, Move]
"""A system's key, and its move."""


def _moves(campaign: Campaign, sort: Sort, system: str) -> Mapping[str, Move]:
    return getattr(campaign.rules.book(system), sort)  # type: ignore[no-any-return]


def own_systems(campaign: Campaign, path: str) -> tuple[str, ...]:
    choice = campaign.choice(path)
    if choice.rivals:
        names = listed(campaign.rules.systems[system].name for system in choice.rivals)
        raise CannotRunError(
            f"{names} fit {path} equally well (ambiguous-system); say which in a system property"
        )
    return choice.systems


def offers_for(campaign: Campaign, sort: Sort, path: str) -> list[Offer]:
    """A note's moves under its own systems, and under those of the vault's that agree."""
    own, kind = own_systems(campaign, path), campaign.kind(path) or ""
    listing = (key_of(name) for name in campaign.settings.system)
    beside = [s for s in listing if not any(campaign.rules.clash(s, o, kind) for o in own)]
    extended = {ancestor for system in own for ancestor in campaign.rules.systems[system].ancestors}
    return [
        (system, move)
        for system in dict.fromkeys([*own, *beside])
        if system not in extended
        for move in _moves(campaign, sort, system).values()
        if fits(campaign, move.actor, path)
    ]


def offers_named(campaign: Campaign, sort: Sort, name: str, systems: Sequence[str]) -> list[Offer]:
    """A name may start with its system, as in `system:move`."""
    prefix, _, bare = name.rpartition(":")
    return [
        (system, move)
        for system in systems
        if key_of(prefix) in ("", system)
        and (move := _moves(campaign, sort, system).get(key_of(bare)))
    ]


def names_of(campaign: Campaign, sort: Sort) -> set[str]:
    return {m.name for s in campaign.rules.systems for m in _moves(campaign, sort, s).values()}


def find_move(campaign: Campaign, sort: Sort, name: str, paths: Sequence[str]) -> Offer:
    """From the actor's own systems, else the target's, else any that agrees with the actor's."""
    rules, kind = campaign.rules, campaign.kind(paths[0]) or ""
    owns = [own_systems(campaign, path) for path in paths]
    agreeing = [
        system
        for system in campaign.offered_systems
        if not any(rules.clash(system, own, kind) for own in owns[0])
    ]
    listing = [system for system in agreeing if system in map(key_of, campaign.settings.system)]
    for systems in (*owns, listing, agreeing):
        offers = offers_named(campaign, sort, name, systems)
        if len(offers) > 1:
            offers = [o for o in offers if bool(o[1].target) == (len(paths) > 1)] or offers
        if len(offers) == 1:
            return offers[0]
        if offers:
            spelt = listed((f"{rules.systems[s].name}:{move.name}" for s, move in offers), "or")
            raise CannotRunError(f'"{name}" could be {spelt}; say which')
    what = sort.removesuffix("s")
    if elsewhere := offers_named(campaign, sort, name, list(rules.systems)):
        system = rules.systems[elsewhere[0][0]].name
        raise CannotRunError(
            f"{name} belongs to {system}, which {note_name(paths[0])} does not use"
        )
    fitting = [move.name for _, move in offers_for(campaign, sort, paths[0])]
    hint = did_you_mean(name, fitting) or did_you_mean(name, names_of(campaign, sort))
    hint = hint or (f"; try {listed(fitting, 'or')}" if fitting else "")
    raise CannotRunError(f'there is no {what} "{name}"{hint}')
