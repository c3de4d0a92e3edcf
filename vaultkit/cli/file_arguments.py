"""From what was typed to any file or folder of a vault, or to a place for one."""

import os
from pathlib import Path

from vaultkit.cli.arguments import select_one
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.places import enclosing_vault
from vaultkit.disk.spelling import real_path
from vaultkit.disk.workspace import Workspace
from vaultkit.vault.resolver import fold, is_note
from vaultkit.wording import listed


def vault_of(typed: str, vault: Path | None) -> Path:
    """A folder that is named is never taken for a vault of its own."""
    if vault is None and os.path.isdir(typed):
        return enclosing_vault(real_path(Path(typed)).parent) or select_one(None).root
    return select_one(Path(typed) if vault is None and os.path.isfile(typed) else None, vault).root


def in_vault(root: Path, typed: str, is_new: bool = False) -> str:
    """A path that the shell completed is given from the vault's root instead."""
    name = typed.strip()
    if name.startswith("[[") and name.endswith("]]"):
        return name[2:-2].partition("|")[0]
    name = name.replace(os.sep, "/")
    file, here = Path(os.path.abspath(name)), Path.cwd()
    place = real_path(file.parent) / file.name
    if is_new:
        from_outside = os.path.isabs(name) or ("/" in name and not here.is_relative_to(root))
        is_path = from_outside or name.startswith(("./", "../"))
    else:
        is_path = os.path.lexists(name) and ("/" in name or here != root)
    if is_path and place.is_relative_to(root):
        from_root = "/".join(["", *place.relative_to(root).parts])
        return f"{from_root}/" if name.endswith("/") else from_root
    elsewhere = os.path.isabs(name) and len(file.parts) > 2 and os.path.isdir(file.parent)
    if is_new and (name.startswith("../") or elsewhere):
        raise CannotRunError(f"{typed} is outside the vault {root}")
    return name


def find_file(workspace: Workspace, typed: str) -> str | None:
    """A file or a folder by its path, or an attachment or a folder by its name."""
    vault, path = workspace.run.vault, typed.strip("/")
    if path in ("", "."):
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
