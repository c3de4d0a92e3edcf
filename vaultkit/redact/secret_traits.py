"""The traits that a rulebook marks secret, and all that is computed from them."""

from collections.abc import Callable, Iterable, Iterator

from vaultkit.formula.tree import walk
from vaultkit.rulebook.definitions import Definition, Field, Formula, Place, Trait
from vaultkit.rulebook.merging import named_definitions, walk_definitions
from vaultkit.rulebook.rules import Rules
from vaultkit.wording import key_of


def secret_traits(
    rules: Rules, systems: Iterable[str], is_hidden: Callable[[Place], bool]
) -> dict[str, set[str]]:
    """The keys of each kind's secret traits. What a hidden rule computes is secret too.

    A name after a dot may be any kind's or any item's, so it counts as secret if one of those is.
    """
    systems = list(systems)
    named = [
        (kind, key, definition)
        for kind in rules.kinds
        for ruleset in (rules.ruleset((system,), kind) for system in systems)
        for key, definition in named_definitions(ruleset.book, ruleset.shape).items()
    ]
    of_items = [
        ("", path[-1], inner)
        for _, _, definition in named
        for path, inner in walk_definitions(definition)
        if path and isinstance(inner, Trait)
    ]
    tainted: dict[str, set[str]] = {kind: set() for kind in ("", *rules.kinds)}
    waiting = []
    for kind, key, definition in (*named, *of_items):
        places = [formula.place for formula in _formulas(definition)]
        places += [] if isinstance(definition, Trait) else [definition.place]
        if getattr(definition, "secret", False) or any(map(is_hidden, places)):
            tainted[kind].add(key)
        else:
            waiting.append((kind, key, *_names_read(definition)))
    while True:
        anywhere = set[str]().union(*tainted.values())
        found = [
            (kind, key)
            for kind, key, names, members in waiting
            if key not in tainted[kind]
            and (names & (tainted[kind] if kind else anywhere) or members & anywhere)
        ]
        if not found:
            break
        for kind, key in found:
            tainted[kind].add(key)
    # Only the default of such a field tells of a secret. What the note gives for it does not.
    secret: dict[str, set[str]] = {kind: set() for kind in rules.kinds}
    for kind, key, definition in named:
        if key in tainted[kind] and (not isinstance(definition, Field) or definition.secret):
            secret[kind].add(key)
    return secret


def _formulas(definition: Definition) -> Iterator[Formula]:
    for name in ("formula", "when", "default"):
        if formula := getattr(definition, name, None):
            yield formula


def _names_read(definition: Definition) -> tuple[set[str], set[str]]:
    """Those of its own sheet, and those of whatever stands before a dot or a bracket."""
    parts = [part for formula in _formulas(definition) for part, _ in walk(formula.expression)]
    members = [part for part in parts if part.kind == "member"]
    members += [key for part in parts if part.kind == "index" for key in part.parts[1:]]
    names = {key_of(part.text) for part in parts if part.kind in ("name", "call")}
    return names, {key_of(part.text) for part in members}
