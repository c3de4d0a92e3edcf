"""What `site` and `serve` both take."""

from collections.abc import Sequence
from pathlib import Path

import click

from vaultkit.cli.arguments import select_one
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.spelling import real_path

publish_option = click.option(
    "--publish",
    multiple=True,
    metavar="FOLDER",
    help="Publish this folder too, less its secrets; . is the whole vault. May be repeated.",
)
gm_option = click.option("--gm", is_flag=True, help="Everything, with the secrets marked.")


def whole_vault(folder: Path | None) -> Path:
    """A folder within a vault would stand for all of it, which is more than was asked for."""
    selection = select_one(folder)
    if folder and "." not in selection.parts:
        raise CannotRunError(
            f"{folder} is only a part of the vault {selection.root}; "
            "name the vault, and choose folders with --publish"
        )
    return selection.root


def within_vault(root: Path, folders: Sequence[str]) -> list[str]:
    """A shell completes a folder's whole path, and the vault knows it from its own root."""
    if not all(folder.strip() for folder in folders):
        raise CannotRunError("--publish needs a folder; . is the whole vault")
    return [_within(root, typed) for typed in folders]


def _within(root: Path, typed: str) -> str:
    path = real_path(Path(typed))
    known = not Path(typed).is_absolute() and (root / typed).is_dir()
    if known or not (path.is_dir() and path.is_relative_to(root)):
        return typed
    return path.relative_to(root).as_posix()
