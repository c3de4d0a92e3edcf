"""All the sheets of a vault, read when first asked for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from vaultkit.config import Settings
from vaultkit.formula.errors import UnknownError
from vaultkit.redact.notes import why_hidden
from vaultkit.rulebook.definitions import Field
from vaultkit.rulebook.rules import RULES_KIND, Rules
from vaultkit.sheets.entries import Source
from vaultkit.sheets.gathered import Gathered, is_too_long
from vaultkit.sheets.item_text import plain_name, read_item
from vaultkit.sheets.items import Item, ItemList
from vaultkit.sheets.memo import Memo, Results
from vaultkit.sheets.sheet import Sheet
from vaultkit.sheets.systems import Choice, choose_systems
from vaultkit.sheets.vocabulary import Vocabulary, vocabulary_of
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import Vault
from vaultkit.vault.mentions import HAS_KIND, mention_key
from vaultkit.vault.properties import words_of
from vaultkit.wording import key_of

Mentions = Callable[[], Mapping[str, Iterable[str]]]
"""Gives the notes that have each `mention_key`."""
Stored = Callable[[str], bytes | None]
"""Gives a note's encoded `Gathered` from an earlier run, and records what it rests on."""


class Campaign:
    for_players = False

    def __init__(
        self,
        vault: Vault,
        rules: Rules,
        settings: Settings,
        mentions: Mentions,
        stored: Stored = lambda _: None,
    ) -> None:
        self.vault, self.rules, self.settings = vault, rules, settings
        self.memo = Memo(vault.questions)
        self._mentions, self._stored = mentions, stored
        self._kinds: dict[str, str | None] = {}
        self._entries: Results = {}
        self._choices: Results = {}
        self._sheets: dict[tuple[str, tuple[str, ...], bool], Sheet] = {}

    @cached_property
    def as_players_see_it(self) -> "Campaign":
        return _PlayersCampaign(self)

    @cached_property
    def offered_systems(self) -> list[str]:
        """The vault's own systems first, then all that can stand alone."""
        alone = (key for key, system in self.rules.systems.items() if system.has_own_marks)
        return list(dict.fromkeys([*map(key_of, self.settings.system), *alone]))

    def kind(self, path: str) -> str | None:
        note = self.vault.note(path)
        if path not in self._kinds:
            self._kinds[path] = None if self.settings.is_excluded(path) else self._kind_of(note)
        return self._kinds[path]

    def _kind_of(self, note: Note) -> str | None:
        typed = map(key_of, words_of(note.property("type")))
        kinds = (*typed, self.settings.folder_kind(note.path))
        return next((k for k in kinds if k == RULES_KIND or k in self.rules.kinds), None)

    def is_player(self, path: str) -> bool:
        return self.rules.is_player(self.kind(path))

    def entries(self, path: str) -> Gathered:
        return self.memo.recall(self._entries, path, self._gather)

    def vocabulary(self, kind: str) -> Vocabulary:
        known: dict[str, Vocabulary] = self.rules.vocabularies
        if kind not in known:
            known[kind] = vocabulary_of(self.rules, kind)
        return known[kind]

    def _gather(self, path: str) -> Gathered:
        if stored := self._stored(path):
            return Gathered.decoded(stored)
        if is_too_long(self.vault.text(path)):
            return Gathered(too_long=True)
        from vaultkit.sheets.gather import gather_entries

        vocabulary = self.vocabulary(self.kind(path) or "")
        return Gathered.of(gather_entries(self.vault, path, vocabulary, self.settings, self.kind))

    def choice(self, path: str) -> Choice:
        return self.memo.recall(self._choices, path, self._choose)

    def _choose(self, path: str) -> Choice:
        kind = self.kind(path)
        if kind not in self.rules.kinds:
            return Choice()
        with self.memo.assumptions as assumed:
            choice = choose_systems(self, path, kind)
            assumed.clear()
        return choice

    def sheet(self, path: str) -> Sheet | None:
        systems = self.choice(path).systems
        return self._sheet(path, systems, on_trial=False) if systems else None

    def on_trial(self, path: str, systems: tuple[str, ...]) -> Sheet:
        """For choosing a note's systems: the notes that it links are read by the same ones."""
        return self._sheet(path, systems, on_trial=True)

    def borrowed(self, path: str, systems: tuple[str, ...]) -> Sheet:
        """A note read by rules that may not be its own."""
        return self._sheet(path, systems, on_trial=False)

    def supposing(self, vault: Vault) -> "Campaign":
        """The same rules on a vault in which a few notes have other text."""
        return Campaign(vault, self.rules, self.settings, self._mentions)

    def _sheet(self, path: str, systems: tuple[str, ...], on_trial: bool) -> Sheet:
        self.vault.note(path)  # Its kind is part of the answer.
        key = path, systems, on_trial
        if key not in self._sheets:
            ruleset = self.rules.ruleset(systems, self.kind(path) or "")
            self._sheets[key] = Sheet(self, path, ruleset, on_trial)
        return self._sheets[key]

    def mentions_in(self, path: str) -> tuple[str, ...]:
        """The `mention_key` of each note that a note's fields may link, under any system."""
        kind = self.kind(path)
        if kind not in self.rules.kinds:
            return ()
        entries = self.entries(path)
        texts = [(entry.label, entry.value) for entry in entries.singles]
        texts += [(each.label, item.text) for each in entries.listings for item in each.items]
        found = {HAS_KIND}
        for label, text in texts:
            for key, field in self.vocabulary(kind).linking.get(label, {}).items():
                if item := read_item(text):
                    names = [link.target for link in item.links]
                    by_name = [] if field.type == "list" else [plain_name(item)]
                    found.update(mention_key(key, name) for name in names or by_name)
        return tuple(sorted(found))

    def everyone(self) -> list[str]:
        """The notes that have a kind."""
        self.vault.questions.add(HAS_KIND)
        return sorted(self._mentions().get(HAS_KIND, ()))

    def mentioners(self, path: str, field: str) -> list[str]:
        """The notes whose field may link a note."""
        key = mention_key(field, path)
        self.vault.questions.add(key)
        return sorted(other for other in self._mentions().get(key, ()) if other != path)

    def items_linking(self, path: str, key: str, target: Sheet) -> list[Item | None]:
        """The items of a note's field that link a sheet. None stands for a field of one link."""
        sheet = self.sheet(path)
        field = sheet.fields.get(key) if sheet else None
        if not sheet or not field or not self._may_tell(sheet, field):
            return []
        if field.is_list:
            items = self._items(sheet, key).about(target.path)
            return [item for item in items if not self._hides(item.typed.source)]
        reading = sheet.reading(key)
        if not reading or field.type != "link" or self._hides(reading.entry.source):
            return []
        linked = sheet.references(reading.value, reading.entry.source, by_name=True)[0]
        return [None] if linked.path == target.path else []

    def _items(self, sheet: Sheet, key: str) -> ItemList:
        try:
            return sheet.member(key)  # type: ignore[no-any-return]
        except UnknownError:
            return sheet.items_at(key)

    def _may_tell(self, sheet: Sheet, field: Field) -> bool:
        return True

    def _hides(self, source: Source) -> bool:
        return False


class _PlayersCampaign(Campaign):
    """Secret traits, and all that is on the GM's sheets, are withheld before any formula runs."""

    for_players = True

    def __init__(self, whole: Campaign) -> None:
        super().__init__(whole.vault, whole.rules, whole.settings, whole._mentions)
        self._whole = whole

    def entries(self, path: str) -> Gathered:
        return self._whole.entries(path)

    def choice(self, path: str) -> Choice:
        return self._whole.choice(path)

    def _may_tell(self, sheet: Sheet, field: Field) -> bool:
        hidden = why_hidden(self.vault.note(sheet.path), self.settings)
        return not hidden and not field.secret and (field.shared or self.is_player(sheet.path))

    def _hides(self, source: Source) -> bool:
        return source.secret
