"""The settings that can only be judged against the rules."""

from vaultkit.checks.catalog import all_rules
from vaultkit.config import Settings
from vaultkit.rulebook.rules import RULES_KIND, Rules
from vaultkit.wording import did_you_mean, key_of, listed


def validate_settings(settings: Settings, rules: Rules) -> None:
    """Raises `CannotRunError` for a name that means nothing."""
    if any(system.broken for system in rules.systems.values()):
        return  # The name may be on the broken page, which has its own finding.
    for what, typed, known in (
        ("system", settings.system, [system.name for system in rules.systems.values()]),
        ("kind", settings.kinds.values(), [RULES_KIND, *(k.name for k in rules.kinds.values())]),
        ("check", settings.lint, list(all_rules(rules)) if settings.lint else []),
    ):
        for name in typed:
            if key_of(name) not in map(key_of, known):
                others = (
                    "; vaultkit rules lists them"
                    if what == "check"
                    else f"; try {listed(known, 'or')}"
                )
                hint = did_you_mean(name, known) or others
                raise settings.mistake(name, f'there is no {what} "{name}"{hint}')
