"""In the GM's copy: marks on what players do not get."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from vaultkit.site.markup.outline import Outline
from vaultkit.source import Span
from vaultkit.syntax.positions import Ranges

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

SECRET = 'class="vk-secret"'
# Rare punctuation stands for the tags while a text is parsed, and leaves its emphasis as it was.
_OPEN, _CLOSE = "\u2e26", "\u2e27"


class Secrets:
    def __init__(self, spans: Sequence[Span], outline: Outline) -> None:
        self._outline = outline
        self._ranges = sorted(Ranges([outline.lines.offsets(span) for span in spans]))

    def _within(self, token: Token) -> tuple[str, list[tuple[int, int]]]:
        """A block's text, and the stretches of it that are secret."""
        if token.map is None:
            return "", []
        lines = self._outline.lines
        start, end = self._outline.starts[token.map[0]], lines.end(token.map[1] - 1)
        found = []
        for at in range(bisect_right(self._ranges, start, key=lambda r: r[1]), len(self._ranges)):
            first, last = self._ranges[at]
            if first >= end:
                break
            found.append((max(first, start) - start, min(last, end) - start))
        return (lines.text[start:end] if found else ""), found

    def covers(self, token: Token) -> bool:
        text, found = self._within(token)
        if not found or token.tag in ("td", "th"):
            return False
        starts, ends = zip(*found, strict=True)
        gaps = zip((0, *ends), (*starts, len(text)), strict=True)
        return not any(text[start:end].strip(" \t\n>") for start, end in gaps)

    def with_phrases(self, content: str, token: Token) -> str:
        """Puts signs around the secret parts of a text that is partly public."""
        text, found = self._within(token)
        pieces, done = [], 0
        for start, end in found:
            for line in text[start:end].split("\n"):
                phrase = line.lstrip(" \t>").rstrip()
                if phrase and (at := content.find(phrase, done)) >= 0:
                    pieces += [content[done:at], _OPEN, phrase, _CLOSE]
                    done = at + len(phrase)
        return "".join([*pieces, content[done:]])


def mark_phrases(r: Rendering, html: str) -> str:
    if _OPEN not in html:
        return html
    # The marks may cross other tags, which cleaning sets right.
    r.has_html = True
    return html.replace(_OPEN, "<ins data-secret>").replace(_CLOSE, "</ins>")


def render_comment(r: Rendering, text: str) -> str:
    """The players' copy has no comments, and would show none if it had."""
    shown = escapeHtml(text.strip()) if r.for_gm else ""
    return shown and f'<span class="vk-comment">{shown}</span>'
