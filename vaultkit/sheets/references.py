"""Links from one sheet to another, as values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.values import Record, Value
from vaultkit.sheets.scope import WITHHELD
from vaultkit.vault.resolver import fold, is_note, note_name
from vaultkit.wording import key_of

if TYPE_CHECKING:
    from vaultkit.sheets.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Reference(Record):
    type_name = "link"

    path: str | None
    """None when there is no such note."""
    target: str
    origin: Sheet
    words: str = ""
    """What the link showed, where that was not the note's name."""
    heading: str = ""
    is_link: bool = True
    """False for a name in plain text."""

    def __str__(self) -> str:
        return self.words or self.name

    @property
    def name(self) -> str:
        return note_name(self.path or self.target)

    def order_key(self) -> tuple[str, str]:
        return fold(self.name), self.path or ""

    def member(self, name: str) -> Value:
        if key_of(name) == "name":
            return self.name
        campaign = self.origin.campaign
        if key_of(name) == "islink":
            return self.is_link
        path = self.path if self.path and is_note(self.path) else None
        if campaign.for_players and not (path and campaign.is_player(path)):
            raise UnknownError(WITHHELD)
        if path is None:
            text = f'there is no note "{self.name}"'
            raise UnknownError(Reason("unreadable", text, self.origin.path))
        if campaign.kind(path) is None:
            lack = (
                "has no type, and so no sheet" if campaign.vault.note(path).sound else "is broken"
            )
            text = f"the note {self.name} {lack}"
            raise UnknownError(Reason("missing", text, self.origin.path))
        return self.sheet_for(path, name).member(name)

    def sheet_for(self, path: str, name: str) -> Sheet:
        """The note's own sheet or, if that lacks the name, the note read by the linker's rules."""
        campaign = self.origin.campaign
        if self.origin.on_trial:
            return campaign.on_trial(path, self.origin.ruleset.systems)
        own, borrowed = campaign.sheet(path), campaign.borrowed(path, self.origin.ruleset.systems)
        if not (own and own.has(name)):
            return borrowed
        # Two systems may share a list, and give its items different fields.
        ours, theirs = borrowed.fields.get(key_of(name)), own.fields.get(key_of(name))
        return borrowed if ours and theirs and ours.fields.keys() - theirs.fields.keys() else own
