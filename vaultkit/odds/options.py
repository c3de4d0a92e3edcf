"""The `name=value` options of a roll or an action."""

import re
from collections.abc import Mapping

from vaultkit.diagnostics import CannotRunError
from vaultkit.formula.values import Value, is_number, one_or_many, shown
from vaultkit.rulebook.definitions import Formula
from vaultkit.rulebook.moves import Move, Option
from vaultkit.rulebook.naming import by_names, loose_name, name_of
from vaultkit.sheets.names import find_names
from vaultkit.sheets.scope import Scope
from vaultkit.source import Text
from vaultkit.wording import did_you_mean, key_of, listed

Given = Mapping[str, list[Value]]
"""By name as typed: text from the command line, or values from a formula."""
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_MOST_LISTED = 12


def option_key(move: Move, name: str) -> str | None:
    wanted = key_of(name)
    options = move.options.items()
    return next((k for k, o in options if wanted in (k, *map(key_of, o.aliases))), None)


def by_key(move: Move, given: Given) -> dict[str, list[Value]]:
    sorted_out: dict[str, list[Value]] = {}
    for name, values in given.items():
        key = option_key(move, name)
        if key is None:
            names = [option.name for option in move.options.values()]
            others = f"; it takes {listed(names)}" if names else ""
            hint = did_you_mean(name, names) or others
            raise CannotRunError(f'{move.name} has no option "{name}"{hint}')
        sorted_out.setdefault(key, []).extend(value for value in values if value is not None)
    return sorted_out


def usage(option: Option) -> str:
    form = {"number": "N", "text": "TEXT", "flag": "true"}[option.type]
    if option.choices or option.one_of:
        form = "|".join(option.choices) or ("NAME,…" if option.many else "NAME")
    return f"{option.name}={form}"


def option_value(scope: Scope, move: Move, option: Option, typed: list[Value]) -> Value:
    if not typed:
        if option.required:
            known = _choices(_named(scope, option.one_of)) if option.one_of else ""
            raise CannotRunError(f"{move.name} needs {usage(option)}: {option.help}{known}")
        return _default(scope, option)
    if option.one_of:
        return _picked(scope, option, typed)
    if len(typed) > 1:
        raise CannotRunError(f"{option.name} is given twice")
    if option.choices:
        return _choice(option, shown(typed[0]))
    if option.type == "number":
        return _number(scope, option, typed[0])
    text = " ".join(shown(typed[0]).split())
    if option.type == "flag" and text.lower() not in _FLAGS:
        raise CannotRunError(f'{option.name} must be true or false, not "{text}"')
    if not text:
        raise CannotRunError(f"{option.name}= needs some words after it")
    return _FLAGS[text.lower()] if option.type == "flag" else text


def _default(scope: Scope, option: Option) -> Value:
    if option.default:
        return scope.evaluate(option.default)
    if option.one_of:
        return [] if option.many else None
    return option.choices[0] if option.choices else {"number": 0, "flag": False}.get(option.type)


def _choice(option: Option, text: str) -> str:
    for choice in option.choices:
        if key_of(choice) == key_of(text):
            return choice
    hint = did_you_mean(text, option.choices)
    raise CannotRunError(
        f'{option.name} must be {listed(option.choices, "or")}, not "{text}"{hint}'
    )


def _number(scope: Scope, option: Option, typed: Value) -> Value:
    if not is_number(typed):
        if not re.fullmatch(r"\s*[+−-]?[0-9]{1,15}\s*", shown(typed)):
            raise CannotRunError(f'{option.name} must be a whole number, not "{shown(typed)}"')
        typed = int(shown(typed).replace("−", "-"))
    if option.min and typed < (low := scope.evaluate(option.min)):
        raise CannotRunError(f"{option.name} must be at least {shown(low)}, not {shown(typed)}")
    if option.max and typed > (high := scope.evaluate(option.max)):
        raise CannotRunError(f"{option.name} must be at most {shown(high)}, not {shown(typed)}")
    return typed


def _named(scope: Scope, formula: Formula) -> dict[str, Value]:
    things = scope.evaluate(formula)
    return by_names(one_or_many(things))


def _choices(named: dict[str, Value]) -> str:
    names = list(dict.fromkeys(f'"{name_of(thing)}"' for thing in reversed(named.values())))
    if not names:
        return "; the sheet lists none"
    if len(names) > _MOST_LISTED:
        names = [*names[:_MOST_LISTED], "others"]
    return f"; choose from {listed(names)}"


def _names_in(text: str, named: dict[str, Value]) -> list[Value]:
    """A name among several comes as its key in a tuple; any other stays text."""
    if loose_name(text) in named:
        return [text]
    parts = find_names(Text(text, 1, 1), {key: (key,) for key in named})
    return [found for _, found in parts] or [text]


def _picked(scope: Scope, option: Option, typed: list[Value]) -> Value:
    assert option.one_of is not None
    named = _named(scope, option.one_of)
    keys = []
    for value in (each for one in typed for each in one_or_many(one)):
        text = name_of(value)
        for found in _names_in(text, named):
            key = loose_name(found) if isinstance(found, str) else found[0]
            if key not in named:
                names = [name_of(thing) for thing in named.values()]
                within = [name for name in names if key and key in loose_name(name)]
                hint = did_you_mean(within[0] if within else str(found), names) or _choices(named)
                raise CannotRunError(f'{option.name}: there is no "{found}"{hint}')
            keys.append(key)
    picked = list({id(named[key]): named[key] for key in keys}.values())
    if option.many:
        return picked
    if len(picked) > 1:
        raise CannotRunError(f"{option.name} takes one name, not {len(picked)}")
    return picked[0] if picked else None
