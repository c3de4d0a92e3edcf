from pathlib import Path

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
from vaultkit.odds.exact import exact_odds
from vaultkit.report.odds import odds_data, odds_lines


@click.command("odds")
@click.argument("arguments", metavar="[ROLL] ACTOR [TARGET] [name=value]...", nargs=-1)
@format_option
@vault_option
def command(arguments: tuple[str, ...], form: str, vault: Path | None) -> None:
    """Give the exact odds of a roll.

    With only ACTOR, list the rolls and options that fit them.

    \b
    Example:
      vaultkit odds influence "Teodra Vask" "Lucan Pomfret" defence=parry
    """
    request = read_request(arguments, vault)
    if len(request.words) < 2:
        list_offers(request, "rolls")
        return
    with telling_of_gaps(request.campaign, quietly=form == "json"):
        situation, roll = roll_situation(request)
        odds = exact_odds(situation, roll)
        if form == "json":
            click.echo(msgspec.json.encode(odds_data(situation, odds)))
        else:
            show(odds_lines(situation, roll, odds))
