import os
from pathlib import Path

import click

from vaultkit.cli.arguments import no_cache_option, open_vault, select, vault_option
from vaultkit.cli.output import exit_code, show, show_findings
from vaultkit.report.findings import tally
from vaultkit.report.machine import as_annotations, as_json
from vaultkit.wording import counted


@click.command("check")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@no_cache_option
@vault_option
def command(
    paths: tuple[Path, ...], form: str, strict: bool, no_cache: bool, vault: Path | None
) -> None:
    """Report what breaks a rule. Nothing is written.

    A folder is a vault; files are checked against their whole vault.

    \b
    Example:
      vaultkit check "My Campaign"
    """
    everything = []
    notes = sheets = 0
    for selection in select(paths, vault):
        workspace = open_vault(selection.root, use_cache=not no_cache)
        findings = [finding for finding in workspace.findings() if finding.path in selection]
        everything += findings
        checked = [o for path, o in workspace.results.outcomes.items() if path in selection]
        notes += len(checked)
        sheets += sum(outcome.has_sheet for outcome in checked)
        if form == "text":
            show_findings(findings, workspace)
        elif form == "github":
            show(as_annotations(findings, _from_repository(selection.root)))
    if form == "json":
        click.echo(as_json(everything))
    elif form == "text":
        show([f"Checked {counted(notes, 'note')}, {sheets:,} with a sheet. {tally(everything)}"])
    raise SystemExit(exit_code(everything, strict))


def _from_repository(root: Path) -> str:
    """GitHub takes paths from the repository's root."""
    repository = next((f for f in (root, *root.parents) if os.path.exists(f / ".git")), Path.cwd())
    inside = root.is_relative_to(repository) and root != repository
    return f"{root.relative_to(repository).as_posix()}/" if inside else ""
