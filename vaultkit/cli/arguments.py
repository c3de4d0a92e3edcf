"""From what was typed to a vault, and to notes in it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from vaultkit.cli.output import progress_line
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.places import enclosing_vault
from vaultkit.disk.spelling import real_path
from vaultkit.disk.workspace import Workspace
from vaultkit.vault.resolver import fold, is_note, note_name
from vaultkit.wording import did_you_mean, listed

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
vault_argument = click.argument("folder", metavar="[VAULT]", type=FOLDER, required=False)
vault_option = click.option(
    "--vault", type=FOLDER, help="The vault, if it is not the nearest one upward."
)
no_cache_option = click.option("--no-cache", is_flag=True, help="Read every note afresh.")


def _absolute(path: Path) -> Path:
    """With its folders' links followed, but not its own."""
    path = Path(os.path.abspath(path))
    return (
        real_path(path)
        if path.is_dir() and not path.is_symlink()
        else real_path(path.parent) / path.name
    )


@dataclass(frozen=True)
class Selection:
    """A vault, and the part of it that a command is about."""

    root: Path
    parts: frozenset[str] = frozenset({"."})

    def __contains__(self, path: str) -> bool:
        if "." in self.parts:
            return True
        steps = fold(path).split("/")
        return any("/".join(steps[: n + 1]) in self.parts for n in range(len(steps)))


def select(paths: Sequence[Path], vault: Path | None = None) -> list[Selection]:
    """A folder is a vault, unless it lies in one. A file belongs to the vault around it."""
    here = Path.cwd()
    if not paths:
        return [Selection(_absolute(vault) if vault else enclosing_vault(here) or here)]
    parts: dict[Path, set[str]] = {}
    for typed in paths:
        path = _absolute(vault / typed if vault and not os.path.lexists(typed) else typed)
        if not os.path.lexists(path):
            raise CannotRunError(f"there is no file or folder {typed}")
        folder = path if path.is_dir() else path.parent
        fallback = here if not path.is_dir() and path.is_relative_to(here) else folder
        root = _absolute(vault) if vault else enclosing_vault(folder) or fallback
        if not path.is_relative_to(root):
            raise CannotRunError(f"{typed} is not in the vault {root}")
        part = path.relative_to(root).as_posix()
        if path.is_dir() and "/." in f"/{part}".removesuffix("/."):
            root, part = path, "."  # The vault around it does not see into a dot folder.
        parts.setdefault(root, set()).add(fold(part))
    return [Selection(root, frozenset(its_parts)) for root, its_parts in parts.items()]


def select_one(folder: Path | None, vault: Path | None = None) -> Selection:
    return select([folder] if folder else [], vault)[0]


def open_vault(root: Path, use_cache: bool = True, check: bool = True) -> Workspace:
    """Up to date, but for findings and edits without `check`. The cache is saved at the end."""
    workspace = Workspace(root, use_cache)
    click.get_current_context().call_on_close(workspace.save)
    with progress_line() as progress:
        workspace.refresh(progress, check)
    return workspace


def open_vault_of(note: str, vault: Path | None, check: bool = True) -> Workspace:
    root = select_one(Path(note) if os.path.isfile(note) else None, vault).root
    return open_vault(root, check=check)


def find_note(workspace: Workspace, typed: str) -> str:
    """From a path, a name as in a wikilink, or an alias."""
    vault = workspace.run.vault
    name = typed.strip().removeprefix("[[").removesuffix("]]").partition("|")[0].replace("\\", "/")
    if os.path.isfile(typed) and _absolute(Path(typed)).is_relative_to(workspace.root):
        name = "/" + _absolute(Path(typed)).relative_to(workspace.root).as_posix()
    matches = vault.namesakes(name) if "/" not in name else vault.best_matches(name, "")
    matches = [path for path in matches or vault.aliased(name) if is_note(path)]
    if len(matches) > 1:
        matches = [path for path in matches if not workspace.settings.is_excluded(path)] or matches
    if len(matches) > 1 and "/" not in matches[0] + name:
        matches = matches[:1]
    if len(matches) > 1:
        raise CannotRunError(f'"{typed}" could be {listed(matches[:5], "or")}; give the path')
    if not matches:
        names = [note_name(path) for path in vault.files() if is_note(path)]
        starts = [other for other in names if fold(name) in fold(other).split()]
        hint = f'; did you mean "{starts[0]}"?' if starts else did_you_mean(note_name(name), names)
        raise CannotRunError(f'there is no note "{typed}" in {workspace.root}{hint}')
    return matches[0]
