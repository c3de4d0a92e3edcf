"""What a query gives.

Every text here is Markdown from notes, to be rendered and sanitised like a note's own. A link is
a wikilink by full path, `[[Folder/Note.md|Note]]`, with its `|` unescaped. A link that leads to
none of the notes given is left as it was typed.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    """Text, with the items of a list below it. Either may be empty."""

    text: str = ""
    items: tuple["Cell", ...] = ()


@dataclass(frozen=True)
class ListAnswer:
    items: tuple[Cell, ...]


@dataclass(frozen=True)
class TableAnswer:
    headers: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Task:
    text: str
    status: str | None
    """The character in the box: a space when it is open. None for a plain item below a task."""
    path: str
    children: tuple["Task", ...] = ()


@dataclass(frozen=True)
class TaskGroup:
    title: str
    items: "tuple[Task | TaskGroup, ...]"


@dataclass(frozen=True)
class TaskAnswer:
    items: tuple[Task | TaskGroup, ...]


@dataclass(frozen=True)
class InlineAnswer:
    text: str


@dataclass(frozen=True)
class Unanswered:
    reason: str
    """Plain text, drawn only from the query and the notes given, so it is safe to show."""
    gave_up: bool = False
    """It did as much work as a large answer takes."""


Answer = ListAnswer | TableAnswer | TaskAnswer | Unanswered
