"""Every link of a vault that a rename may have to follow."""

from collections.abc import Iterator
from functools import cached_property

from vaultkit.config import Settings
from vaultkit.rename.query_strings import query_links
from vaultkit.syntax.facts import Link
from vaultkit.syntax.limits import TooLargeError
from vaultkit.syntax.loose_links import loose_links
from vaultkit.vault.index import Vault
from vaultkit.vault.link_edits import LinkEditor
from vaultkit.vault.protection import is_protected
from vaultkit.vault.resolver import is_note, is_read


class Sources:
    """Excluded notes and templates are among them."""

    def __init__(self, vault: Vault, settings: Settings) -> None:
        self.vault, self.settings = vault, settings
        self.unread: list[str] = []
        """Files whose links are unknown."""
        self._editors: dict[str, LinkEditor] = {}

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        return {path: list(self._links(path)) for path in self.vault.files() if is_read(path)}

    def editor(self, path: str) -> LinkEditor:
        if path not in self._editors:
            self._editors[path] = LinkEditor(self.vault.text(path))
        return self._editors[path]

    def _links(self, path: str) -> Iterator[Link]:
        note = self.vault.note(path)
        yield from (*note.links, *note.split_links)
        if note.is_unread():
            self.unread.append(path)
        elif is_note(path):
            if note.scripts:
                yield from query_links(note, self.vault.text(path))
            compiled = note.sound and not (
                self.settings.is_excluded(path) or (note.regions and is_protected(note))
            )
            try:
                yield from loose_links(note, self.vault.text(path), compiled)
            except TooLargeError:
                self.unread.append(path)
