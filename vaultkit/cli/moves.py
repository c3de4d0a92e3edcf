"""From a command line to a roll or an action, with its notes and options."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import click

from vaultkit.cli.arguments import find_note, open_vault, select_one
from vaultkit.cli.output import show
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.workspace import Workspace
from vaultkit.formula.errors import FormulaError, Reason, UnknownError
from vaultkit.odds.choosing import Sort, find_move, names_of, offers_for, offers_named
from vaultkit.odds.situation import Situation
from vaultkit.report.actions import assumption_lines, offers_lines, refusal_line
from vaultkit.report.terminal import safe
from vaultkit.rulebook.moves import Roll
from vaultkit.sheets.campaign import Campaign
from vaultkit.wording import did_you_mean

format_option = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text"
)
_OPTION = re.compile(r"([^\W\d][\w-]*)=(.*)", re.DOTALL)


@dataclass
class Request:
    workspace: Workspace
    words: list[str] = field(default_factory=list)
    options: dict[str, list[str]] = field(default_factory=dict)

    @property
    def campaign(self) -> Campaign:
        return self.workspace.run.campaign()

    def notes(self, words: Sequence[str]) -> list[str]:
        return [find_note(self.workspace, word) for word in words]


def read_request(arguments: Sequence[str], vault: Path | None) -> Request:
    words, options = [], dict[str, list[str]]()
    for argument in arguments:
        if (option := _OPTION.fullmatch(argument)) and not os.path.exists(argument):
            options.setdefault(option[1], []).append(option[2])
        else:
            words.append(argument)
    paths = [Path(word) for word in words if os.path.isfile(word)]
    paths += [Path(word) for word in words[1:] if os.path.isdir(word) and os.path.isabs(word)]
    return Request(
        open_vault(select_one(next(iter(paths), None), vault).root, check=False), words, options
    )


def _lack(reason: Reason) -> str:
    place = reason.path + (f":{reason.line}" if reason.line else "")
    if reason.cause == "missing":
        return f"{reason.text}: put it in {place}"
    return f"{place}: {reason.text}" if place else reason.text


@contextmanager
def telling_of_gaps(campaign: Campaign, quietly: bool = False) -> Iterator[None]:
    """A missing trait stops the command, and one that was taken as 0 is told of afterwards."""
    try:
        with campaign.memo.assumptions as assumed:
            yield
    except UnknownError as unknown:
        raise CannotRunError("; ".join(map(_lack, unknown.reasons))) from None
    except FormulaError as error:
        raise CannotRunError(f"a rulebook page has a fault: {error}") from None
    if assumed and not quietly:
        show(["", *assumption_lines(assumed)])


def list_offers(request: Request, sort: Sort) -> None:
    """For a command with no move, or with no note."""
    campaign, rules = request.campaign, request.campaign.rules
    if not request.words:
        title = f"The {sort} of every system. Name a note to see only those that fit it."
        systems = campaign.offered_systems
        offers = [(s, move) for s in systems for move in getattr(rules.book(s), sort).values()]
    elif offers := offers_named(campaign, sort, request.words[0], campaign.offered_systems):
        title = "Name the notes that it is for:"
    else:
        try:
            [path] = request.notes(request.words)
        except CannotRunError:
            if hint := did_you_mean(request.words[0], names_of(campaign, sort)):
                raise CannotRunError(
                    f'there is no note or {sort[:-1]} "{request.words[0]}"{hint}'
                ) from None
            raise
        offers = offers_for(campaign, sort, path)
        title = f"The {sort} for {path}:" if offers else f"No system has {sort} for {path}."
    show([safe(title), *offers_lines(rules, offers)])


def roll_situation(request: Request) -> tuple[Situation, Roll]:
    """Exits with 1 if the rules do not allow the roll."""
    paths = request.notes(request.words[1:])
    system, roll = find_move(request.campaign, "rolls", request.words[0], paths)
    assert isinstance(roll, Roll)
    situation = Situation(request.campaign, system, roll, paths, request.options)
    if refusal := situation.refusal():
        click.echo(refusal_line(refusal), err=True)
        raise SystemExit(1)
    return situation, roll
