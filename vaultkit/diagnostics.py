"""Findings, and the one error that stops a command."""

from typing import Literal

from msgspec import Struct

from vaultkit.source import Edit, Span

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


class Fix(Struct, frozen=True, array_like=True, gc=False):
    """Edits to the finding's own file."""

    edits: tuple[Edit, ...]
    safe: bool
    """There is one right answer, not only a likely one."""


class Finding(Struct, frozen=True, array_like=True, gc=False):
    """One thing to tell the GM. `message` says what is wrong, and `advice` what to do."""

    path: str
    span: Span
    rule: str
    message: str
    advice: str = ""
    severity: Severity = "error"
    """Set by the compiler, from the rule's level and the settings."""
    fixable: bool = False
    """`compile` or `fix` can mend it."""
    fix: Fix | None = None
    cause: str = ""
    """Findings of one rule with the same cause, such as a moved note, are shown as one."""


class CannotRunError(Exception):
    """Bad settings or arguments. The message is for the GM, and the exit code is 2."""
