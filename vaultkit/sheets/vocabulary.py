"""The labels that mean something on a kind of note, under any system."""

from dataclasses import dataclass

from vaultkit.rulebook.definitions import Field
from vaultkit.rulebook.rules import Rules
from vaultkit.wording import key_of


@dataclass(frozen=True)
class Vocabulary:
    """Every label is in the form that `key_of` gives."""

    numbers: set[str]
    singles: set[str]
    """Those that take one value, numbers included."""
    lists: set[str]
    groups: set[str]
    """Labels that only gather traits."""
    linking: dict[str, dict[str, Field]]
    """The fields, by key, whose values may link other notes."""

    def __contains__(self, label: str) -> bool:
        return label in self.singles or label in self.lists


def vocabulary_of(rules: Rules, kind: str) -> Vocabulary:
    labels: dict[str, set[str]] = {"number": set(), "single": set(), "list": set()}
    groups: set[str] = set()
    linking: dict[str, dict[str, Field]] = {}
    for system in rules.systems:
        ruleset = rules.ruleset((system,), kind)
        groups.update(map(key_of, ruleset.book.trait_groups))
        for spelling, traits in ruleset.spellings.items():
            for key, trait in traits:
                form = "number"
                if isinstance(trait, Field) and trait.type != "number":
                    form = "list" if trait.is_list else "single"
                    if trait.is_list or trait.type == "link":
                        linking.setdefault(spelling, {})[key] = trait
                labels[form].add(spelling)
    singles = labels["number"] | labels["single"]
    return Vocabulary(labels["number"], singles, labels["list"], groups, linking)
