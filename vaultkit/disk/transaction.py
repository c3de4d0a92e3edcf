"""Several changes that are made all together or not at all, and undone as one."""

import os
import stat
from collections.abc import Callable, Sequence

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.compiling import Written, write_blocks
from vaultkit.disk.journal import Change, Entry, Journal, Step, take_back
from vaultkit.disk.moving import FileMove, move_file, remove_made_folders
from vaultkit.disk.workspace import Workspace
from vaultkit.disk.writing import ChangedMeanwhileError, replace_file, write_lock
from vaultkit.vault.protection import is_protected


def why_unwritable(workspace: Workspace, path: str) -> str | None:
    if is_protected(workspace.note(path)):
        return "it has vaultkit-write: false"
    file = (workspace.root / path).resolve()
    if not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK)):
        return "it is read-only"
    return None if os.access(file.parent, os.W_OK) else "its folder is read-only"


def apply_together(
    workspace: Workspace,
    command: str,
    changes: Sequence[Step],
    wanted: Callable[[str], bool] = bool,
    check: bool = True,
) -> Written:
    """Makes the changes in order, then refreshes the blocks that the `wanted` notes have.

    A sheet that was never compiled gets no block. If a change cannot be made, those before it are
    taken back and `CannotRunError` says why. This takes `write_lock` itself. Without `check`,
    the workspace is brought up to date only if that is needed for the blocks.
    """
    for step in changes:
        if isinstance(step, Change) and is_protected(workspace.note(step.path)):
            raise CannotRunError(f"nothing was changed: {step.path} has vaultkit-write: false")
    with write_lock(workspace.root):
        journal = Journal(workspace.root, command)
        if changes:
            journal.intend(changes)
            _make_all(workspace, journal, changes)
        written = Written()
        if check or any(profile.blocks for profile in workspace.results.profiles.values()):
            workspace.refresh()
            written = write_blocks(
                workspace, journal, lambda path: wanted(path) and bool(workspace.note(path).regions)
            )
    changed = (step.path for step in changes if isinstance(step, Change))
    written.paths = list(dict.fromkeys([*changed, *written.paths]))
    return written


def _make_all(workspace: Workspace, journal: Journal, steps: Sequence[Step]) -> None:
    root = workspace.root
    for made, step in enumerate(steps):
        try:
            if isinstance(step, FileMove):
                move_file(root, step.path, step.to)
            else:
                (root / step.path).parent.mkdir(parents=True, exist_ok=True)
                replace_file(root / step.path, step.before, step.after)
        except (OSError, ChangedMeanwhileError) as error:
            if isinstance(step, FileMove):
                remove_made_folders(root, step)
            undone = take_back(root, Entry("", list(steps[:made])))
            journal.withdraw(list(set(steps).difference(undone.left)))
            cause = "it was saved again meanwhile, so try once more"
            if isinstance(error, OSError):
                cause = error.strerror or str(error)
            if undone.left or undone.edited:
                kept = ", ".join([*undone.failed, *undone.edited])
                cause += f". All was taken back except {kept}"
                cause += "; run vaultkit undo" if undone.left else ""
                raise CannotRunError(f"{step.path} cannot be changed: {cause}") from None
            raise CannotRunError(
                f"nothing was changed, as {step.path} cannot be: {cause}"
            ) from None
