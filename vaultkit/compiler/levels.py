"""Gives findings the level that the settings ask for, and drops those that are allowed."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from msgspec.structs import replace

from vaultkit.checks.catalog import engine_rules
from vaultkit.compiler.allowing import allowed_by_line
from vaultkit.config import Settings
from vaultkit.diagnostics import Finding, Severity
from vaultkit.syntax.facts import Note
from vaultkit.vault.properties import words_of
from vaultkit.wording import key_of

_ABOUT_THE_SITE = ("private-link", "hidden-property")


class Levels:
    def __init__(self, settings: Settings) -> None:
        self._levels: dict[str, str] = {key_of(r.id): r.severity for r in engine_rules().values()}
        if not settings.is_set_up:
            self._levels |= dict.fromkeys(map(key_of, _ABOUT_THE_SITE), "info")
        self._levels |= {key_of(rule): level.lower() for rule, level in settings.lint.items()}

    def apply(
        self,
        findings: Iterable[Finding],
        note: Note | None = None,
        text_of: Callable[[str], str] | None = None,
    ) -> Iterator[Finding]:
        allowed = set(map(key_of, words_of(note.property("vaultkit-allow")))) if note else set()
        by_line = allowed_by_line(text_of(note.path)) if note and text_of else {}
        for finding in findings:
            key = key_of(finding.rule)
            level = self._levels.get(key, finding.severity)
            is_own = note and finding.path == note.path
            on_line = is_own and key in by_line.get(finding.span.line, ())
            if level != "off" and key not in allowed and not on_line:
                yield replace(finding, severity=cast(Severity, level))
