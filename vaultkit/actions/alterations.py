"""What an action's effects would change, in the rules' terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from vaultkit.formula.errors import FormulaError
from vaultkit.formula.evaluator import evaluate
from vaultkit.formula.tree import Expression
from vaultkit.formula.values import Value, equal, one_or_many, shown
from vaultkit.odds.situation import Situation, faulty
from vaultkit.rulebook.definitions import Computed, Formula
from vaultkit.rulebook.moves import Action, Effect
from vaultkit.rulebook.naming import loose_name, name_of
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.items import Backlink, Item
from vaultkit.sheets.references import Reference
from vaultkit.sheets.scope import Scope
from vaultkit.sheets.sheet import Sheet
from vaultkit.wording import key_of


@dataclass(frozen=True)
class Alteration:
    """Names its place, and holds no part of a sheet, so that it outlives the edits before it."""

    verb: Literal["set", "add", "remove", "clear"]
    path: str
    systems: tuple[str, ...]
    key: str
    """Of the sheet's trait."""
    words: str
    item: str = ""
    """The name of an item of that list."""
    item_key: str = ""
    value: Value = None
    details: dict[str, Value] = field(default_factory=dict)
    """A new item's fields, by key."""

    def sheet(self, campaign: Campaign) -> Sheet:
        return campaign.borrowed(self.path, self.systems)

    def found_item(self, campaign: Campaign) -> Item | None:
        """The last of that name: of two alike, the first is the one that others refer to."""
        items = self.sheet(campaign).items_at(self.key)
        matches = [item for item in items if loose_name(item.name) == loose_name(self.item)]
        return matches[-1 if self.verb == "remove" else 0] if matches else None


@dataclass
class Consequences:
    alterations: list[Alteration] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def consequences(situation: Situation, action: Action) -> Consequences:
    """Every effect is worked out from the sheets as they stand before any."""
    result = Consequences()
    for effect in action.effects:
        if situation.holds(effect.when):
            result.alterations += _alterations(situation, effect)
            result.remarks += filter(None, [situation.words(effect.say)])
    return result


def _alterations(situation: Situation, effect: Effect) -> Iterator[Alteration]:
    if effect.set_ and effect.to:
        scope, key = _place(situation, effect.set_, effect.set_.expression)
        yield from _set(scope, key, situation.evaluate(effect.to))
    if effect.add and effect.named:
        scope, key = _place(situation, effect.add, effect.add.expression)
        if not (key in scope.fields and scope.fields[key].is_list):
            raise faulty(effect.add, f"{effect.add.text} is not a list")
        details = {key_of(name): situation.evaluate(f) for name, f in effect.with_.items()}
        if not details.keys() <= scope.fields[key].fields.keys():
            raise faulty(
                effect.add, f"the items of {effect.add.text} lack a field given under with"
            )
        for thing in _each(situation.evaluate(effect.named)):
            yield _add(scope.sheet, key, thing, details)
    if effect.remove_:
        for item in _each(situation.evaluate(effect.remove_)):
            if not isinstance(item, Item):
                raise faulty(effect.remove_, "only an item of a sheet's list can be removed")
            yield _remove(item)
    if effect.clear:
        expression = effect.clear.expression
        for part in expression.parts if expression.kind == "list" else [expression]:
            yield from _clear(*_place(situation, effect.clear, part))


def _each(value: Value) -> list[Value]:
    return [each for each in one_or_many(value) if each is not None]


def _place(situation: Situation, formula: Formula, expression: Expression) -> tuple[Scope, str]:
    """The sheet or item that a name or `owner.name` belongs to."""
    owner: Value = situation.actor
    try:
        if expression.kind == "member":
            owner = evaluate(expression.parts[0], situation.member)
    except FormulaError as error:
        raise faulty(formula, str(error)) from None
    if isinstance(owner, Backlink):
        owner = owner.item
    if isinstance(owner, Reference) and owner.path:
        owner = owner.sheet_for(owner.path, expression.text)
    is_name = expression.kind in ("name", "member")
    if is_name and isinstance(owner, Scope) and owner.has(expression.text):
        return owner, key_of(expression.text)
    raise faulty(formula, f"{formula.text} is not a trait that can be changed")


def _list_key(item: Item) -> str:
    return key_of(item.siblings.field.name)


def _set(scope: Scope, key: str, value: Value) -> Iterator[Alteration]:
    trait, old, sheet = scope.trait(key), scope.known(key), scope.sheet
    assert trait is not None
    if isinstance(trait, Computed):
        old = reading.value if (reading := scope.reading(key)) else None
    if equal(old, value) or value is None:
        return
    words = f"{scope.title_of(trait)}: {shown(old) or 'none'} → {shown(value) or 'none'}"
    if isinstance(value, list):
        value = list(map(name_of, value))
    path, systems = sheet.path, sheet.ruleset.systems
    if isinstance(scope, Item):
        yield Alteration("set", path, systems, _list_key(scope), words, scope.name, key, value)
    else:
        yield Alteration("set", path, systems, key, words, value=value)


def _add(sheet: Sheet, key: str, thing: Value, details: dict[str, Value]) -> Alteration:
    field = sheet.fields[key]
    details = {k: list(map(name_of, v)) if isinstance(v, list) else v for k, v in details.items()}
    details = {k: value for k, value in details.items() if value not in (None, [])}
    facts = "; ".join(f"{field.fields[k].title.lower()} {shown(v)}" for k, v in details.items())
    words = f'{field.title}: add "{name_of(thing)}"' + (f" ({facts})" if facts else "")
    linked = thing.path if isinstance(thing, Reference) else None
    systems = sheet.ruleset.systems
    return Alteration("add", sheet.path, systems, key, words, name_of(thing), "", linked, details)


def _remove(item: Item) -> Alteration:
    words = f'{item.siblings.field.title}: remove "{item.name}"'
    sheet = item.sheet
    return Alteration(
        "remove", sheet.path, sheet.ruleset.systems, _list_key(item), words, item.name
    )


def _clear(scope: Scope, key: str) -> Iterator[Alteration]:
    trait, sheet = scope.trait(key), scope.sheet
    if trait and scope is sheet and sheet.span_of(key):
        words = f"{trait.title}: clear {shown(sheet.known(key))}"
        yield Alteration("clear", sheet.path, sheet.ruleset.systems, key, words)
