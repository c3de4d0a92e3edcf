"""The notes that the GM has told vaultkit never to write to."""

from vaultkit.syntax.facts import Note
from vaultkit.vault.properties import is_false


def is_protected(note: Note) -> bool:
    return is_false(note.property("vaultkit-write"))
