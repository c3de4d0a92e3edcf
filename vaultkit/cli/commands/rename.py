import os
from pathlib import Path

import click

from vaultkit.cli.arguments import find_note, open_vault, select_one, vault_option
from vaultkit.cli.output import show
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe
from vaultkit.vault.resolver import fold, is_note
from vaultkit.wording import counted, listed


@click.command("rename")
@click.argument("old")
@click.argument("new")
@click.option("--diff", is_flag=True, help="Write nothing; show what would change.")
@vault_option
def command(old: str, new: str, diff: bool, vault: Path | None) -> None:
    """Move a note, an attachment or a folder, or reword a heading, with every link to it.

    A bare NEW name keeps the file in its folder. One with a / in it starts from the vault's root,
    and one that ends in / is a folder to move into. Nothing is ever overwritten.

    \b
    Example:
      vaultkit rename "The Mill" "The Forge" --diff
      vaultkit rename "The Forge" Places/
      vaultkit rename "The Forge#Cellar" "The Forge#The Vault"
    """
    from vaultkit.disk.renaming import plan_heading, plan_move
    from vaultkit.disk.transaction import apply_together
    from vaultkit.report.diff import diff_lines

    start = Path(old) if os.path.exists(old) else None
    root = select_one(
        start if start and (start.is_file() or start.is_absolute()) else None, vault
    ).root
    workspace = open_vault(root, check=False)
    old, new = _in_vault(root, old), _in_vault(root, new, is_new=True)
    if path := _find_file(workspace, old):
        plan = plan_move(workspace, path, new)
    elif "#" in old:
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
        click.echo("\n".join([*map(safe, first_few(plan.remarks)), summary]), err=True)
        return
    written = apply_together(workspace, f"rename {plan.what}", plan.steps())
    updated = dict.fromkeys(plan.moves.get(path, path) for path in written.paths)
    show(first_few(safe(f"Updated {path}") for path in updated))
    refusals = (
        f"The block in {path} was not refreshed: {why}" for path, why in written.refused.items()
    )
    show(map(safe, first_few([*plan.remarks, *refusals], most=40)))
    done = f"Renamed {plan.what} and updated {counted(len(updated), 'note')}"
    show([safe(f"{done}; vaultkit undo takes that back.")])


def _in_vault(root: Path, typed: str, is_new: bool = False) -> str:
    """A path that the shell completed is taken from the vault's root instead."""
    name = typed.strip()
    if name.startswith("[[") and name.endswith("]]"):
        return name[2:-2].partition("|")[0]
    name = name.replace(os.sep, "/")
    file = Path(os.path.abspath(name))
    place = file.parent.resolve() / file.name
    if is_new:
        from_outside = "/" in name and (os.path.isabs(name) or not Path.cwd().is_relative_to(root))
        is_path = from_outside or name.startswith(("./", "../"))
    else:
        is_path = bool(name) and os.path.lexists(name)
    if is_path and place.is_relative_to(root):
        path = place.relative_to(root).as_posix().removeprefix("." * (place == root))
        return f"/{path}/" if is_new and name.endswith("/") else f"/{path}"
    if (
        is_new
        and os.path.isabs(name)
        and os.path.isdir(file.parent)
        and file.parent.parent != file.parent
    ):
        raise CannotRunError(f"{typed} is outside the vault {root}")
    return name


def _find_file(workspace: Workspace, typed: str) -> str | None:
    """A file or a folder by its path, or an attachment or a folder by its name."""
    vault, path = workspace.run.vault, typed.strip("/")
    if not path:
        raise CannotRunError("name a note, an attachment or a folder inside the vault")
    files = vault.files()
    folders = {f.rsplit("/", n)[0] for f in files for n in range(1, f.count("/") + 1)}
    notes = [] if typed.endswith("/") else [f for f in vault.namesakes(path) if is_note(f)]
    if notes and "/" not in typed and path in folders:
        raise CannotRunError(f'"{typed}" could be {notes[0]} or the folder {path}/; give the path')
    if path in files or path in folders:
        return path
    everything = sorted([*files, *folders])
    matches = [p for p in everything if fold(p) == fold(path)]
    if not (matches or notes):
        matches = [p for p in everything if fold(p).endswith(fold(f"/{path}"))]
    if len(matches) > 1:
        raise CannotRunError(f'"{typed}" could be {listed(matches[:5], "or")}; give the path')
    return matches[0] if matches and (not notes or matches[0] not in folders) else None


def _heading(workspace: Workspace, path: str, subpath: str, new: str) -> str:
    name, sign, text = new.partition("#")
    if not sign:
        return new
    if name and find_note(workspace, name) != path:
        raise CannotRunError("a heading stays in its note; rename the note in a step of its own")
    return text.split("#", subpath.count("#"))[-1].strip()
