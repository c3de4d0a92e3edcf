"""Callouts, whether typed as a quote or as an `ad-` fence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml

from vaultkit.syntax.block.quote import callout_type
from vaultkit.syntax.document import CALLOUT_OPTION

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_LAYOUTS = ("infobox", "column")
_FOLDS = {"open": "+", "closed": "-", "close": "-", "true": "-", "": "-"}


def callout_frame(kind: str, title: str, content: str, fold: str, metadata: str) -> str:
    """`title` and `content` are HTML. One that folds is a `details`, and so needs no script."""
    if not title and kind in _LAYOUTS:
        metadata += " no-title"
    title = title or escapeHtml(kind.replace("-", " ").capitalize())
    attributes = f'class="callout" data-callout="{escapeHtml(kind)}"'
    if metadata:
        attributes += f' data-callout-metadata="{escapeHtml(metadata.replace("|", " "))}"'
    outer, head = ("details", "summary") if fold else ("div", "div")
    content = content and f'<div class="callout-content">\n{content}</div>'
    return (
        f"<{outer} {attributes}{' open' if fold == '+' else ''}>"
        f'<{head} class="callout-title"><span>{title}</span></{head}>\n{content}</{outer}>\n'
    )


def fenced_callout(r: Rendering, kind: str, text: str) -> str:
    lines, options = text.split("\n"), {}
    count = 0
    while count < len(lines) and (option := CALLOUT_OPTION.match(lines[count])):
        options[option["name"].lower()] = lines[count][option.end() :].strip()
        count += 1
    return callout_frame(
        callout_type(kind),
        r.inline(options.get("title", "")),
        r.snippet("\n".join(lines[count:])),
        _FOLDS.get(options.get("collapse", "none").lower(), ""),
        options.get("metadata", ""),
    )
