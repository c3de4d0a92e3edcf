from pathlib import Path

import click

from vaultkit.cli.arguments import select_one, vault_argument, vault_option
from vaultkit.cli.output import show
from vaultkit.disk.journal import undo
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
    undone = undo(select_one(folder, vault).root)
    if undone is None:
        show(["There is nothing to undo."])
        return
    restored = sorted(set(undone.restored))
    show(safe(f"Restored {path}") for path in restored)
    show(safe(f"Skipped {path}: it was edited since") for path in sorted(set(undone.edited)))
    show(safe(f"Could not restore {path}: {cause}") for path, cause in undone.failed.items())
    again = " Mend that and run undo again." if undone.failed else ""
    show([safe(f"Undid {undone.command}: {counted(len(restored), 'file')} restored.{again}")])
    raise SystemExit(int(bool(undone.failed)))
