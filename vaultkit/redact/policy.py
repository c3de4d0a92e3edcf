"""Which of a note's stats players may see."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial, reduce
from operator import and_

from vaultkit.redact.kind_names import kind_named
from vaultkit.redact.secret_traits import secret_traits
from vaultkit.rulebook.definitions import Computed, Field, Place
from vaultkit.rulebook.rules import RULES_KIND, spellings_of
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.syntax.facts import Note
from vaultkit.vault.properties import words_of
from vaultkit.wording import key_of

STATBLOCK = "statblock"
EVERYTHING = frozenset({"all", "true", "yes", "everything", "sheet", "stats"})


@dataclass(frozen=True)
class StatPolicy:
    """Labels are in the form that `key_of` gives."""

    vocabulary: Vocabulary = field(compare=False)
    hidden: frozenset[str]
    """The labels of the traits that players may not see."""
    parts: frozenset[str]
    """The keys of the traits that they may."""
    is_open: bool
    """All but the secret fields may be seen, so what is not understood may be too."""
    everyday: frozenset[str]
    """Labels that head prose as often as they do a number."""
    names: frozenset[str]
    """The labels that are long enough to be known in a sentence."""
    secret_details: dict[str, frozenset[str]]
    """By a list's label: the labels of its items' secret fields, and "" if that is the rating."""

    def __hash__(self) -> int:
        return hash((self.hidden, self.parts, self.is_open))

    def __and__(self, other: "StatPolicy") -> "StatPolicy":
        """For a note that two sheets embed: only what both would show."""
        ours, theirs = self.vocabulary, other.vocabulary
        vocabulary = replace(
            ours,
            numbers=ours.numbers | theirs.numbers,
            singles=ours.singles | theirs.singles,
            lists=ours.lists | theirs.lists,
            number_fields=ours.number_fields | theirs.number_fields,
            _slips={},
        )
        return StatPolicy(
            vocabulary,
            self.hidden | other.hidden,
            self.parts & other.parts,
            self.is_open and other.is_open,
            (self.everyday | other.everyday)
            - (self.hidden - self.everyday)
            - (other.hidden - other.everyday),
            self.names | other.names,
            other.secret_details | self.secret_details,
        )


class Policies:
    def __init__(self, campaign: Campaign, is_hidden: Callable[[Place], bool]) -> None:
        self._campaign, self._rules = campaign, campaign.rules
        self._secrets = cache(lambda systems: secret_traits(self._rules, systems, is_hidden))
        self._policy, self._closed = cache(self._make), cache(self._make_closed)
        self._kind_called = cache(partial(kind_named, self._rules))
        self.are_broken = any(system.broken for system in self._rules.systems.values())

    def kind(self, note: Note) -> str | None:
        """A note with no known kind is still taken for what its type, tags or folders call it."""
        if kind := self._campaign.kind(note.path):
            return None if kind == RULES_KIND else kind
        folders = note.path.split("/")[-2::-1]
        tags = [step for tag in note.tags for step in tag.name.split("/")[::-1]]
        names = (
            *words_of(note.property("type")),
            *words_of(note.property("kind")),
            *tags,
            *folders,
        )
        if kind := next(filter(None, map(self._kind_called, names)), None):
            return kind
        systems = map(key_of, words_of(note.property("system")))
        return self.general_kinds[0] if self._rules.systems.keys() & systems else None

    @cached_property
    def general_kinds(self) -> list[str]:
        return [key for key, kind in self._rules.kinds.items() if not (kind.sort_of or kind.player)]

    def cannot_be_judged(self, note: Note) -> bool:
        """With a rulebook page broken, nothing tells which labels are stats and which secret."""
        if not self.are_broken:
            return False
        folder_kind = self._campaign.settings.folder_kind(note.path) or ""
        kinds = {folder_kind, *map(key_of, words_of(note.property("type")))} - {"", RULES_KIND}
        return bool(self.kind(note)) or any(kind in self._rule_text for kind in kinds)

    @cached_property
    def _rule_text(self) -> str:
        """Of the pages that may define a kind which could not be read."""
        return " ".join(map(key_of, rule_texts(self._campaign)))

    def of(self, note: Note) -> StatPolicy | None:
        kind = self.kind(note)
        return self._of_kind(note, kind) if kind else None

    def of_unmarked(self, note: Note) -> StatPolicy:
        """For a note with no kind that holds a sheet."""
        return self._of_kind(note, self.general_kinds[0])

    def _of_kind(self, note: Note, kind: str) -> StatPolicy:
        typed = [key_of(word) for word in words_of(note.property("type"))]
        others = (k for k in typed if k in self._rules.kinds and not self._rules.is_player(k))
        is_player = self._rules.is_player(kind) and not any(others)
        revealed = revealed_by(note)
        is_open = is_player or not EVERYTHING.isdisjoint(revealed)
        if not is_open and not revealed:
            return self._closed(kind, self._systems(note))
        return self._policy(kind, self._systems(note), None if is_open else revealed)

    def _make_closed(self, kind: str, systems: tuple[str, ...]) -> StatPolicy:
        """A group may be given a character's traits, and they are stats all the same."""
        kinds = dict.fromkeys([kind, *self.general_kinds])
        return reduce(and_, [self._policy(each, systems, frozenset()) for each in kinds])

    def _systems(self, note: Note) -> tuple[str, ...]:
        """Those that could apply, whatever the note's stats are."""
        known, defaults = self._rules.systems, self._campaign.settings.system
        named = map(key_of, (*defaults, *words_of(note.property("system"))))
        return tuple(sorted(known.keys() & named if defaults else known))

    def _spellings(
        self, kind: str, systems: tuple[str, ...]
    ) -> list[tuple[str, str, Field | Computed]]:
        rulesets = [self._rules.ruleset((system,), kind) for system in systems]
        spelt = [
            (label, key, trait)
            for ruleset in rulesets
            for label, traits in ruleset.spellings.items()
            for key, trait in traits
        ]
        # Backlinks have no label, since no note gives them.
        return spelt + [(k, k, f) for each in rulesets for k, f in each.shape.fields.items()]

    def _make(
        self, kind: str, systems: tuple[str, ...], revealed: frozenset[str] | None
    ) -> StatPolicy:
        everywhere = self._spellings(kind, tuple(self._rules.systems))
        own, secret = self._spellings(kind, systems), self._secrets(systems)[kind]
        parts = {key for label, key, _ in own if revealed is None or label in revealed} - secret
        hidden = {label for label, key, _ in own if key in secret}
        if revealed is not None:
            hidden |= {label for label, _, _ in everywhere}
            hidden -= {label for label, key, _ in own if key in parts} - secret
            hidden |= {label for label, key, _ in own if key in secret}
            parts |= revealed & {STATBLOCK}
        details: dict[str, frozenset[str]] = {}
        for label, _, trait in own:
            if isinstance(trait, Field) and (labels := _secret_details(trait)):
                details[label] = details.get(label, frozenset()) | labels
        return StatPolicy(
            replace(self._campaign.vocabulary(kind), linking={}),
            frozenset(hidden),
            frozenset(parts),
            revealed is None,
            frozenset(label for label, _, t in everywhere if getattr(t, "also_prose", False)),
            frozenset(
                label
                for label, key, trait in everywhere
                if label in (key, key_of(trait.title)) or len(label) > 5
            ),
            details,
        )


def _secret_details(items: Field) -> frozenset[str]:
    spellings = spellings_of(items.fields, items.values).items()
    secret = [label for label, traits in spellings if any(trait.secret for _, trait in traits)]
    rating = next((each for each in items.fields.values() if each.type == "number"), None)
    return frozenset([*secret, *[""] * bool(rating and rating.secret)])


def revealed_by(note: Note) -> frozenset[str]:
    return frozenset(map(key_of, words_of(note.property("reveal"))))


def rule_texts(campaign: Campaign) -> list[str]:
    """Of the pages that may hold rules, whether they can be read or not."""
    vault = campaign.vault
    paths = (path for path in vault.files() if path.lower().endswith(".md"))
    return [text for text in map(vault.text, paths) if "vaultkit\n" in text]
