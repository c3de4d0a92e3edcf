"""The quoted texts in a note's Dataview queries, which may name a file or a folder."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vaultkit.syntax.facts import Link, Note, Script
from vaultkit.syntax.positions import Lines, Range
from vaultkit.vault.resolver import composed

_TOKEN = re.compile(
    r'(?P<call>(?<![\w.])link\([\s>]*+)?"(?P<string>(?:[^"\\\n]|\\.)*+)"(?P<whole>(?=[\s>]*+[,)]))?'
    r"|\[\[[^\[\]\n]*+\]\]|(?<![\w.-])(?P<clause>from|where|sort|group|flatten|limit)(?![\w.-])",
    re.IGNORECASE,
)


class QueryString(NamedTuple):
    text: str
    start: int
    clause: str
    """The keyword that it stands after, in lower case."""
    is_link: bool
    """It is all of the path that `link()` is given."""


def is_query(script: Script) -> bool:
    return script.text.startswith("=") if script.inline else script.language == "dataview"


def query_strings(note: Note, text: str) -> Iterator[QueryString]:
    scripts = [script for script in note.scripts if is_query(script) and '"' in script.text]
    lines = Lines(text if scripts else "")
    for script in scripts:
        clause = ""
        for token in _TOKEN.finditer(text, *_extent(script, lines)):
            clause = (token["clause"] or clause).lower()
            if string := token["string"]:
                is_whole = token["call"] and token["whole"] is not None
                is_link = bool(is_whole) and "[[" not in string and "\\" not in string
                yield QueryString(string, token.start("string"), clause, is_link)


def _extent(script: Script, lines: Lines) -> Range:
    if script.inline:
        return lines.offsets(script.span)
    first = script.span.line
    last = min(first + script.text.count("\n"), len(lines.begins) - 1)
    return lines.begins[first], lines.begins[last]


def query_links(note: Note, text: str) -> Iterator[Link]:
    """`link("Mill")` leads where `[[Mill]]` does."""
    strings = [string for string in query_strings(note, text) if string.is_link]
    lines = Lines(text if strings else "")
    for string in strings:
        target, _, subpath = composed(string.text).partition("#")
        span = lines.span(string.start, string.start + len(string.text))
        yield Link(target, subpath, None, False, "wiki", "data", span, span, quote='"')
