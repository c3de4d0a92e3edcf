"""Text for a terminal. What comes from a vault can move no cursor and set no colour."""

import re
from typing import Literal

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_CODES = {"error": "1;31", "warning": "1;33", "info": "36", "good": "32", "bad": "31",
          "bold": "1", "dim": "2"}  # fmt: skip
Tone = Literal["error", "warning", "info", "good", "bad", "bold", "dim"]


def safe(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def styled(text: str, tone: Tone) -> str:
    """The codes are taken out again where the output is not a terminal."""
    return f"\x1b[{_CODES[tone]}m{safe(text)}\x1b[0m"


def columns(rows: list[list[str]], indent: str = "  ") -> list[str]:
    """Lines up cells, which may be styled."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        (
            indent + "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def _width(cell: str) -> int:
    return len(re.sub(r"\x1b\[[0-9;]*m", "", cell))
