from pathlib import Path

import click

from vaultkit.cli.arguments import no_cache_option, open_vault, select_one, vault_argument
from vaultkit.cli.output import exit_code, show, show_findings
from vaultkit.disk.compiling import changes_for, compile_vault
from vaultkit.report.findings import tally
from vaultkit.report.terminal import safe
from vaultkit.wording import counted


@click.command("compile")
@vault_argument
@click.option("--check", is_flag=True, help="Write nothing; list the notes that would change.")
@click.option("--diff", is_flag=True, help="Write nothing; show what would change.")
@no_cache_option
def command(folder: Path | None, check: bool, diff: bool, no_cache: bool) -> None:
    """Write computed blocks and properties into the notes.

    Every other byte stays as it is, and `vaultkit undo` takes the run back.

    \b
    Example:
      vaultkit compile "My Campaign" --diff
    """
    selection = select_one(folder)
    workspace = open_vault(selection.root, use_cache=not no_cache)
    if check or diff:
        from vaultkit.report.diff import diff_lines

        edits = {path: e for path, e in workspace.results.edits().items() if path in selection}
        changes = changes_for(workspace, edits)
        for change in changes:
            listing = [f"Would write {safe(change.path)}"]
            show(diff_lines(change.path, change.before, change.after) if diff else listing)
        findings = [
            f for f in workspace.findings() if f.path in selection and f.rule != "stale-block"
        ]
        summary = f"{counted(len(changes), 'note')} would change."
        if exit_code(findings):
            summary += " There are errors too; vaultkit check shows them."
        click.echo(summary, err=diff)
        raise SystemExit(int(bool(changes)))

    written = compile_vault(workspace, selection.__contains__, undoable=True)
    findings = [finding for finding in written.findings(workspace) if finding.path in selection]
    show(f"Wrote {safe(path)}" for path in written.paths)
    show_findings(findings, workspace)
    done = f"Wrote {counted(len(written.paths), 'note')}." if written.paths else "Nothing written."
    show([f"{done} {tally(findings)}"])
    raise SystemExit(exit_code(findings))
