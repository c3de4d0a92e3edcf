"""Comments, and what lies between a pair such as `<!-- secret -->` and `<!-- /secret -->`."""

import re
from collections.abc import Iterator

from vaultkit.redact.cuts import Cut
from vaultkit.redact.redacted import SHEET_PLACE
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Range, Ranges

_WHY = "a comment"
_CLOSERS = {"%%": "%%", "<!--": "-->"}
_SIGN = re.compile(r"%%|<!--")
_LINE_END = re.compile(r"[ \t]*+\n")
_ENDS_WORDS = re.compile(r"[ \t.*_]*+(?:[\n|]|\^[A-Za-z0-9-])")
_CLOSING = re.compile(r"^[\s-]*+/|(?<![a-z])(?:end|stop)(?![a-z])|^\s*+end", re.IGNORECASE)
_TITLE_LINE = re.compile(r"[ \t>]*+(?:#{1,6}[ \t]|\[![^\]\n]{1,100}\])")
_DRAWN = ("mermaid", "statblock", "leaflet", "dataview", "dataviewjs")
"""Fences whose text is not shown as it is typed, so that a comment in one is never seen."""
_BETWEEN_APOSTROPHES = re.compile(r"`(?<=[^\W\d_]`)(?:s|t|d|m|ll|re|ve)\b[^`]*+(?=`[^\W\d_])")
"""A backtick typed for an apostrophe starts code that nobody meant."""
_PAIR = re.compile(r"%%.{0,2000}?%%|<!--.{0,2000}?-->", re.DOTALL)
_YAML_COMMENT = re.compile(r"(?m)^[ \t>]*+(?P<comment>#.*+)")
_DRAWN_COMMENT = re.compile(
    r"%%\{[^\n]*|(?P<comment>%%[^\n]*?%%|%%[^\n]*+|<!--(?s:.*?)(?:-->|(?=\n[^\n]*+\Z)))"
)


def whole_line_comment_cuts(text: str, words: SecretWords) -> list[Cut] | None:
    """The usual case, told without parsing: no sign can be in code, and the readings agree."""
    if "```" in text or "~~~" in text or SHEET_PLACE in text:
        return None
    cuts: list[Cut] = []
    done = 0
    while sign := _SIGN.search(text, done):
        start, line_end = sign.start(), text.index("\n", sign.end())
        closer = text.find(_CLOSERS[sign[0]], sign.end())
        done = closer + len(_CLOSERS[sign[0]])
        fills_lines = closer > 0 and text[start - 1] == "\n" and _LINE_END.match(text, done)
        if not fills_lines or _SIGN.search(text, sign.end(), closer):
            return None
        if closer > line_end and sign[0] == "%%" and "%" in text[sign.end() : line_end]:
            return None
        # Comments on lines that touch are one cut, and some notes have hundreds.
        cuts.append(
            Cut(cuts.pop().start if cuts and cuts[-1].end + 1 == start else start, done, _WHY)
        )
    comments = [text[cut.start : cut.end] for cut in cuts]
    has_words = words.may_be_in("\n".join(comments)) and any(map(words.find, comments))
    return None if has_words else cuts


def comment_cuts(outline: Outline, words: SecretWords) -> list[Cut]:
    """Whatever Reading view or the editor hides."""
    text = outline.text
    comments = list(_comments(outline))
    cuts = [Cut(*comment, _WHY) for comment in comments if text[slice(*comment)] != SHEET_PLACE]
    if words.may_be_in("\n".join([text[start:end] for start, end in comments])):
        cuts = [_keeping_its_mark(text, cut, words) for cut in cuts]
        cuts += _pairs(outline, words)
    return cuts


def _comments(outline: Outline) -> Iterator[Range]:
    for layer in outline.layers:
        body = layer.body
        for start, end in (*body.comments.obsidian, *body.comments.html):
            # One that a fence leaves open may be meant to close below the fence.
            is_open = layer.depth and body.lines.text[start + 2 : end][-2:] not in ("%%", "->")
            yield layer.place(start), len(outline.text) - 1 if is_open else layer.place(end)


