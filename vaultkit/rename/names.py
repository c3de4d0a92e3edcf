"""The path that a typed new name stands for."""

import posixpath

from vaultkit.diagnostics import CannotRunError
from vaultkit.vault.file_names import name_fault
from vaultkit.vault.resolver import fold, is_note
from vaultkit.vault.triage import is_attachment_name

_LONGEST_NAME = 255


def new_path(files: list[str], old: str, typed: str, is_folder: bool) -> str:
    """A bare name stays in its folder, and any other starts from the vault's root."""
    folder, _, old_name = old.rpartition("/")
    if not typed:
        raise CannotRunError("the new name is empty")
    if typed.endswith("/"):
        typed += old_name
    elif "/" not in typed:
        typed = f"{folder}/{typed}"
    if typed.rpartition("/")[2] in (".", ".."):
        raise CannotRunError('end a folder with /, and write "/" for the root of the vault')
    extension = "" if is_folder else posixpath.splitext(old_name)[1]
    path = posixpath.normpath(typed.lstrip("/"))
    if not fold(path).endswith(fold(extension)):
        _refuse_another_kind(old, path)
        path += extension
    path = _with_known_folders(files, path)
    if path == old:
        raise CannotRunError(f"that is already the name of {old}")
    if fold(path).startswith(fold(f"{old}/")):
        raise CannotRunError(f"{old} cannot be moved into itself")
    _refuse_unusable(files, old, path)
    return path


def _refuse_another_kind(old: str, path: str) -> None:
    if not is_note(old) and (is_attachment_name(path) or is_note(path)):
        extension = posixpath.splitext(old)[1]
        raise CannotRunError(
            f"a new name cannot change what kind of file it is; end it in {extension}"
        )


def _with_known_folders(files: list[str], path: str) -> str:
    """A folder that is there keeps its spelling, however it was typed."""
    folder, _, name = path.rpartition("/")
    if not folder:
        return path
    depth, start = folder.count("/") + 1, fold(f"{folder}/")
    spellings = {"/".join(f.split("/")[:depth]) for f in files if fold(f).startswith(start)}
    if spellings:
        return path if folder in spellings else f"{min(spellings)}/{name}"
    return f"{_with_known_folders(files, folder)}/{name}"


def _refuse_unusable(files: list[str], old: str, path: str) -> None:
    steps = path.split("/")
    if steps[0] == "..":
        raise CannotRunError(f"{path} is outside the vault")
    for depth, name in enumerate(steps, 1):
        if depth < len(steps) and any(f.startswith("/".join([*steps[:depth], ""])) for f in files):
            continue
        fault = name_fault(name)
        if name.startswith("."):
            fault = "starts with a full stop, so Obsidian would not show it"
        elif len(name.encode(errors="replace")) > _LONGEST_NAME:
            fault = "is too long"
        if fault:
            raise CannotRunError(f'the name "{name}" {fault}')
    wanted = fold(f"{path}/")
    for file in files:
        if fold(f"{file}/").startswith(wanted) and not f"{file}/".startswith(f"{old}/"):
            taken = "/".join(file.split("/")[: len(steps)])
            hint = f'; to move it into that folder, write "{taken}/"' if taken != file else ""
            raise CannotRunError(f"there is already {taken}, and rename never overwrites{hint}")
