"""The fences and code spans that Dataview or Meta Bind would run."""

import re
from collections.abc import Iterator
from operator import attrgetter

from vaultkit.syntax.body import Body, lines_spanned
from vaultkit.syntax.facts import Script
from vaultkit.syntax.fences import is_shown, language_of, nested_bodies
from vaultkit.syntax.links import Locate

_LANGUAGE = re.compile(r"dataview(?:js)?|meta-bind.*")
_INLINE = re.compile(r"\s*+(?:\$?=|(?:INPUT|VIEW|BUTTON)\[)")
# Dataview Publisher keeps its query in a comment, above the answer that it saves.
_PUBLISHED = re.compile(
    r"%% *DATAVIEW_PUBLISHER: *start\s+(?P<opener>```dataview) *\n(?P<query>.*?)^[ >]*```",
    re.DOTALL | re.MULTILINE,
)
_QUOTE_MARKS = re.compile(r"\n[ \t>]*+")


def scripts_in(body: Body) -> list[Script]:
    found = (script for each in nested_bodies(body, body.lines.span) for script in _own(*each))
    return sorted(found, key=attrgetter("span"))


def _own(body: Body, locate: Locate) -> Iterator[Script]:
    for fence in body.fences:
        line, language = lines_spanned(fence)[0], language_of(fence)
        if _LANGUAGE.fullmatch(language) and is_shown(body, body.starts[line]):
            span = locate(body.starts[line], body.lines.end(line))
            yield Script(language, fence.content, span, inline=False)
    text = body.lines.text
    for start, end in body.comments.obsidian:
        if query := _PUBLISHED.match(text, start, end):
            span = locate(*query.span("opener"))
            yield Script("dataview", query["query"], span, inline=False)
    for start, end in body.scan.code:
        if _INLINE.match(text, start, end) and is_shown(body, start):
            code = _QUOTE_MARKS.sub(" ", text[start:end]).strip()
            yield Script("", code, locate(start - 1, end + 1), inline=True)
