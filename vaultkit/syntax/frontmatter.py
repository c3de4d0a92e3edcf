"""The block of properties at the top of a note, split off as strictly as Obsidian does."""

import re
from typing import Any

import frontmatter
from frontmatter.default_handlers import BaseHandler

from vaultkit.source import Span
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.tree import Frontmatter, Mapping, Scalar
from vaultkit.syntax.yaml_tree import YamlError, YamlTooLargeError, parse_yaml_at, plain

DRAWING_KEY = "excalidraw-plugin"

_CLOSER = re.compile(r"\n---[ \t]*$", re.MULTILINE)
_NAME = r"""(?:["']?\w[^\n:]{0,60}:(?:[ \t]|$)|[A-Za-z][\w-]*+:(?![/:]))"""
_FIRST_NAME = rf"(?=(?:[ \t]*+(?:#.*+)?\n)*+{_NAME})"
_NEVER_CLOSED = re.compile(rf"---[ \t]*+\n{_FIRST_NAME}", re.MULTILINE)
_MISPLACED = re.compile(
    rf"(?P<above>\s*+)(?P<dashes>-{{3,}}+[ \t]*+)\n{_FIRST_NAME}"
    rf"(?:(?:{_NAME}|[ \t#]|-(?!-)|$).*+\n)++-{{3,}}+[ \t]*+$",
    re.MULTILINE,
)


class _StrictHandler(BaseHandler):  # type: ignore[misc]
    """Reads one note's block, and keeps its tree for the positions."""

    FM_BOUNDARY = re.compile(r"---\n")
    mapping: Mapping | None = None

    def split(self, text: str) -> tuple[str, str]:
        """`text` is the block alone, so its first and last lines are the dashes."""
        return text[4 : text.rindex("\n")], ""

    def load(self, fm: str) -> Any:
        node = parse_yaml_at(fm, 2)
        if node is None or (isinstance(node, Scalar) and node.value is None):
            return {}
        if not isinstance(node, Mapping):
            raise YamlError(
                Span.at(node.span.line, node.span.column),
                'the text between the --- lines is not a list of "name: value" lines',
                "Put a space after each colon. If the dashes are a divider, write *** instead.",
            )
        self.mapping = node
        return plain(node)


def read_frontmatter(text: str, faults: Faults) -> tuple[Frontmatter | None, dict[str, Any]]:
    """The block with its positions, and its plain values."""
    handler = _StrictHandler()
    closer = _CLOSER.search(text, 3) if handler.detect(text) else None
    if closer is None:
        _report_near_miss(text, faults)
        return None, {}
    properties: dict[str, Any] = {}
    try:
        properties, _ = frontmatter.parse(text[: closer.end()], handler=handler)
    except YamlError as error:
        rule = "too-large" if isinstance(error, YamlTooLargeError) else "bad-frontmatter"
        message = f"the properties cannot be read: {error.message}"
        faults.add(rule, error.span, message, error.advice, unsafe=True)
    return Frontmatter(text.count("\n", 0, closer.end()) + 1, handler.mapping), properties


def lines_of_frontmatter(text: str) -> int:
    """How many lines the block takes, told without reading it."""
    closer = _CLOSER.search(text, 3) if text.startswith("---\n") else None
    return text.count("\n", 0, closer.end()) + 1 if closer else 0


def _report_near_miss(text: str, faults: Faults) -> None:
    """Obsidian takes these for body text, which would lose a `publish: false` silently."""
    if match := _MISPLACED.match(text):
        line = match["above"].count("\n") + 1
        if match["above"]:
            cause, advice = "they do not start the note", "Remove the blank space above them."
        elif match["dashes"] != "---":
            cause, advice = "the first line is not exactly ---", "Leave only three dashes on it."
        else:
            cause, advice = "their last line is not exactly ---", "Leave only three dashes on it."
    elif _NEVER_CLOSED.match(text) and not _CLOSER.search(text, 3):
        line = 1
        cause, advice = "they are never closed", "Add a line of exactly --- below the last one."
    else:
        return
    message = f"the properties cannot be read: {cause}"
    faults.add("bad-frontmatter", Span.at(line, 1, 3), message, advice, unsafe=True)
