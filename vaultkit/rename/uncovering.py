"""What a rename would stop hiding from players.

Redacting is slow, so only the notes that a quick test picks out are redacted, before and after.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec.structs import replace

from vaultkit.redact.memo import Memo
from vaultkit.redact.note import Result
from vaultkit.redact.notes import why_hidden, why_path_is_hidden
from vaultkit.redact.policy import Policies
from vaultkit.redact.vault import redact_vault
from vaultkit.redact.words import secret_words
from vaultkit.rename.headings import Edits
from vaultkit.rename.sources import Sources
from vaultkit.sheets.campaign import Campaign
from vaultkit.source import Edit, apply_edits
from vaultkit.syntax.facts import Note
from vaultkit.syntax.note import read_note
from vaultkit.syntax.positions import Lines, Ranges
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import Resolver, is_note, is_read, name_key, note_name
from vaultkit.wording import key_of

_WORD = re.compile(r"[^\W_]+")


class Uncovered(NamedTuple):
    what: Literal["note", "attachment", "passage"]
    path: str
    """After the rename."""
    why: str
    """It was hidden."""
    line: int = 0


class _Renamed:
    """A store of the notes as they would be."""

    def __init__(self, vault: Vault, moves: Mapping[str, str], edits: Edits) -> None:
        self._vault, self._edits = vault, edits
        self._origins = {new: old for old, new in moves.items()}
        self._notes: dict[str, Note] = {}

    def note(self, path: str) -> Note:
        if path not in self._notes:
            old = self._origins.get(path, path)
            note = read_note(path, self.text(path)) if old in self._edits else self._vault.note(old)
            self._notes[path] = replace(note, path=path)
        return self._notes[path]

    def text(self, path: str) -> str:
        old = self._origins.get(path, path)
        text = self._vault.text(old)
        return apply_edits(text, self._edits[old]) if old in self._edits else text

    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        return {}


class Uncovering:
    def __init__(
        self,
        sources: Sources,
        campaign: Callable[[], Campaign],
        moves: Mapping[str, str],
        edits: Edits,
    ) -> None:
        self._sources, self._vault, self._settings = sources, sources.vault, sources.settings
        self._campaign, self._moves, self._edits = campaign, moves, edits
        self._moved = _Renamed(self._vault, moves, {})
        self._secret_in = secret_words(self._settings.secrets).find

    def found(self) -> Iterator[Uncovered]:
        settings = self._settings
        for old, new in self._moves.items():
            why = None if is_read(old) else why_path_is_hidden(old, settings)
            if why and not why_path_is_hidden(new, settings):
                yield Uncovered("attachment", new, why)
        doubtful = set()
        for path in filter(is_note, sorted({*self._moves, *self._edits})):
            why, new = why_hidden(self._vault.note(path), settings), self._moves.get(path, path)
            if why and not why_hidden(self._moved.note(new), settings):
                yield Uncovered("note", new, why)
            elif self._changes_a_mark(path) or (not why and self._changes_kind(path)):
                doubtful.add(path)
        if doubtful:
            yield from self._compared(doubtful)

    def _changes_a_mark(self, path: str) -> bool:
        """Whether an edit touches a heading, a secret word, or a name that the rules know."""
        if path not in self._edits:
            return False
        lines = Lines(self._vault.text(path))
        edited = {edit.span.line for edit in self._edits[path] if self._rewords(lines, edit)}
        spans = (heading.span for heading in self._vault.note(path).headings)
        if any(line in edited for span in spans for line in range(span.line, span.end_line + 1)):
            return True
        return any(self._secret_in(lines.texts[n - 1]) for n in edited) or self._renames_a_label

    def _rewords(self, lines: Lines, edit: Edit) -> bool:
        """Not where a link only gets other folders, and the old ones had no secret word."""
        folders, _, name = lines.text[slice(*lines.offsets(edit.span))].rpartition("/")
        is_path = bool(self._moves) and name == edit.text.rpartition("/")[2]
        return not is_path or bool(self._secret_in(folders))

    @cached_property
    def _renames_a_label(self) -> bool:
        """A link may stand for a kind or a trait, as in `type: "[[NPC]]"`."""
        renamed = (move for move in self._moves.items() if len(set(map(name_key, move))) > 1)
        names = {key_of(note_name(path)) for move in renamed for path in move}
        if not names:
            return False
        campaign = self._campaign()
        known = {*campaign.rules.kinds, *campaign.rules.systems}
        for vocabulary in map(campaign.vocabulary, campaign.rules.kinds):
            known |= vocabulary.singles | vocabulary.lists | vocabulary.groups
        return any(name in known or name.removesuffix("s") in known for name in names)

    def _changes_kind(self, path: str) -> bool:
        """A folder can say what its notes are."""
        new = self._moves.get(path, path)
        if path.rpartition("/")[0] == new.rpartition("/")[0]:
            return False
        before, after = self._policies
        old_note, new_note = self._vault.note(path), self._moved.note(new)
        return before.kind(old_note) != after.kind(new_note) or before.cannot_be_judged(old_note)

    @cached_property
    def _policies(self) -> tuple[Policies, Policies]:
        before = self._campaign()
        after = before.supposing(Vault(Resolver(()), self._moved))
        return Policies(before, lambda _: False), Policies(after, lambda _: False)

    def _compared(self, doubtful: set[str]) -> Iterator[Uncovered]:
        paths = {path: self._moves.get(path, path) for path in self._with_embeds(doubtful)}
        before, was_withheld = self._redacted(paths, _Renamed(self._vault, {}, {}))
        store = _Renamed(self._vault, self._moves, self._edits)
        after, is_withheld = self._redacted(paths.values(), store)
        for old, new in sorted(paths.items()):
            was, now = before[old].result, after[new].result
            if new in is_withheld:
                continue
            if old in was_withheld and old in doubtful:
                yield Uncovered("note", new, was_withheld[old])
            elif was and now:
                yield from _passages(new, self._vault.text(old), self._edits.get(old, []), was, now)

    def _with_embeds(self, paths: set[str]) -> set[str]:
        """Stats are hidden by the note that embeds them, too."""
        wider, names = set(paths), set(map(name_key, paths))
        for source, links in self._sources.links.items():
            for link in links:
                if link.embed and (source in paths or name_key(link.target) in names):
                    wider |= {source, self._vault.resolve(link.target, source) or source}
        return set(filter(is_note, wider))

    def _redacted(self, paths: Collection[str], store: _Renamed) -> tuple[Memo, dict[str, str]]:
        """As if all were chosen for the site. Also gives why each whole note is withheld."""
        vault = Vault(Resolver(paths), store)
        campaign = Campaign(vault, self._campaign().rules, self._settings, dict)
        memo: Memo = {}
        _, withheld = redact_vault(vault, self._settings, lambda: campaign, ["."], memo=memo)
        return memo, {each.path: each.why for each in withheld if not each.line}


def _passages(
    path: str, text: str, edits: list[Edit], before: Result, after: Result
) -> Iterator[Uncovered]:
    """Those with a word that no edit touches, and that is not hidden afterwards."""
    lines, still_hidden = Lines(text), Ranges(after.hidden)
    replaced = sorted((*lines.offsets(edit.span), len(edit.text)) for edit in edits)
    touched, ends = Ranges(each[:2] for each in replaced), [end for _, end, _ in replaced]
    growth = [0, *accumulate(length - (end - start) for start, end, length in replaced)]

    def is_shown(at: int) -> bool:
        return at not in touched and at + growth[bisect_right(ends, at)] not in still_hidden

    for stretch in Ranges(before.hidden):
        words = (word.start() for word in _WORD.finditer(text, *stretch))
        if (first := next(filter(is_shown, words), None)) is not None:
            line = lines.index(first) + 1
            reasons = [each.why for each in before.withheld if each.line <= line]
            yield Uncovered("passage", path, reasons[-1], line)
