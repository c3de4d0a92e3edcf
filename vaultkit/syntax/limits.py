"""How much one note may hold. Each limit is far above what people write."""

MAX_LINES = 500_000
MAX_NESTING = 100
"""Levels of Markdown. A quote or callout is one level, and a list with its item is two."""
MAX_PARTS = 2_500_000
"""Work on one note: a line of a quote, a table cell, a list item and a link each cost a few."""
MAX_DEFINITION_LINES = 20
"""Lines of one `[label]: target "title"`. A longer one is plain text."""
MAX_FENCED_CALLOUTS = 10
"""Levels of `ad-` fences. A deeper one is plain code."""
MAX_FINDINGS = 100
"""Faults reported in the text of one note."""

MAX_YAML_DEPTH = 50
MAX_YAML_VALUES = 200_000
"""Values in one block of YAML, counting each use of an alias in full. Also its lines."""
MAX_YAML_DIRECTIVES = 100
"""Lines that start with `%`, each of which the parser compares with all before it."""
MAX_YAML_CHARACTERS = 10_000_000
"""Text in one block of YAML, likewise."""


class TooLargeError(Exception):
    """A note is past a limit. `line` counts from 1."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class Budget:
    """What is left of `MAX_PARTS`. Hot loops count `left` down themselves."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = MAX_PARTS

    def spend(self, parts: int, line: int) -> None:
        self.left -= parts
        if self.left < 0:
            raise TooLargeError(
                "this note has more list items, table cells, quoted lines, links and other marks "
                "than can be read",
                line,
            )
