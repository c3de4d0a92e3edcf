"""Brings the results up to date, working out again only what the changes can reach."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Protocol

import msgspec
from msgspec.structs import replace

from vaultkit.checks.catalog import note_checks
from vaultkit.checks.names import beyond_notes
from vaultkit.checks.subject import Subject, may_have_kind
from vaultkit.compiler.levels import Levels
from vaultkit.compiler.results import Outcome, Profile, Results, internal_error
from vaultkit.config import Settings
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.query.topics import keys_touched_by
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import ANY_NAME, Vault, content_key
from vaultkit.vault.mentions import index_mentions
from vaultkit.vault.properties import words_of
from vaultkit.vault.recorder import holds_any, packed, unpacked
from vaultkit.vault.resolver import Resolver, is_read, name_key
from vaultkit.wording import key_of

if TYPE_CHECKING:
    from vaultkit.rulebook.rules import Rules
    from vaultkit.sheets.campaign import Campaign

_RULES = "/rules/"
"""The key that every result which used the rules rests on."""


class Notes(Protocol):
    def note(self, path: str) -> Note: ...

    def text(self, path: str) -> str: ...


def _resting_on(keys: set[str], results: Mapping[str, Profile | Outcome]) -> list[str]:
    is_touched = holds_any(keys)
    return [path for path, each in results.items() if each.questions and is_touched(each.questions)]


@lru_cache(maxsize=1)
def _decoded(rules: bytes) -> Rules:
    """A watcher's runs share one copy, and with it all that has been worked out from it."""
    from vaultkit.rulebook.rules import Rules

    return msgspec.msgpack.decode(rules, type=Rules)


