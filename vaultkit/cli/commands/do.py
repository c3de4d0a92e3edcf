from pathlib import Path

import click

from vaultkit.actions.alterations import Alteration, consequences
from vaultkit.cli.arguments import select, vault_option
from vaultkit.cli.moves import Request, list_offers, read_request, telling_of_gaps
from vaultkit.cli.output import show
from vaultkit.diagnostics import CannotRunError
from vaultkit.odds.choosing import find_move, offers_named, own_systems
from vaultkit.odds.options import option_key
from vaultkit.odds.situation import Situation, fits
from vaultkit.report.actions import refusal_line
from vaultkit.report.odds import heading
from vaultkit.report.terminal import safe, styled
from vaultkit.rulebook.moves import Action
from vaultkit.vault.resolver import note_name
from vaultkit.wording import counted


@click.command("do")
@click.argument("arguments", metavar="[ACTION] ACTOR [TARGET] [name=value]...", nargs=-1)
@click.option("--apply", is_flag=True, help="Edit the notes. `vaultkit undo` takes it back.")
@vault_option
def command(arguments: tuple[str, ...], apply: bool, vault: Path | None) -> None:
    """Say whether the rules allow an action, and what it changes.

    With only ACTOR, list the actions that fit them. Some take a folder or several notes.
    Exits with 1, changing nothing, when the action is not allowed.

    \b
    Example:
      vaultkit do sleep Party --apply
    """
    request = read_request(arguments, vault)
    if len(request.words) < 2:
        list_offers(request, "actions")
        return
    with telling_of_gaps(request.campaign):
        situations = _situations(request)
        rulings = [_rule_on(situation, alone=len(situations) == 1) for situation in situations]
    if None in rulings:
        show(["Nothing was changed."])
        raise SystemExit(1)
    alterations = [alteration for ruling in rulings for alteration in ruling or ()]
    if not alterations:
        show(["No note changes."])
    elif apply:
        _apply(request, alterations)
    else:
        show(["Nothing was written; add --apply to make these changes."])


def _situations(request: Request) -> list[Situation]:
    campaign, (name, *words) = request.campaign, request.words
    anywhere = offers_named(campaign, "actions", name, list(campaign.rules.systems))
    if not any(isinstance(action, Action) and action.for_many for _, action in anywhere):
        paths = request.notes(words)
        system, action = find_move(campaign, "actions", name, paths)
        if isinstance(action, Action) and action.done_to:
            system, action = find_move(campaign, "actions", name, paths[::-1])
        return [Situation(campaign, system, action, paths, request.options)]

    offers = [
        (path, system, action)
        for path in dict.fromkeys(path for word in words for path in _notes_at(request, word))
        for system, action in offers_named(campaign, "actions", name, own_systems(campaign, path))
        if fits(campaign, action.actor, path)
    ]
    if not offers:
        raise CannotRunError(f"no sheet there has a system with {name}")
    unknown = {
        n: v for n, v in request.options.items() if not any(option_key(a, n) for *_, a in offers)
    }
    return [
        Situation(campaign, system, action, [path], unknown | {
            name: value for name, value in request.options.items() if option_key(action, name)
        })
        for path, system, action in offers
    ]  # fmt: skip


def _notes_at(request: Request, word: str) -> list[str]:
    """A note, or the sheets in a folder."""
    workspace = request.workspace
    folder = next((f for f in (Path(word), workspace.root / word) if f.is_dir()), None)
    if folder is None:
        return request.notes([word])
    [selection] = select([folder], workspace.root)
    notes = (path for path in sorted(workspace.results.profiles) if path in selection)
    return [path for path in notes if request.campaign.sheet(path)]


def _rule_on(situation: Situation, alone: bool) -> list[Alteration] | None:
    """Tells the GM. None when it is not allowed."""
    assert isinstance(situation.move, Action)
    verdicts = situation.verdicts()
    if verdicts and not verdicts[-1].met:
        show([heading(situation), refusal_line(verdicts[-1])])
        return None
    outcome = consequences(situation, situation.move)
    if alone or outcome.alterations or outcome.remarks:
        reasons = "; ".join(verdict.words for verdict in verdicts if verdict.words)
        allowed = styled("Allowed", "good") + safe(f": {reasons}." if reasons else ".")
        changes = (f"  {note_name(each.path)}: {each.words}" for each in outcome.alterations)
        show([heading(situation), *[allowed] * alone, *map(safe, [*changes, *outcome.remarks])])
    return outcome.alterations


def _apply(request: Request, alterations: list[Alteration]) -> None:
    from vaultkit.actions.draft import Draft
    from vaultkit.disk.journal import Change
    from vaultkit.disk.transaction import apply_together

    workspace, start = request.workspace, Draft(request.campaign)
    drafts: dict[str, Draft] = {}
    for alteration in alterations:
        drafts[alteration.path] = drafts.get(alteration.path, start).safely_altered(alteration)
    changes = []
    for path, draft in drafts.items():
        saved = workspace.saved_text(path)
        if saved is None or not workspace.digest(path):
            raise CannotRunError(f"{path} was saved meanwhile, so nothing was changed; try again")
        changes.append(Change(path, saved.encode(), draft.saved(path, saved).encode()))
    written = apply_together(workspace, f"do {request.words[0]}", changes)
    show(
        safe(f"The block of {path} was not written: {why}") for path, why in written.refused.items()
    )
    count = counted(len({*drafts, *written.paths}), "note")
    show([f"Wrote {count}. vaultkit undo takes it back."])
