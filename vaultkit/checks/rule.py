"""What a check says of itself."""

from msgspec import Struct

from vaultkit.diagnostics import Severity


class Rule(Struct, frozen=True):
    id: str
    severity: Severity
    summary: str
    """One line."""
    explanation: str
    """Why it matters and what to do, for a writer."""
    example: dict[str, str]
    """A small vault, as path and text, that gets this finding. The tests run it."""
