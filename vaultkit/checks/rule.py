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


def note(frontmatter: str, body: str = "") -> str:
    """The text of an example's note."""
    return f"---\n{frontmatter}\n---\n{body}"


def rulebook(block: str, prose: str = "") -> dict[str, str]:
    """An example's rulebook page, for a game of its own."""
    page = note("type: rules\nsystem: ours", f"{prose}```vaultkit\n{block}\n```\n")
    return {"Rules.md": page}


def sheet_example(frontmatter: str, body: str = "", kind: str = "npc") -> dict[str, str]:
    """A sheet, with a small game for it."""
    return {"Ash.md": note(f"type: {kind}\nsystem: ours\n{frontmatter}", body)} | rulebook(
        "character:\n"
        "  fields:\n"
        "    grit: {min: 1, max: 5}\n"
        "    doom: {optional: true, secret: true}\n"
        "    patron: {type: link, optional: true}\n"
        "  values:\n"
        "    guard: {formula: grit + 2, headline: true}"
    )
