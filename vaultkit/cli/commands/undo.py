from pathlib import Path

import click

from vaultkit.cli.arguments import select_one, vault_argument, vault_option
from vaultkit.cli.output import show
from vaultkit.disk.journal import undo
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe
from vaultkit.wording import counted


@click.command("undo")
@vault_argument
@vault_option
def command(folder: Path | None, vault: Path | None) -> None:
    """Take back the last command's writes.

    Run it again to take back the one before. A file edited since is skipped, and the watcher's
    writes are left out.

    \b
    Example:
      vaultkit undo
    """
    root = select_one(folder, vault).root
    undone = undo(root)
    if undone is None:
        show([safe(f"There is nothing to undo in {root}.")])
        return
    restored = sorted(set(undone.restored))
    show(safe(f"Moved {move.to} back to {move.path}") for move in undone.moved)
    show(first_few(safe(f"Restored {path}") for path in restored))
    show(first_few(safe(f"Removed {path}") for path in sorted(undone.removed)))
    show(safe(f"Skipped {path}: it was edited since") for path in sorted(undone.edited))
    show(safe(f"Could not restore {path}: {cause}") for path, cause in undone.failed.items())
    files = counted(len({*restored, *(move.path for move in undone.moved)}), "file")
    outcome = f"{files} restored"
    if undone.removed:
        removed = f"{counted(len(undone.removed), 'file')} removed"
        outcome = f"{outcome} and {removed}" if restored or undone.moved else removed
    summary = f"Undid {undone.command}: {outcome}."
    if undone.failed:
        summary += " Mend that and run undo again."
    elif undone.moved and undone.edited:
        summary += " A skipped note may still link to the new name; vaultkit check will tell."
    show([safe(summary)])
    raise SystemExit(int(bool(undone.failed)))