class Run:
    """The vault at one moment. `update` and then `check` change `results` in place."""

    def __init__(
        self, settings: Settings, resolver: Resolver, notes: Notes, results: Results
    ) -> None:
        self.settings, self.results = settings, results
        self.note, self.text = notes.note, notes.text
        self.vault = Vault(resolver, self)

    @cached_property
    def levels(self) -> Levels:
        """Made late: it imports every check, which a question about one sheet does not need."""
        return Levels(self.settings)

    def aliases(self) -> Mapping[str, tuple[str, ...]]:
        return {path: p.aliases for path, p in self.results.profiles.items() if p.aliases}

    def update(
        self, written: Collection[str], added: Collection[str], gone: Collection[str]
    ) -> None:
        """Takes in changes, and leaves unchecked each note that they can reach.

        `written` are the notes with new text; `added` and `gone` are files of any sort.
        """
        results = self.results
        is_first, results.is_started = not results.is_started, True
        touched = self._update_profiles(written, added, gone)
        if results.outcomes:
            touched.update(key for path in written for key in keys_touched_by(self.note(path)))
        if added or gone or is_first:
            results.name_findings = tuple(
                self.levels.apply(beyond_notes(self.vault, self.settings))
            )
        loaded = results.rules_outcome
        if loaded and (_RULES in touched or holds_any(touched)(loaded.questions)):
            results.rules_outcome = None
            touched.add(_RULES)
        if results.rules_outcome is None and self._rules_matter(is_first or bool(loaded)):
            self.campaign()

        touched |= self._update_mentions({*written, *_resting_on(touched, results.profiles)})
        for path in (*written, *_resting_on(touched, results.outcomes)):
            results.outcomes.pop(path, None)
            if not self.settings.is_excluded(path):
                results.unchecked.add(path)

    def check(self, outcomes: Iterable[tuple[str, Outcome]] | None = None) -> None:
        """Fills in the unchecked notes' outcomes, which may have been worked out elsewhere."""
        unchecked = self.results.unchecked
        for path, outcome in outcomes or ((p, self.outcome(p)) for p in sorted(unchecked)):
            self.results.outcomes[path] = outcome
            unchecked.remove(path)

    def _rules_matter(self, settings_unjudged: bool) -> bool:
        settings = self.settings
        named = settings.system or settings.kinds or settings.lint
        return bool((named and settings_unjudged) or self._rule_pages())

    def _rule_pages(self) -> list[str]:
        return [path for path, profile in self.results.profiles.items() if profile.may_hold_rules]

    def _update_profiles(
        self, written: Collection[str], added: Collection[str], gone: Collection[str]
    ) -> set[str]:
        """Gives the keys that the changes touch."""
        profiles = self.results.profiles
        names = {name_key(path) for path in (*added, *gone)}
        touched = {content_key(path) for path in (*written, *gone)}
        for path in (*filter(is_read, gone), *written):
            old = profiles.pop(path, Profile())
            self.results.outcomes.pop(path, None)
            self.results.unchecked.discard(path)
            new = Profile()
            if path not in gone:
                note = self.note(path)
                new = profiles[path] = Profile(
                    note.aliases,
                    self._may_hold_rules(note),
                    old.mentions,
                    tuple(r.name for r in note.regions),
                )
            if old.aliases != new.aliases:
                names.update(map(name_key, old.aliases + new.aliases))
            if old.may_hold_rules != new.may_hold_rules:
                touched.add(_RULES)
        return touched | names | ({ANY_NAME} if names else set())

    def _may_hold_rules(self, note: Note) -> bool:
        kinds = (
            *map(key_of, words_of(note.property("type"))),
            self.settings.folder_kind(note.path),
        )
        # With its frontmatter broken, a rulebook page can be told only by its blocks.
        lost = any(finding.rule == "bad-frontmatter" for finding in note.findings) and any(
            f"{mark * 3}vaultkit" in self.text(note.path) for mark in "`~"
        )
        return ("rules" in kinds or lost) and not self.settings.is_excluded(note.path)

    def _update_mentions(self, paths: set[str]) -> set[str]:
        """Gives the keys of the mentions that are new."""
        profiles = self.results.profiles
        new: set[str] = set()
        for path in paths:
            if profiles[path].entries:
                profiles[path] = replace(profiles[path], entries=b"")
            if self.settings.is_excluded(path) or not may_have_kind(self.note(path), self.settings):
                if profiles[path].mentions:
                    profiles[path] = replace(profiles[path], mentions=())
                continue
            with self.vault.questions as asked:
                campaign = self.campaign()
                entries = b""
                try:
                    mentions = campaign.mentions_in(path)
                    if campaign.kind(path) in campaign.rules.kinds:
                        entries = campaign.entries(path).encoded()
                except Exception:
                    mentions = ()  # The note's own checks meet the same fault, and report it.
            new.update(set(mentions).difference(profiles[path].mentions))
            profiles[path] = replace(
                profiles[path], mentions=mentions, questions=packed(asked), entries=entries
            )
        return new

    def outcome(self, path: str) -> Outcome:
        with self.vault.questions as asked:
            subject = Subject(path, self.vault, self.settings, self.campaign)
            try:
                findings = [finding for check in note_checks() for finding in check(subject)]
                has_sheet = subject.sheet is not None
            except CannotRunError:
                raise
            except Exception as error:
                findings, subject.edits, has_sheet = [internal_error(path, error)], [], False
            kept = self._leveled(findings, path) if findings else ()
        return Outcome(kept, tuple(subject.edits), packed(asked), has_sheet)

    def _leveled(self, findings: list[Finding], path: str) -> tuple[Finding, ...]:
        return tuple(self.levels.apply(findings, self.vault.note(path), self.vault.text))

    def campaign(self) -> Campaign:
        self.vault.questions.add(_RULES)
        return self._campaign

    @cached_property
    def _campaign(self) -> Campaign:
        from vaultkit.sheets.campaign import Campaign

        profiles = self.results.profiles
        mentions = cache(lambda: index_mentions((path, p.mentions) for path, p in profiles.items()))
        return Campaign(self.vault, self._rules(), self.settings, mentions, self._entries)

    def _entries(self, path: str) -> bytes | None:
        profile = self.results.profiles.get(path)
        if not (profile and profile.entries):
            return None
        self.vault.questions.repeat(unpacked(profile.questions))
        return profile.entries

    def _rules(self) -> Rules:
        if self.results.rules_outcome:
            return _decoded(bytes(self.results.rules))
        from vaultkit.compiler.rule_loading import load_and_test

        with self.vault.questions as asked:
            rules, findings = load_and_test(self.vault, self._rule_pages(), self.settings)
            kept = [k for f in findings for k in self._leveled([f], f.path)]
            self.results.rules_outcome = Outcome(tuple(kept), (), packed(asked))
            asked.clear()
        self.results.rules = msgspec.Raw(msgspec.msgpack.encode(rules))
        return rules
