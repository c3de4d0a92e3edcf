"""Finds every check, the engine's and the rulebooks'."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import TYPE_CHECKING

from vaultkit import checks
from vaultkit.checks.rule import Rule
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding

if TYPE_CHECKING:
    from vaultkit.rulebook.rules import Rules


@cache
def _modules() -> list[ModuleType]:
    return [import_module(f"{checks.__name__}.{m.name}") for m in iter_modules(checks.__path__)]


@cache
def note_checks() -> list[Callable[[Subject], Iterable[Finding]]]:
    return [module.check for module in _modules() if hasattr(module, "check")]


@cache
def engine_rules() -> dict[str, Rule]:
    return {rule.id: rule for module in _modules() for rule in getattr(module, "RULES", ())}


def all_rules(rules: "Rules") -> dict[str, Rule]:
    from vaultkit.rulebook.definitions import Check
    from vaultkit.rulebook.examples import example_notes
    from vaultkit.rulebook.merging import walk_definitions

    catalog = dict(engine_rules())
    for key, system in rules.systems.items():
        for _, check in walk_definitions(system.book):
            if isinstance(check, Check) and not check.remove and check.id not in catalog:
                examples = (
                    example_notes(system.name, each.example)
                    for each in rules.examples
                    if each.system == key and check.id in each.example.finds
                )
                summary = check.summary or f"A rule of {system.name}."
                example = next(examples, {})
                catalog[check.id] = Rule(check.id, check.level, summary, check.explain, example)
    return dict(sorted(catalog.items()))