def stray_comment_cuts(outline: Outline) -> Iterator[Cut]:
    """Pairs of signs where the parser sees none: in a link's words, math or an HTML tag."""
    prose, done = outline.prose, 0
    for block in outline.all_blocks:
        if block.kind == "fence" and block.info in _DRAWN:
            found = _DRAWN_COMMENT.finditer(outline.text, block.lines[0][1], block.end)
            yield from (Cut(*match.span(), _WHY) for match in found if match["comment"])
            if block.info == "statblock":
                found = _YAML_COMMENT.finditer(outline.text, block.start, block.end)
                yield from (Cut(*match.span("comment"), _WHY) for match in found)
        elif block.lines and not block.children and block.kind not in ("fence", "code"):
            for span in _BETWEEN_APOSTROPHES.finditer(outline.text, block.start, block.end):
                found = _PAIR.finditer(outline.text, *span.span())
                yield from (Cut(*match.span(), _WHY) for match in found)
            done, closers = block.start, dict(_CLOSERS)
            while sign := _SIGN.search(prose, done, block.end):
                done = sign.end()
                if sign[0] not in closers or prose[sign.start() - 1] == "\\":
                    continue
                closer = prose.find(closers[sign[0]], done, block.end)
                if closer < 0:
                    del closers[sign[0]]
                else:
                    done = closer + len(closers[sign[0]])
                    if prose[sign.start() : done] != SHEET_PLACE:
                        yield Cut(sign.start(), done, _WHY)


def _inside(comment: str) -> str:
    return comment[2:-2] if comment[0] == "%" else comment[4:-3]


def _keeping_its_mark(text: str, cut: Cut, words: SecretWords) -> Cut:
    """`## The plot %%GM only%%` leaves its word in the title, for the next round to find."""
    inside = _inside(text[cut.start : cut.end])
    if words.is_mark(inside) and not _CLOSING.search(inside) and _in_title(text, cut.start):
        return cut._replace(put=f" {words.find(inside)} ")
    return cut


def _in_title(text: str, offset: int) -> bool:
    near = max(offset - 1000, 0)
    return bool(_TITLE_LINE.match(text, max(text.rfind("\n", near, offset) + 1, near), offset))


def _pairs(outline: Outline, words: SecretWords) -> Iterator[Cut]:
    text, why = outline.text, "between a pair of secret marks"
    comments = sorted({a.placed(c) for a in outline.layers for c in a.body.scan.comments})
    commented_out = Ranges([a.placed(c) for a in outline.layers for c in a.body.comments.obsidian])
    opened: list[int] = []
    worded: int | None = None
    """The first comment such as `<!-- secret: the duke -->`, which opens only if one closes it."""
    title = 0
    """A title that ends with a mark. It hides what it heads, and needs no closer either."""
    for start, end in comments:
        inside = _inside(text[start:end])
        closes = words.is_mark(rest := _CLOSING.sub(" ", inside)) and rest != inside
        if closes or (inside.lstrip().startswith("/") and words.find(inside)):
            if text[start] == "<" and start in commented_out:
                continue
            if opened:
                yield Cut(opened.pop(), end, why)
            else:
                yield Cut(title if worded is None else worded, end, why)
                worded, title = None, 0
        elif words.is_mark(inside) and _in_title(text, start) and _LINE_END.match(text, end):
            title = text.rfind("\n", 0, start) + 1
        elif words.is_mark(inside):
            opened.append(start)
        elif worded is None and not opened and words.find(inside):
            worded = start
    if opened:
        start, end = next(comment for comment in comments if comment[0] == opened[0])
        # At the end of a line or a cell, it marks the words before it too.
        if _ENDS_WORDS.match(text, end):
            start = text.rfind("\n", 0, start) + 1
        yield Cut(start, len(text) - 1, "below a secret mark that is never closed")
