"""One character's note, read through the compiler."""

from tests.vaults import note
from vaultkit.compiler.in_memory import run_on
from vaultkit.formula.errors import UnknownError

UNKNOWN = "unknown"


class Read:
    """Ash has a Wits of 2 in the frontmatter, so that the note is a sheet whatever else is read."""

    def __init__(self, body="", front="wits: 2", system="social-hack", kind="npc", others=None):
        self.text = note(f"type: {kind}\nsystem: {system}\n{front}", body)
        run = run_on({"Ash.md": self.text, **(others or {})})
        self.sheet = run.campaign().sheet("Ash.md")
        self.findings = [f for f in run.results.findings() if f.path == "Ash.md"]

    def __getitem__(self, name):
        return value_of(self.sheet, name)

    def values(self, *names):
        return tuple(self[name] for name in names)

    def items(self, name, detail="rating"):
        return [(item.name, value_of(item, detail)) for item in self[name]]

    def names(self, name):
        return [item.name for item in self[name]]

    def at(self, span):
        """The note's characters there."""
        return self.text.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1]

    def lines(self, rule):
        """The lines that have a finding."""
        return [self.text.split("\n")[f.span.line - 1] for f in self.findings if f.rule == rule]


def value_of(scope, name):
    try:
        return scope.member(name)
    except UnknownError:
        return UNKNOWN
