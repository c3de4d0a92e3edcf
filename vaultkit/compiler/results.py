"""What a run found. The next run starts from it, and the cache keeps it."""

from msgspec import Raw, Struct, field

from vaultkit.diagnostics import Finding
from vaultkit.source import Edit, Span


class Profile(Struct, frozen=True, array_like=True, gc=False):
    """What other notes' results need to know of a note without reading it."""

    aliases: tuple[str, ...] = ()
    may_hold_rules: bool = False
    mentions: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()
    """The names of its generated blocks."""
    questions: str = ""
    """The keys of what its mentions and entries rest on, packed."""
    entries: bytes = b""
    """What its sheet is made from, encoded."""


class Outcome(Struct, frozen=True, array_like=True, gc=False):
    findings: tuple[Finding, ...]
    edits: tuple[Edit, ...]
    questions: str
    """The keys of what it rests on, packed."""
    has_sheet: bool = False


class Results(Struct):
    profiles: dict[str, Profile] = {}
    outcomes: dict[str, Outcome] = {}
    unchecked: set[str] = set()
    """The notes whose outcomes are yet to be worked out."""
    rules: Raw = field(default_factory=lambda: Raw(b"\xc0"))
    """Encoded, so that a run with no need of the rules does not pay for them. Nil until loaded."""
    rules_outcome: Outcome | None = None
    name_findings: tuple[Finding, ...] = ()
    """On the names of folders and attachments."""
    is_started: bool = False

    def findings(self) -> list[Finding]:
        """In order of place. A rulebook's fault is told once, however many sheets meet it."""
        findings = list(self.rules_outcome.findings) if self.rules_outcome else []
        told = {(f.path, f.span.line) for f in findings if f.rule == "bad-formula"}
        for path in sorted(path for path, outcome in self.outcomes.items() if outcome.findings):
            for finding in self.outcomes[path].findings:
                if finding.rule == "bad-formula":
                    if (finding.path, finding.span.line) in told:
                        continue
                    told.add((finding.path, finding.span.line))
                findings.append(finding)
        return in_order([*findings, *self.name_findings])

    def edits(self) -> dict[str, tuple[Edit, ...]]:
        return dict(sorted((path, o.edits) for path, o in self.outcomes.items() if o.edits))


def in_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda f: (f.path, f.span.line, f.span.column, f.rule, f.message))


def internal_error(path: str, error: Exception) -> Finding:
    message = f"vaultkit failed on this note ({error!r})"
    return Finding(path, Span.at(1), "internal-error", message, "please report it")
