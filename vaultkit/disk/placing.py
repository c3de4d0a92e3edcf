"""Writes one whole file for a command, so that `undo` can take it back."""

from pathlib import Path

from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.journal import Change, Journal
from vaultkit.disk.writing import ChangedMeanwhileError, replace_file, write_lock


def place_file(root: Path, command: str, change: Change) -> None:
    file = root / change.path
    with write_lock(root):
        journal = Journal(root, command)
        journal.intend([change])
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(file, change.before, change.after)
        except (OSError, ChangedMeanwhileError) as error:
            journal.withdraw([change])
            cause = getattr(error, "strerror", None) or "another program has just written it"
            raise CannotRunError(f"{change.path} was not written: {cause}") from None
