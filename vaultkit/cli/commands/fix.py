from collections import Counter
from pathlib import Path

import click

from vaultkit.cli.arguments import (
    no_cache_option,
    open_vault,
    select_one,
    vault_argument,
    vault_option,
)
from vaultkit.cli.output import command_for, exit_code, show, verdict
from vaultkit.diagnostics import Finding
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe
from vaultkit.wording import counted


@click.command("fix")
@vault_argument
@click.option("--diff", is_flag=True, help="Write nothing; show what would change.")
@click.option("--unsafe", is_flag=True, help="Also make the repairs that are only likely right.")
@no_cache_option
@vault_option
def command(
    folder: Path | None, diff: bool, unsafe: bool, no_cache: bool, vault: Path | None
) -> None:
    """Repair what has one right answer, and refresh the blocks.

    That is a link to a moved note or to an alias, a heading that differs only in punctuation, and
    a link that a table cuts in two. One `vaultkit undo` takes the whole run back.

    \b
    Example:
      vaultkit fix --unsafe --diff
    """
    from vaultkit.disk.repairing import plan_repairs
    from vaultkit.disk.transaction import apply_together
    from vaultkit.report.diff import diff_lines

    selection = select_one(folder, vault)
    workspace = open_vault(selection.root, use_cache=not no_cache)
    repaired = plan_repairs(workspace, selection.__contains__, unsafe)
    if diff:
        repaired.draft.refresh_blocks(selection.__contains__)
        changes = repaired.draft.changes()
        show(line for c in changes for line in diff_lines(c.path, c.before, c.after))
        click.echo(
            "\n".join([*_left(repaired.refused), f"{counted(len(changes), 'note')} would change."]),
            err=True,
        )
        raise SystemExit(int(bool(changes)))

    written = apply_together(workspace, "fix", repaired.draft.changes(), selection.__contains__)
    findings = [finding for finding in written.findings(workspace) if finding.path in selection]
    show(
        first_few(
            map(_mended, Counter(f.cause or f.message for f in repaired.mended).most_common())
        )
    )
    show(first_few(safe(f"Wrote {path}") for path in written.paths))
    show(_left(repaired.refused | written.refused | _protected(findings)))
    done = "Nothing to fix."
    if written.paths:
        done = f"Made {counted(len(repaired.mended), 'repair')} and wrote "
        done += f"{counted(len(written.paths), 'note')}; vaultkit undo takes that back."
    show([done, f"Left: {verdict(findings, workspace)}"])
    if likely := sum(bool(finding.fix and not finding.fix.safe) for finding in findings):
        preview = command_for("fix", workspace.root, "--unsafe", "--diff")
        show([safe(f"To see {counted(likely, 'likely repair')}: {preview}")])
    raise SystemExit(exit_code(findings))


def _mended(entry: tuple[str, int]) -> str:
    cause, times = entry
    return safe(f"Fixed: {cause}" + (f" ({times:,} times)" if times > 1 else ""))


def _left(refused: dict[str, str]) -> list[str]:
    return first_few(safe(f"Left {path} as it is: {cause}") for path, cause in refused.items())


def _protected(findings: list[Finding]) -> dict[str, str]:
    from vaultkit.checks.link_repairs import PROTECTED

    return {f.path: "it has vaultkit-write: false" for f in findings if PROTECTED in f.advice}
