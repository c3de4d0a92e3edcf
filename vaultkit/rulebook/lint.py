"""Faults in a system that show without any sheet: unknown names, cycles, missing keys."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from vaultkit.diagnostics import Finding
from vaultkit.formula.evaluator import FUNCTION_NAMES, call_fault
from vaultkit.formula.tree import Expression, walk
from vaultkit.rulebook.block_reader import book_keys
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Definition, Field, Formula, Place, Section
from vaultkit.rulebook.merging import named_definitions, walk_definitions
from vaultkit.rulebook.moves import Action, Effect, Move, Role, Roll, Step
from vaultkit.rulebook.names import BLOCK_NAMES, ITEM_NAMES, MOVE_NAMES, SECTION_NAMES, SHEET_NAMES
from vaultkit.rulebook.rules import CYCLE, Rules, Ruleset
from vaultkit.wording import did_you_mean, key_of

Fault = tuple[Place, str, str]
"""Where, the rule's id, and the message."""


def lint_system(rules: Rules, system: str, fallback: Place) -> Iterator[Finding]:
    """A fault that an amendment causes in a built-in page is reported at `fallback`."""
    for place, rule, message in _faults(rules, system):
        if place.built_in and not fallback.built_in:
            place, message = fallback, f"in the built-in rules, {message}"
        yield Finding(place.path, place.span, rule, message)


def _faults(rules: Rules, system: str) -> Iterator[Fault]:
    for kind, shape in rules.systems[system].book.shapes.items():
        if kind not in rules.kinds:
            hint = did_you_mean(shape.name, [*rules.kinds, *book_keys()])
            yield shape.place, "bad-rulebook", f'"{shape.name}" is no kind of note{hint}'
            continue
        ruleset = rules.ruleset((system,), kind)
        yield from _missing_keys(ruleset.shape)
        yield from _unknown_names(ruleset)
        yield from _cycles(ruleset)
    yield from _book_faults(rules, system)


def _book_faults(rules: Rules, system: str) -> Iterator[Fault]:
    """Functions, moves and blocks may serve any kind of note, so they may use any kind's names."""
    book = rules.book(system)
    shapes = [rules.ruleset((system,), kind).shape for kind in rules.kinds]
    names = {*SHEET_NAMES, *(d.name for s in shapes for d in named_definitions(book, s).values())}
    items = [name for s in shapes for field in s.fields.values() for name in _item_names(field)]
    moves = [*book.rolls.values(), *book.actions.values(), *book.plans.values()]
    tops: list[tuple[Definition, list[str]]] = [
        *((each, []) for each in (*book.tables.values(), *book.functions.values())),
        *((block, [*BLOCK_NAMES, *SECTION_NAMES, *items]) for block in book.blocks.values()),
        *((move, _move_names(move)) for move in moves),
    ]
    for top, local in tops:
        yield from _missing_keys(top)
        for _, definition in walk_definitions(top):
            for formula in formulas_of(definition):
                yield from name_faults(formula, [*names, *local])
            yield from _dangling(definition, rules, book)


def _move_names(move: Move) -> list[str]:
    names = [*MOVE_NAMES]
    for path, definition in walk_definitions(move):
        if len(path) == 2 and path[0] in ("options", "values", "totals", "dice", "results"):
            names += [definition.name, *getattr(definition, "shows", ())]
    return names


def _dangling(definition: Definition, rules: Rules, book: Book) -> Iterator[Fault]:
    """Names that are not formulas, but must still name something."""
    wanted: list[tuple[str, str, Iterable[str]]] = []
    if isinstance(definition, Role):
        wanted = [("kind", kind, rules.kinds) for kind in definition.kinds]
    elif isinstance(definition, Step):
        wanted = [("action", definition.do, book.actions)]
    elif isinstance(definition, Action):
        wanted = [("roll", definition.roll, book.rolls)]
    elif isinstance(definition, Roll):
        wanted = [("throw or result", definition.chart, [*definition.dice, *definition.results])]
    elif isinstance(definition, Effect) and bool(definition.set_) != bool(definition.to):
        yield definition.place, "bad-rulebook", "set and to go together"
    elif isinstance(definition, Effect) and bool(definition.add) != bool(definition.named):
        yield definition.place, "bad-rulebook", "add and named go together"
    for what, name, known in wanted:
        if name and key_of(name) not in known:
            message = f'there is no {what} "{name}"{did_you_mean(name, known)}'
            yield definition.place, "bad-rulebook", message


