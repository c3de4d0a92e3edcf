"""The vault as it would be after some alterations, each read back as it is made."""

from collections.abc import Mapping
from functools import cached_property

from vaultkit.actions.alterations import Alteration
from vaultkit.actions.by_hand import what_to_type
from vaultkit.actions.editing import edits_for, tidying
from vaultkit.diagnostics import CannotRunError
from vaultkit.formula.values import Value, equal, shown
from vaultkit.rulebook.naming import loose_name
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.sheet import Sheet
from vaultkit.source import Edit, apply_edits
from vaultkit.syntax.facts import Note
from vaultkit.syntax.note import read_note
from vaultkit.vault.index import Vault
from vaultkit.vault.protection import is_protected
from vaultkit.vault.resolver import Resolver


class _Drafts:
    """A store in which some notes have new text."""

    def __init__(self, vault: Vault, texts: Mapping[str, str]) -> None:
        self._vault, self._texts = vault, texts
        self._notes: dict[str, Note] = {}

    def note(self, path: str) -> Note:
        if path not in self._texts:
            return self._vault.note(path)
        if path not in self._notes:
            self._notes[path] = read_note(path, self._texts[path])
        return self._notes[path]

    def text(self, path: str) -> str:
        return self._texts[path] if path in self._texts else self._vault.text(path)

    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        return {}


class Draft:
    """The vault as it would be after some edits. Nothing is written."""

    def __init__(
        self,
        original: Campaign,
        resolver: Resolver | None = None,
        texts: dict[str, str] | None = None,
        history: tuple[tuple[str, list[Edit]], ...] = (),
    ) -> None:
        self._original = original
        self._resolver = resolver or Resolver(original.vault.files())
        self.texts = texts or {}
        self._history = history

    @cached_property
    def campaign(self) -> Campaign:
        if not self.texts:
            return self._original
        store = _Drafts(self._original.vault, self.texts)
        return self._original.supposing(Vault(self._resolver, store))

    def saved(self, path: str, text: str) -> str:
        """A note's text as it was saved, with the edits made to it."""
        for edited, edits in self._history:
            text = apply_edits(text, edits) if edited == path else text
        return text

    def _edited(self, path: str, edits: list[Edit]) -> "Draft":
        texts = self.texts | {path: apply_edits(self.campaign.vault.text(path), edits)}
        return Draft(self._original, self._resolver, texts, (*self._history, (path, edits)))

    def altered(self, alteration: Alteration) -> "Draft":
        draft = self
        for _ in range(len(self.campaign.vault.text(alteration.path))):
            # Each of these moves what follows it, so they are found afresh.
            edit = next(tidying(draft.campaign, alteration), None)
            if edit is None:
                break
            draft = draft._edited(alteration.path, [edit])
        return draft._edited(alteration.path, list(edits_for(draft.campaign, alteration)))

    def safely_altered(self, alteration: Alteration) -> "Draft":
        """Raises `CannotRunError` unless the note then says just what was meant."""
        path, note = alteration.path, self.campaign.vault.note(alteration.path)
        if is_protected(note):
            raise CannotRunError(f"{path} is marked vaultkit-write: false, so nothing was changed")
        if not note.sound:
            raise CannotRunError(
                f"{path} has something broken or left open; vaultkit check shows it"
            )
        after = self.altered(alteration)
        before, sheet = alteration.sheet(self.campaign), alteration.sheet(after.campaign)
        if not (
            after.campaign.vault.note(path).sound
            and _took(before, after.campaign, alteration)
            and _the_rest(before, alteration) == _the_rest(sheet, alteration)
        ):
            raise CannotRunError(
                f"this cannot be written safely in the form that {path} has, so nothing was "
                f"changed. {what_to_type(self.campaign, alteration)}"
            )
        return after


def _same(actual: Value, wanted: Value) -> bool:
    if isinstance(wanted, list):
        return set(map(loose_name, wanted)) <= {loose_name(shown(each)) for each in actual or []}
    if isinstance(wanted, str):
        return loose_name(shown(actual)) == loose_name(wanted)
    return equal(actual, wanted)


def _took(before: Sheet, campaign: Campaign, alteration: Alteration) -> bool:
    sheet, key = alteration.sheet(campaign), alteration.key
    if alteration.verb == "clear":
        return not sheet.known(key)
    if not alteration.item:
        reading = sheet.reading(key)
        return reading is not None and _same(reading.value, alteration.value)
    growth = {"add": 1, "remove": -1, "set": 0}[alteration.verb]
    item = alteration.found_item(campaign)
    wanted = {alteration.item_key: alteration.value} if alteration.item_key else alteration.details
    if len(sheet.items_at(key)) != len(before.items_at(key)) + growth:
        return False
    if alteration.verb == "remove":
        return True
    return item is not None and all(_same(item.known(k), v) for k, v in wanted.items())


def _the_rest(sheet: Sheet, alteration: Alteration) -> dict[str, object]:
    """What the note gives, apart from what is being changed."""
    rest: dict[str, object] = {}
    for key in sheet.given():
        if sheet.fields[key].is_list and (key != alteration.key or alteration.item):
            items = sheet.items_at(key).summary().items()
            ours = loose_name(alteration.item) if key == alteration.key else None
            rest |= {f"{key}/{name}": rating for name, rating in items if name != ours}
        elif key != alteration.key and (reading := sheet.reading(key)):
            rest[key] = reading.entry.value.text if reading.typed is None else reading.value
    return rest
