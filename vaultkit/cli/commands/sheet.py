from pathlib import Path

import click
import msgspec

from vaultkit.cli.arguments import find_note, open_vault_of, vault_option
from vaultkit.cli.output import show
from vaultkit.cli.sheets import why_no_sheet
from vaultkit.report.sheet import sheet_data, sheet_lines


@click.command("sheet")
@click.argument("note")
@click.option("--explain", is_flag=True, help="Show the working, and each input's line.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@vault_option
def command(note: str, explain: bool, form: str, vault: Path | None) -> None:
    """Show a note's values, given and worked out.

    NOTE is a path, or a name as in a wikilink.

    \b
    Example:
      vaultkit sheet "Hesper Caulk" --explain
    """
    workspace = open_vault_of(note, vault, check=False)
    path = find_note(workspace, note)
    campaign = workspace.run.campaign()
    sheet, rivals = campaign.sheet(path), campaign.choice(path).rivals
    if form == "json":
        disputed = {
            name: None for s in rivals for name in sheet_data(campaign.on_trial(path, (s,)))
        }
        click.echo(msgspec.json.encode({"values": disputed | (sheet_data(sheet) if sheet else {})}))
    elif sheet:
        show(sheet_lines(sheet, explain))
    if rivals or not sheet:
        click.echo(why_no_sheet(workspace, path), err=True)
        raise SystemExit(1)