def _missing_keys(top: Definition) -> Iterator[Fault]:
    for _, definition in walk_definitions(top):
        for key in definition.REQUIRED:
            if key not in definition.stated:
                message = f'"{definition.name}" needs "{key.rstrip("_")}"'
                yield definition.place, "bad-rulebook", message


def formulas_of(definition: Definition) -> Iterator[Formula]:
    for key in definition.stated:
        value = getattr(definition, key)
        for part in value.values() if isinstance(value, dict) else [value]:
            if isinstance(part, Formula):
                yield part


def _item_names(field: Field) -> list[str]:
    return [*ITEM_NAMES, *(d.name for d in (*field.fields.values(), *field.values.values()))]


def _unknown_names(ruleset: Ruleset) -> Iterator[Fault]:
    shape = ruleset.shape
    names = [*SHEET_NAMES, *(d.name for d in named_definitions(ruleset.book, shape).values())]
    # Rows and functions may be about the items of any list.
    any_item = [name for field in shape.fields.values() for name in _item_names(field)]
    for path, definition in walk_definitions(shape):
        local: list[str] = []
        if path[:1] == ("fields",) and len(path) > 2:
            local = _item_names(shape.fields[path[1]])
        elif path[:1] == ("show",):
            has_rows = not isinstance(definition, Section) or definition.rows
            local = [*SECTION_NAMES, *any_item] if has_rows else []
        for formula in formulas_of(definition):
            yield from name_faults(formula, names + local)


def name_faults(formula: Formula, names: list[str]) -> Iterator[Fault]:
    known = set(map(key_of, names))
    for part, bound in walk(formula.expression):
        message = None
        if part.kind == "call" and part.text in FUNCTION_NAMES:
            message = call_fault(part)
        elif part.kind in ("name", "call") and not (
            part.text in bound or key_of(part.text) in known
        ):
            message = _unknown(part, [*names, *bound])
        if message:
            yield formula.place, "bad-formula", message


def _unknown(part: Expression, names: list[str]) -> str:
    if part.kind == "call":
        hint = did_you_mean(part.text, [*FUNCTION_NAMES, *names])
        return f'there is no function "{part.text}"{hint}'
    hint = did_you_mean(part.text, names)
    if "-" in part.text and key_of(part.text.partition("-")[0]) in map(key_of, names):
        hint = f'; to subtract, put spaces around the minus: "{part.text.replace("-", " - ")}"'
    return f'nothing is called "{part.text}"{hint}'


def _needs(definition: Definition) -> list[Formula]:
    keys = ("formula", "when", "default")
    return [formula for key in keys if (formula := getattr(definition, key, None))]


def _keys_needed(definition: Definition) -> Iterator[str]:
    for formula in _needs(definition):
        for part, bound in walk(formula.expression):
            calls_own_function = part.kind == "call" and part.text not in FUNCTION_NAMES
            if (part.kind == "name" or calls_own_function) and part.text not in bound:
                yield key_of(part.text)


def _cycles(ruleset: Ruleset) -> Iterator[Fault]:
    definitions = named_definitions(ruleset.book, ruleset.shape)
    graph = {key: list(_keys_needed(definition)) for key, definition in definitions.items()}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][:0:-1]
        ours = [key for key in cycle if not _needs(definitions[key])[0].place.built_in] or cycle
        start = cycle.index(ours[0])
        chain = " needs ".join(definitions[key].name for key in cycle[start:] + cycle[: start + 1])
        yield _needs(definitions[ours[0]])[0].place, "bad-formula", CYCLE + chain
        graph[ours[0]] = []
