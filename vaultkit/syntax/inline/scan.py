"""What a scan of a note's text has found so far, by offset."""

from typing import Literal

from msgspec import Struct

from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Range


class FoundLink(Struct, frozen=True, gc=False):
    target: str
    subpath: str
    display: str | None
    embed: bool
    style: Literal["wiki", "markdown"]
    start: int
    end: int
    destination_start: int
    destination_end: int
    in_table: bool = False


class Scan:
    def __init__(self, text: str, budget: Budget) -> None:
        self.text = text
        self.budget = budget
        self.links: list[FoundLink] = []
        self.tags: list[Range] = []
        """With their `#`."""
        self.code: list[Range] = []
        """What stands between the backticks of each code span."""
        self.comments: list[Range] = []
        """Those that Reading view hides, with their signs."""
        self.comment_signs: list[int] = []
        """Each `%%` and `<!--` outside code."""
        self.stray_sign = False
        """Whether Reading view shows one of those signs as text."""
        self.defined: frozenset[str] = frozenset()
        """The labels of the note's link definitions."""
        self.used: dict[str, tuple[str, bool]] = {}
        """The labels that links use, each with the first link's text and whether it embeds."""

        # These last for one block of text.
        self.start = 0
        self.brackets: list[int] = []
        """Each `[` that is still open."""
        self.last_backticks: dict[int, int] | None = None
        """Where the last run of each length stands, once a run has found no partner."""
        self.no_html_closer = False

    def embeds(self, bracket: int) -> bool:
        """Whether an unescaped `!` stands before this bracket."""
        text = self.text
        return bracket > self.start and text[bracket - 1] == "!" and text[bracket - 2] != "\\"
