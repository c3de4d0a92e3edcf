from pathlib import Path
from random import Random

import click
import msgspec

from vaultkit.cli.arguments import vault_option
from vaultkit.cli.moves import (
    format_option,
    list_offers,
    read_request,
    roll_situation,
    telling_of_gaps,
)
from vaultkit.cli.output import show
from vaultkit.odds.rolling import roll_dice
from vaultkit.report.odds import roll_data, roll_lines


@click.command("roll")
@click.argument("arguments", metavar="[ROLL] ACTOR [TARGET] [name=value]...", nargs=-1)
@click.option("--seed", type=int, help="The same number gives the same dice.")
@format_option
@vault_option
def command(arguments: tuple[str, ...], seed: int | None, form: str, vault: Path | None) -> None:
    """Roll the dice, and say what they mean. Nothing is written.

    With only ACTOR, list the rolls and options that fit them.

    \b
    Example:
      vaultkit roll influence "Teodra Vask" "Lucan Pomfret" --seed 7
    """
    request = read_request(arguments, vault)
    if len(request.words) < 2:
        list_offers(request, "rolls")
        return
    with telling_of_gaps(request.campaign, quietly=form == "json"):
        situation, roll = roll_situation(request)
        rolls = roll_dice(situation, roll, Random(seed))
        if form == "json":
            click.echo(msgspec.json.encode(roll_data(situation, roll, rolls)))
        else:
            show(roll_lines(situation, roll, rolls))
