"""Loads a vault's rules, and holds the settings and the pages' own examples against them."""

from functools import cache

from msgspec.structs import replace

from vaultkit.compiler.examples import failures
from vaultkit.compiler.validation import validate_settings
from vaultkit.config import Settings
from vaultkit.diagnostics import Finding
from vaultkit.rulebook.loader import load_rules
from vaultkit.rulebook.rules import COMMON, Rules
from vaultkit.vault.index import Vault
from vaultkit.wording import key_of


def load_and_test(
    vault: Vault, pages: list[str], settings: Settings
) -> tuple[Rules, list[Finding]]:
    rules = load_rules(vault, pages)
    validate_settings(settings, rules)
    unamended = cache(lambda: load_rules(vault, pages, amended=False))
    findings = list(rules.findings)
    for entry in rules.examples:
        if not entry.example.place.built_in:
            findings += failures(unamended() if entry.unamended else rules, entry)
    return _with_lost_systems(rules, settings), findings


def _with_lost_systems(rules: Rules, settings: Settings) -> Rules:
    """A system that the settings name may be on a page that cannot be read just now."""
    common = rules.systems[COMMON]
    lost = {
        key_of(name): replace(common, name=name, broken=True)
        for name in settings.system
        if key_of(name) not in rules.systems
    }
    return replace(rules, systems=rules.systems | lost) if lost else rules
