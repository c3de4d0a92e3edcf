"""One note as the checks see it. Rules and sheets are loaded only for a note that needs them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from vaultkit.config import Settings
from vaultkit.diagnostics import Finding
from vaultkit.source import Edit, Span
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import Vault
from vaultkit.vault.properties import find_property

if TYPE_CHECKING:
    from vaultkit.sheets.campaign import Campaign
    from vaultkit.sheets.sheet import Sheet


def may_have_kind(note: Note, settings: Settings) -> bool:
    return note.property("type") is not None or settings.folder_kind(note.path) is not None


class Subject:
    def __init__(
        self, path: str, vault: Vault, settings: Settings, campaign: Callable[[], Campaign]
    ) -> None:
        self.path, self.vault, self.settings = path, vault, settings
        self.note = vault.note(path)
        self.may_have_kind = may_have_kind(self.note, settings)
        self.edits: list[Edit] = []
        """What `compile` would write."""
        self._campaign = campaign

    @property
    def campaign(self) -> Campaign:
        return self._campaign()

    @cached_property
    def sheet(self) -> Sheet | None:
        return self.campaign.sheet(self.path) if self.may_have_kind else None

    def hidden_places(self, path: str) -> Callable[[Span], bool]:
        """Tells whether a span of a note, this or another, is hidden from players."""
        from vaultkit.redact.places import hidden_places

        return hidden_places(path, self.vault, self.settings, self._campaign)

    def finding(self, span: Span, rule: str, message: str, advice: str = "") -> Finding:
        return Finding(self.path, span, rule, message, advice)

    def property_span(self, name: str) -> Span:
        node = find_property(self.vault.head(self.path), name)
        return node.span if node else Span.at(1)
