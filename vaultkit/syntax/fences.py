"""The Markdown inside `ad-` fences, which a plugin shows as callouts."""

import re
from collections.abc import Iterator
from functools import partial

from markdown_it.token import Token

from vaultkit.source import Span, Text
from vaultkit.syntax.body import Body, lines_of, lines_spanned
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.limits import MAX_FENCED_CALLOUTS, Budget
from vaultkit.syntax.links import Locate

CALLOUT_FENCE = re.compile(r"ad-(?P<type>\S+)", re.IGNORECASE)


def language_of(fence: Token) -> str:
    return next(iter(fence.info.lower().split(maxsplit=1)), "")


def body_of(content: list[Text], budget: Budget) -> Body:
    budget.spend(20 + 2 * len(content), content[0].line)
    return Body(lines_of("".join([line.text + "\n" for line in content])), 0, Faults(""), budget)


def is_shown(body: Body, offset: int) -> bool:
    return offset not in body.unindexed and offset not in body.comments.obsidian


def nested_bodies(body: Body, locate: Locate, depth: int = 0) -> Iterator[tuple[Body, Locate]]:
    """A body and that of each `ad-` fence in it, with the way from its offsets to the note."""
    yield body, locate
    for fence in body.fences if depth < MAX_FENCED_CALLOUTS else ():
        callout = CALLOUT_FENCE.match(language_of(fence))
        if callout and fence.content and is_shown(body, body.starts[lines_spanned(fence)[0]]):
            content = body.fence_lines(fence)
            inner = body_of(content, body.scan.budget)
            starts = [body.lines.offsets(line.span)[0] for line in content]
            yield from nested_bodies(inner, partial(_outward, inner, starts, locate), depth + 1)


def _outward(inner: Body, starts: list[int], locate: Locate, start: int, end: int) -> Span:
    span = inner.lines.span(start, end)
    return locate(
        starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1
    )
