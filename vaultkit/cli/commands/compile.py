from pathlib import Path

import click

from vaultkit.cli.arguments import (
    Selection,
    no_cache_option,
    open_vault,
    select_one,
    vault_argument,
    vault_option,
)
from vaultkit.cli.output import exit_code, hook_option, show, show_findings, verdict
from vaultkit.disk.compiling import Written, changes_for, compile_vault, due_edits
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe
from vaultkit.wording import counted


@click.command("compile")
@vault_argument
@click.option("--check", is_flag=True, help="Write nothing; list the notes that would change.")
@click.option("--diff", is_flag=True, help="Write nothing; show what would change.")
@no_cache_option
@hook_option
@vault_option
def command(
    folder: Path | None, check: bool, diff: bool, no_cache: bool, hook: bool, vault: Path | None
) -> None:
    """Write computed blocks and properties into the notes.

    Every other byte stays as it is, and `vaultkit undo` takes the run back.

    \b
    Example:
      vaultkit compile "My Campaign" --diff
    """
    if hook:
        from vaultkit.disk.repository import as_committed, repository_vault

        folder = folder or vault or repository_vault()
    selection = select_one(folder, vault)
    workspace = open_vault(selection.root, use_cache=not no_cache)
    if check or diff:
        raise SystemExit(_preview(workspace, selection, diff))

    written = compile_vault(workspace, selection.__contains__, undoable=True)
    findings = written.findings(workspace)
    findings = as_committed(findings, workspace) if hook else findings
    findings = [finding for finding in findings if finding.path in selection]
    show(first_few(f"Wrote {safe(path)}" for path in written.paths))
    show_findings(findings, workspace)
    done = f"Wrote {counted(len(written.paths), 'note')}." if written.paths else "Nothing written."
    show([f"{done} {verdict(findings, workspace)}"])
    raise SystemExit(exit_code(findings))


def _preview(workspace: Workspace, selection: Selection, diff: bool) -> int:
    edits = {path: e for path, e in due_edits(workspace).items() if path in selection}
    changes = changes_for(workspace, edits)
    if diff:
        from vaultkit.report.diff import diff_lines, moved_numbers

        show(line for c in changes for line in diff_lines(c.path, c.before, c.after))
        for line in filter(None, (moved_numbers(c.path, c.before, c.after) for c in changes)):
            click.echo(line, err=True)
    else:
        show(f"Would write {safe(change.path)}" for change in changes)
    summary = f"{counted(len(changes), 'note')} would change."
    findings = Written().findings(workspace)
    if exit_code(f for f in findings if f.path in selection and f.rule != "stale-block"):
        summary += " There are errors too; vaultkit check shows them."
    click.echo(summary, err=diff)
    return int(bool(changes))
