"""A rulebook's formulas in a player's words. One that would only read as code gets none."""

from collections.abc import Mapping
from itertools import islice

from vaultkit.formula.prose import in_words, is_readable
from vaultkit.formula.tree import Expression, walk
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Computed, Definition, Field, Formula, Place
from vaultkit.rulebook.moves import Move, Result, Roll
from vaultkit.wording import key_of

_LONGEST = 140
_MOST_EXPANSIONS = 20
_CODE = Expression("broken")
_BRANCHING = ("choice", "default")
"""Within another formula, these are too much to follow."""

Traits = Mapping[str, Field | Computed]


def spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def heading_of(definition: Definition) -> str:
    return getattr(definition, "label", "") or capitalised(spaced(definition.name))


class Phrasing:
    """Constants, functions and a move's own short formulas are written out where they are used."""

    def __init__(self, book: Book, traits: Traits, move: Move | None = None) -> None:
        self._book, self._traits, self._move = book, traits, move
        self._locals: dict[str, Computed | Result] = dict(move.values) if move else {}
        self._titles: dict[str, str] = {}
        self._room = 0
        self.places: list[Place] = []
        """Of all that has been written out."""
        if move:
            named: dict[str, Definition] = {**move.options, **move.values, **move.totals}
            if isinstance(move, Roll):
                self._locals |= move.results
                named |= {**move.dice, **move.results}
            self._titles = {k: getattr(d, "label", "") or spaced(d.name) for k, d in named.items()}
            for key, role, usual in ("actor", move.actor, "character"), ("target", move.target, ""):
                self._titles[key] = f"the {role and role.label or usual or key}"

    def words(self, formula: Formula | Expression | None) -> str:
        if formula is None:
            return ""
        self._room = _MOST_EXPANSIONS
        plain = self._plain(formula.expression if isinstance(formula, Formula) else formula, {})
        theirs = {key_of(part.text) for part, _ in walk(plain) if part.kind == "member"}

        def naming(part: Expression) -> str:
            is_compared = self._move and part.kind == "name" and key_of(part.text) in theirs
            return f"your {self._name(part)}" if is_compared else self._name(part)

        words = in_words(plain, naming) if is_readable(plain) else ""
        return words if len(words) <= _LONGEST else ""

    def condition(self, formula: Formula | None) -> str:
        words = self.words(formula)
        is_bare = formula and formula.expression.kind == "member"
        return " ".join(words.rsplit("’s ", 1)) if is_bare else words

    def sentence(self, wording: Formula | None) -> str:
        """Only if each gap is for one of a move's people or options."""
        if not (wording and self._move and wording.expression.kind == "phrase"):
            return ""
        parts, gaps = wording.expression.parts, {"actor", "target", *self._move.options}
        if not all(gap.kind == "name" and key_of(gap.text) in gaps for gap in parts[1::2]):
            return ""
        if any(f" {gap.text} " in part.text for gap in parts[1::2] for part in parts[::2]):
            return ""  # The word would stand twice.
        words = (self._owner(part) if n % 2 else part.text for n, part in enumerate(parts))
        return "".join(words).replace('"', "")

    def _plain(self, expression: Expression, bound: Mapping[str, Expression]) -> Expression:
        kind, key = expression.kind, key_of(expression.text)
        if kind == "name":
            return bound.get(key) or self._written_out(expression)
        if kind == "member" and getattr(self._traits.get(key), "helper", False):
            return _CODE
        parts = tuple(self._plain(part, bound) for part in expression.parts)
        function = self._book.functions.get(key) if kind == "call" else None
        if not (function and function.formula):
            return Expression(kind, expression.text, parts, expression.names)
        body = function.formula.expression
        if body.kind != "lambda" or len(body.names) != len(parts) or not self._spend(function):
            return _CODE
        plain = self._plain(body.parts[0], dict(zip(map(key_of, body.names), parts, strict=True)))
        # A function that repeats its argument grows without bound when it is nested.
        return _CODE if next(islice(walk(plain), _LONGEST, None), None) else plain

    def _spend(self, definition: Definition) -> bool:
        self.places.append(definition.place)
        self._room -= 1
        return self._room >= 0

    def _written_out(self, name: Expression) -> Expression:
        key = key_of(name.text)
        if (local := self._locals.get(key)) and local.formula and not local.label:
            plain = self._plain(local.formula.expression, {}) if self._spend(local) else _CODE
            return _CODE if any(part.text in _BRANCHING for part, _ in walk(plain)) else plain
        if key in self._titles:
            return name
        if trait := self._traits.get(key):
            return _CODE if isinstance(trait, Computed) and trait.helper else name
        constant = self._book.constants.get(key)
        if constant and type(constant.value) in (int, float) and self._spend(constant):
            return Expression("number", str(constant.value).replace("-", "−"))
        return _CODE

    def _name(self, part: Expression) -> str:
        key = key_of(part.text)
        trait = self._traits.get(key)
        title = trait.title if trait else spaced(part.text)
        if part.kind == "member":
            return f"{self._owner(part.parts[0])}’s {title}"
        return self._titles.get(key, title)

    def _owner(self, part: Expression) -> str:
        words = self._name(part)
        return words if words.startswith("the ") else f"the {words}"
