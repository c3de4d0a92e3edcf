"""Gives findings the level that the settings ask for, and drops those that are allowed."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from msgspec.structs import replace

from vaultkit.checks.catalog import engine_rules
from vaultkit.config import Settings
from vaultkit.diagnostics import Finding, Severity
from vaultkit.syntax.facts import Note
from vaultkit.vault.properties import words_of
from vaultkit.wording import key_of


class Levels:
    def __init__(self, settings: Settings) -> None:
        self._levels: dict[str, str] = {key_of(r.id): r.severity for r in engine_rules().values()}
        self._levels |= {key_of(rule): level.lower() for rule, level in settings.lint.items()}

    def apply(
        self,
        findings: Iterable[Finding],
        note: Note | None = None,
        text_of: Callable[[str], str] | None = None,
    ) -> Iterator[Finding]:
        allowed = set(map(key_of, words_of(note.property("vaultkit-allow")))) if note else set()
        for finding in findings:
            key = key_of(finding.rule)
            level = self._levels.get(key, finding.severity)
            if level != "off" and key not in allowed:
                yield replace(finding, severity=cast(Severity, level))
