"""What is kept of each note from one redaction to the next."""

from dataclasses import dataclass, field

from vaultkit.redact.note import Result, Task
from vaultkit.syntax.facts import Note


@dataclass(slots=True)
class Verdict:
    """What a note's facts say of it."""

    note: Note
    grounds: object
    """All else that it rests on."""
    why_hidden: str | None
    is_chosen: bool
    is_rulebook: bool
    has_stats: bool
    done: list[tuple[Task, Result]] = field(default_factory=list)
    """The last two, since a note that lends its stats is redacted twice."""
    result: Result | None = None
    """The one that was last used."""
    sheet_test: tuple[object, str, bool] | None = None
    """Whether it holds a sheet though it has no kind, after the rules and text that say so."""


Memo = dict[str, Verdict]
"""By path. With one, only the notes that have changed are redacted again."""
