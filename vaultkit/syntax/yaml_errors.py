"""What went wrong in YAML, in a writer's words."""

import re
from typing import Any

import yaml

from vaultkit.source import Span

_QUOTE_IT = "Put the whole value in quotes."
_LINE_UP = "Line it up with the lines that it belongs with, using spaces."
_AFTER_VALUE = re.compile(r"""["'\]}][ \t]*$""")


class YamlError(Exception):
    def __init__(self, span: Span, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.span = span
        self.message = message
        self.advice = advice


class YamlTooLargeError(YamlError):
    """The YAML is past a limit."""


def explain(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[Any, str, str]:
    """The mark to point at, a message and advice."""
    problem, context = error.problem or "", error.context or ""
    mark: Any = error.problem_mark
    opened = error.context_mark or mark
    line = lines[mark.line] if mark.line < len(lines) else ""
    before, character = line[: mark.column], line[mark.column : mark.column + 1]

    if character == "\t" or "tab character" in problem:
        return mark, "a line is indented with a tab", "Indent with spaces."
    if "escape" in problem or "hexdecimal" in problem:
        return mark, "a backslash in double quotes starts a special code", "Use single quotes."
    if "quoted scalar" in context:
        return opened, "this quotation mark is never closed", "Add the closing quotation mark."
    if "flow" in context:
        advice = "Close it, or put the whole value in quotes."
        return opened, "a list in brackets is not closed, or lacks a comma", advice
    if "simple key" in context:
        advice = 'Write it as "name: value", with a space after the colon.'
        return opened, "this line is neither a name with a value nor a list item", advice
    if "mapping values" in problem:
        advice = "Put the value in quotes; if a new name starts here, check the line above."
        return mark, "a colon stands in the middle of a value", advice
    if "cannot start any token" in problem:
        return mark, f"a value cannot start with {character}", _QUOTE_IT
    if "sequence entries" in problem:
        return mark, "a dash starts a list in the middle of a line", _QUOTE_IT
    if any(word in context for word in ("alias", "anchor", "tag", "block scalar", "directive")):
        return opened, "this value starts with a sign that has a meaning in YAML", _QUOTE_IT
    if _AFTER_VALUE.search(before):
        return mark, "more text follows a closing quotation mark or bracket", _QUOTE_IT
    if not before.strip():
        return mark, "this line does not fit in with the lines above it", _LINE_UP
    return mark, "this value cannot be read as it is written", _QUOTE_IT
