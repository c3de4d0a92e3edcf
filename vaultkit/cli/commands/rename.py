from pathlib import Path

import click

from vaultkit.cli.arguments import find_note, open_vault, vault_option
from vaultkit.cli.file_arguments import find_file, in_vault, vault_of
from vaultkit.cli.output import show
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe
from vaultkit.vault.resolver import is_read
from vaultkit.wording import counted

_MOST_REMARKS = 40


@click.command("rename")
@click.argument("old")
@click.argument("new")
@click.option("--diff", is_flag=True, help="Write nothing; show what would change.")
@vault_option
def command(old: str, new: str, diff: bool, vault: Path | None) -> None:
    """Rename or move something, and update every link to it.

    OLD is a note, an attachment, a folder or a heading. A bare NEW name keeps the file in its
    folder. One with a / in it starts from the vault's root, and one that ends in / is a folder to
    move into. Nothing is ever overwritten.

    \b
    Example:
      vaultkit rename "The Mill" "The Forge" --diff
      vaultkit rename "The Forge" Places/
      vaultkit rename "The Forge#Cellar" "The Forge#The Vault"
    """
    from vaultkit.disk.renaming import plan_heading, plan_move
    from vaultkit.disk.transaction import apply_together
    from vaultkit.report.diff import diff_lines

    workspace = open_vault(vault_of(old, vault), check=False)
    old, new = in_vault(workspace.root, old), in_vault(workspace.root, new, is_new=True)
    if path := find_file(workspace, old):
        plan = plan_move(workspace, path, new)
    elif "#" in old and not workspace.run.vault.resolve(old, ""):
        name, _, subpath = old.partition("#")
        path = find_note(workspace, name)
        plan = plan_heading(workspace, path, subpath, _heading(workspace, path, subpath, new))
    else:
        plan = plan_move(workspace, find_note(workspace, old), new)

    if diff:
        changes = plan.preview()
        show([safe(f"Would rename {plan.what}")])
        show(line for c in changes for line in diff_lines(c.path, c.before, c.after))
        summary = f"{counted(len(changes), 'note')} would change."
        click.echo(
            "\n".join([*map(safe, first_few(plan.remarks, most=_MOST_REMARKS)), summary]), err=True
        )
        return
    written = apply_together(workspace, f"rename {plan.what}", plan.steps(), check=False)
    updated = dict.fromkeys(plan.moves.get(path, path) for path in written.paths)
    show(first_few(safe(f"Updated {path}") for path in updated))
    refusals = (
        f"The block in {path} was not refreshed: {why}" for path, why in written.refused.items()
    )
    show(map(safe, first_few([*plan.remarks, *refusals], most=_MOST_REMARKS)))
    done = f"Renamed {plan.what} and updated {counted(sum(map(is_read, updated)), 'note')}"
    show([safe(f"{done}; vaultkit undo takes that back.")])


def _heading(workspace: Workspace, path: str, subpath: str, new: str) -> str:
    name, sign, text = new.partition("#")
    if not sign:
        return new
    if name and find_note(workspace, name) != path:
        raise CannotRunError("a heading stays in its note; rename the note in a step of its own")
    return text.split("#", subpath.count("#"))[-1].strip()
