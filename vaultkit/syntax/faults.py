"""Collects what is wrong with the text of one note."""

from vaultkit.diagnostics import Finding
from vaultkit.source import Span
from vaultkit.syntax.limits import MAX_FINDINGS


class Faults:
    __slots__ = ("findings", "path", "sound")

    def __init__(self, path: str) -> None:
        self.path = path
        self.findings: list[Finding] = []
        self.sound = True

    def add(self, rule: str, span: Span, message: str, advice: str, *, unsafe: bool) -> None:
        """`unsafe` says that nothing may be written to the note while the fault stands."""
        if len(self.findings) < MAX_FINDINGS or (unsafe and self.sound):
            self.findings.append(Finding(self.path, span, rule, message, advice))
        if unsafe:
            self.sound = False
