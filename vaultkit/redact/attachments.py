"""The files that a text uses in ways that Obsidian does not index."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from vaultkit.syntax.outline import Outline

_FENCE = re.compile(r"(?:```|~~~) *+(?i:ad-|leaflet|statblock)")
_SOURCE = re.compile(
    r"""<(?:img|audio|video|source)\b[^<>]*?\s(?:src|poster)\s*+=\s*+"""
    r"""(?:"([^"]*+)"|'([^']*+)'|([^\s<>]++))""",
    re.IGNORECASE,
)
_IMAGE = re.compile(
    r"""(?m)^[ \t>]*+image:[ \t]*+(?:\n[ \t>]*+-[ \t]*+)?["'!\[]*+(?P<target>[^\]"|#\n]++)"""
)


def unindexed_targets(text: str) -> Iterator[str]:
    """In `ad-` fences, HTML tags, and the `image:` of a map or a statblock."""
    if may_name_files(text):
        outline = Outline(text)
        for layer in outline.layers:
            if layer.is_callout:
                yield from (link.target for link in layer.body.scan.links)
        yield from (target for _, target in named_files(outline))


def may_name_files(text: str) -> bool:
    has_fence = ("```" in text or "~~~" in text) and _FENCE.search(text)
    return bool(has_fence or ("<" in text and _SOURCE.search(text)))


def named_files(outline: Outline) -> Iterator[tuple[int, str]]:
    """Those in HTML tags and after `image:`, each with its offset."""
    for block in outline.all_blocks:
        if block.kind == "fence" and block.info in ("leaflet", "statblock"):
            if image := _IMAGE.search(outline.text, block.start, block.end):
                yield image.start("target"), image["target"].strip(" '")
        elif block.kind in ("paragraph", "html", "table", "heading"):
            for source in _SOURCE.finditer(outline.prose, block.start, block.end):
                yield source.start(), unquote(unescape(source[source.lastindex or 0]))
