"""The labels that mean something on a kind of note, under any system."""

from dataclasses import dataclass, field

from vaultkit.rulebook.definitions import Computed, Field
from vaultkit.rulebook.rules import Rules
from vaultkit.wording import key_of


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Every label is in the form that `key_of` gives."""

    numbers: set[str] = field(default_factory=set)
    singles: set[str] = field(default_factory=set)
    """Those that take one value, numbers included."""
    lists: set[str] = field(default_factory=set)
    groups: set[str] = field(default_factory=set)
    """Labels that only gather traits."""
    set_aside: set[str] = field(default_factory=set)
    """Words for what is not the character's own, such as a power's requirements."""
    linking: dict[str, dict[str, Field]] = field(default_factory=dict)
    """The fields, by key, whose values may link other notes."""
    number_fields: dict[str, dict[str, Field]] = field(default_factory=dict)
    """The numbers, by key, that a note gives under each label."""
    item_ratings: dict[str, set[str]] = field(default_factory=dict)
    """For each list, the labels of its items' rating."""
    some_unrated: set[str] = field(default_factory=set)
    """The lists of names whose items need no rating."""
    _slips: dict[str, str | None] = field(default_factory=dict)

    def __contains__(self, label: str) -> bool:
        return label in self.singles or label in self.lists

    def is_secret(self, label: str) -> bool:
        return any(each.secret for each in self.number_fields.get(label, {}).values())

    def lists_notes(self, label: str) -> bool:
        return any(each.type == "links" for each in self.linking.get(label, {}).values())

    def slip_for(self, label: str) -> str | None:
        """The number that an unknown label misspells or cuts short."""
        if label not in self._slips:
            meant = (
                key
                for key, fields in self.number_fields.items()
                if (trait := fields.get(key)) and not trait.also_prose
                if is_slip(label, key) or ("_" not in trait.name and _is_short_for(label, key))
            )
            known = label in self or label in self.groups
            self._slips[label] = None if known else next(meant, None)
        return self._slips[label]


def is_slip(typed: str, name: str) -> bool:
    """Strict, since many everyday words are two letters from each other."""
    allowed = 0 if len(name) < 5 else 1 if len(name) < 9 else 2
    if typed[:1] != name[:1] or abs(len(typed) - len(name)) > allowed:
        return False
    from rapidfuzz.distance import OSA

    distance = OSA.distance(typed, name)
    return 0 < distance <= allowed and (distance == 1 or typed[:5] == name[:5])


def _is_short_for(typed: str, name: str) -> bool:
    return len(typed) >= 4 and name.startswith(typed)


def vocabulary_of(rules: Rules, kind: str) -> Vocabulary:
    vocabulary = Vocabulary()
    for system in rules.systems:
        ruleset = rules.ruleset((system,), kind)
        vocabulary.groups.update(map(key_of, ruleset.book.trait_groups))
        for word in map(key_of, ruleset.book.set_aside):
            vocabulary.set_aside.update((word, word.removesuffix("s"), f"{word}s"))
        for label, traits in ruleset.spellings.items():
            for key, trait in traits:
                _learn(vocabulary, label, key, trait)
    return vocabulary


def _learn(vocabulary: Vocabulary, label: str, key: str, trait: Field | Computed) -> None:
    is_list = isinstance(trait, Field) and trait.is_list
    (vocabulary.lists if is_list else vocabulary.singles).add(label)
    if isinstance(trait, Computed):
        vocabulary.numbers.add(label)
    elif trait.type == "number":
        vocabulary.numbers.add(label)
        vocabulary.number_fields.setdefault(label, {})[key] = trait
    elif is_list or trait.type == "link":
        vocabulary.linking.setdefault(label, {})[key] = trait
        rating = next(iter(trait.fields.values()), None)
        if rating and rating.type == "number":
            names = map(key_of, (rating.name, rating.title, *rating.aliases))
            vocabulary.item_ratings.setdefault(label, set()).update(names)
            if trait.type == "list" and (rating.optional or rating.default):
                vocabulary.some_unrated.add(label)
