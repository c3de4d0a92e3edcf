"""One pass over a block's text, handing each sign to its rule."""

from collections.abc import Callable

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.code import code_span
from vaultkit.syntax.inline.comment import comment
from vaultkit.syntax.inline.html import TAG_OR_AUTOLINK, html_comment
from vaultkit.syntax.inline.markdown_link import PLAIN_EXTERNAL, close_bracket, open_bracket
from vaultkit.syntax.inline.math import math
from vaultkit.syntax.inline.scan import Scan
from vaultkit.syntax.inline.tag import tag
from vaultkit.syntax.inline.wikilink import wikilink

_SIGNS = r"\[\]\\`$<#%"
SIGN = lazy_regex(f"[{_SIGNS}]")
_NEXT_SIGN = lazy_regex(
    f"[^{_SIGNS}]*+(?:(?:{PLAIN_EXTERNAL}|{TAG_OR_AUTOLINK})[^{_SIGNS}]*+)*+(.)"
)
"""Passes over all that holds no fact, in one step."""
_COMMENT_SIGN = lazy_regex(r"%%|<!--")
_COST = 2


def _bracket(scan: Scan, at: int, end: int) -> int:
    doubled = scan.text.startswith("[[", at)
    return (doubled and wikilink(scan, at, end)) or open_bracket(scan, at, end)


def _escape(scan: Scan, at: int, end: int) -> int:
    return at + 2


def _percent(scan: Scan, at: int, end: int) -> int:
    after = comment(scan, at, end)
    if after > at + 4 and SIGN.search(scan.text, at + 2, after - 2):
        # Obsidian indexes the links and tags in a comment.
        outer = scan.start, scan.brackets, scan.last_backticks, scan.no_html_closer
        scan_comment(scan, at + 2, after - 2)
        scan.start, scan.brackets, scan.last_backticks, scan.no_html_closer = outer
    return after


_RULES: dict[str, Callable[[Scan, int, int], int]] = {
    "[": _bracket,
    "]": close_bracket,
    "\\": _escape,
    "`": code_span,
    "$": math,
    "<": html_comment,
    "#": tag,
    "%": _percent,
}


def scan_text(scan: Scan, start: int, end: int) -> None:
    """Stops early when the budget runs out, which the caller must check."""
    text, budget = scan.text, scan.budget
    sign = _NEXT_SIGN.match(text, start, end)
    if sign is None:
        return
    scan.start, scan.brackets, scan.last_backticks, scan.no_html_closer = start, [], None, False
    while sign and budget.left >= 0:
        budget.left -= _COST
        sign = _NEXT_SIGN.match(text, _RULES[sign[1]](scan, sign.start(1), end), end)


def scan_comment(scan: Scan, start: int, end: int) -> None:
    """Finds the links and tags in a `%%` comment. No comment can open there."""
    signs = len(scan.comment_signs)
    scan_text(scan, start, end)
    del scan.comment_signs[signs:]


def scan_html(scan: Scan, start: int, end: int) -> None:
    """Finds the comments in a block of HTML, where nothing else counts."""
    scan.no_html_closer = False
    while (sign := _COMMENT_SIGN.search(scan.text, start, end)) and scan.budget.left >= 0:
        scan.budget.left -= _COST
        start = (comment if sign[0] == "%%" else html_comment)(scan, sign.start(), end)
