from pathlib import Path

import click
import msgspec

from vaultkit.cli.arguments import open_vault, select_one, vault_argument, vault_option
from vaultkit.cli.output import command_for, show
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.vault.resolver import is_read, note_name
from vaultkit.wording import counted

_SCREEN = 40


@click.command("wanted")
@vault_argument
@click.option("--all", "everything", is_flag=True, help="List all, not only the most linked.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@vault_option
def command(folder: Path | None, everything: bool, form: str, vault: Path | None) -> None:
    """List the notes that are linked but not yet written.

    The most linked come first.

    \b
    Example:
      vaultkit wanted "My Campaign"
    """
    from vaultkit.vault.wanted import wanted_notes

    selection = select_one(folder, vault)
    workspace = open_vault(selection.root, check=False)
    index, is_excluded = workspace.run.vault, workspace.settings.is_excluded
    sources = [p for p in index.files() if is_read(p) and p in selection and not is_excluded(p)]
    wanted = wanted_notes(index, sources)
    if form == "json":
        click.echo(msgspec.json.format(msgspec.json.encode(wanted)))
        return
    shown = wanted if everything else wanted[:_SCREEN]
    rows = [
        [safe(w.name), counted(w.links, "link"), styled(_from(w.sources), "dim")] for w in shown
    ]
    show(columns(rows, indent=""))
    summary = f"{counted(len(wanted), 'note')} linked but not yet written."
    if len(shown) < len(wanted):
        summary += f" To see all: {command_for('wanted', workspace.root, '--all')}"
    show([safe(summary) if wanted else "Every linked note is written."])


def _from(sources: list[str]) -> str:
    more = f" and {len(sources) - 1:,} more" if len(sources) > 1 else ""
    return f"from {note_name(sources[0])}{more}"
