"""Rulings, plans and the moves on offer, for a person or as JSON."""

from collections.abc import Iterable, Iterator
from textwrap import fill
from typing import TYPE_CHECKING, Any

from vaultkit.odds.choosing import Offer
from vaultkit.odds.options import usage
from vaultkit.odds.situation import Verdict, roles_usage
from vaultkit.report.odds import fine_percent, tenths
from vaultkit.report.quoting import quoted
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.rulebook.moves import Option
from vaultkit.rulebook.rules import Rules
from vaultkit.sheets.memo import Assumption
from vaultkit.vault.resolver import note_name
from vaultkit.wording import counted

if TYPE_CHECKING:
    from vaultkit.actions.planning import Route, Turn


def offers_lines(rules: Rules, offers: Iterable[Offer]) -> Iterator[str]:
    for system, move in offers:
        title = styled(f"{move.name} {roles_usage(move)}", "bold")
        yield f"\n{title} {styled(f'({rules.systems[system].name})', 'dim')}"
        if summary := fill(safe(move.summary), 96, initial_indent="  ", subsequent_indent="  "):
            yield summary
        yield from columns([_option_row(option) for option in move.options.values()], "    ")


def _option_row(option: Option) -> list[str]:
    about = f"{option.help} (needed)" if option.required else option.help
    return [safe(usage(option)), styled(about, "dim")]


def refusal_line(verdict: Verdict) -> str:
    place = verdict.check.place
    page = note_name(place.path) if place.built_in else f"{place.path}:{place.span.line}"
    source = ", ".join(filter(None, [verdict.check.id, page, place.heading]))
    rule = styled(f"  Rule: {source}", "dim")
    return f"{styled('Not allowed:', 'error')} {safe(verdict.words)}\n{rule}"


def assumption_lines(assumed: Iterable[Assumption]) -> Iterator[str]:
    for path, text in sorted(assumed):
        yield styled(f"{note_name(path)}: {text}.", "dim")


def _command(turn: "Turn") -> str:
    notes = map(note_name, turn.situation.paths)
    options = (f"{name}={value}" for name, values in turn.options.items() for value in values)
    return " ".join(map(quoted, ["vaultkit", "do", turn.action.name, *notes, *options, "--apply"]))


def route_lines(route: "Route", commands: bool) -> Iterator[str]:
    if not route.stages:
        yield f"{styled('There is no way:', 'error')} {safe(route.obstacle)}."
        return
    rows = [[styled(x, "dim") for x in ("", "Step", "Chance", "Attempts", route.cost_title)]]
    for number, stage in enumerate(route.stages, 1):
        chance = "" if stage.chance is None else fine_percent(stage.chance)
        attempts = "never" if stage.attempts is None else tenths(stage.attempts)
        cost = "–" if stage.cost is None else tenths(stage.cost)
        row = [f"{number}.", safe(stage.turn.words), chance, attempts]
        rows.append([*row, cost if route.cost_title else ""])
    yield from columns(rows)
    steps, attempts_needed = counted(len(route.stages), "step"), [s.attempts for s in route.stages]
    if None in attempts_needed:
        yield f"\n{steps}, all legal; but these dice can never make one of them."
    else:
        yield f"\n{steps}, and about {tenths(sum(filter(None, attempts_needed)))} attempts in all."
    if note := fill(safe(route.note), 96):
        yield note
    if commands:
        yield from ["", *(safe(_command(stage.turn)) for stage in route.stages)]


def route_data(route: "Route") -> dict[str, Any]:
    def number(value: Any) -> float | None:
        return None if value is None else float(value)

    steps = [
        {
            "action": stage.turn.action.name,
            "options": stage.turn.options,
            "description": stage.turn.words,
            "chance": number(stage.chance),
            "attempts": number(stage.attempts),
            "cost": number(stage.cost),
        }
        for stage in route.stages
    ]
    return {"possible": bool(steps), "steps": steps, "reason": route.obstacle or None}
