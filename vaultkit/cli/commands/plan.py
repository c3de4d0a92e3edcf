from pathlib import Path

import click
import msgspec

from vaultkit.actions.planning import Planner
from vaultkit.cli.arguments import vault_option
from vaultkit.cli.moves import format_option, read_request, telling_of_gaps
from vaultkit.cli.output import show
from vaultkit.diagnostics import CannotRunError
from vaultkit.odds.choosing import find_move, names_of
from vaultkit.report.actions import route_data, route_lines
from vaultkit.rulebook.moves import Plan
from vaultkit.wording import did_you_mean, key_of, listed


@click.command("plan")
@click.argument("actor")
@click.argument("target")
@click.argument("options", metavar="GOAL=NAME [name=value]...", nargs=-1)
@click.option("--commands", is_flag=True, help="Also give the `do` command of each step.")
@format_option
@vault_option
def command(
    actor: str, target: str, options: tuple[str, ...], commands: bool, form: str, vault: Path | None
) -> None:
    """Find the shortest legal way to turn someone. Nothing is written.

    Other options go to each step's roll. Exits with 1 when there is no way.

    \b
    Example:
      vaultkit plan "Teodra Vask" "Hesper Caulk" reinforce="Sevenstair Bows to No Crown"
    """
    request = read_request((actor, target, *options), vault)
    campaign, paths = request.campaign, request.notes(request.words)
    known = sorted(names_of(campaign, "plans"))
    goals = [name for name in request.options if key_of(name) in map(key_of, known)]
    if len(goals) != 1:
        hint = "".join(did_you_mean(name, known) for name in list(request.options)[:1] if not goals)
        raise CannotRunError(f"give one goal: {listed((f'{k}=NAME' for k in known), 'or')}{hint}")
    with telling_of_gaps(campaign, quietly=form == "json"):
        system, plan = find_move(campaign, "plans", goals[0], paths[::-1])
        assert isinstance(plan, Plan)
        route = Planner(campaign, system, plan, paths, request.options).route()
        if form == "json":
            click.echo(msgspec.json.encode(route_data(route)))
        else:
            show(route_lines(route, commands))
    raise SystemExit(int(not route.stages))
