"""HTML that a note typed, on its way to the cleaner.

Links and media in it are made again as Markdown's are. The cleaner drops any that this misses.
"""

from __future__ import annotations

import re
from html import unescape
from typing import TYPE_CHECKING

from vaultkit.site.markup.embeds import markdown_embed
from vaultkit.site.markup.links import markdown_opening
from vaultkit.site.markup.secrets import render_comment

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_NOTABLE = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)|%%(?P<aside>[^\n]*?)%%"
    r"|<(?P<tag>a|img|iframe|audio|video|source|embed|object|textarea|xmp|plaintext|noembed)"
    r"""(?=[\s/>])(?P<attributes>(?:[^<>"']++|"[^"]*+"|'[^']*+')*+)>""",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")


def render_raw(r: Rendering, html: str) -> str:
    r.has_html = True
    r.page.budget.spend(html.count("<"), 1)
    return _NOTABLE.sub(lambda found: _replacement(r, found), html)


def _replacement(r: Rendering, found: re.Match[str]) -> str:
    if found["tag"] is None:
        return render_comment(r, found["comment"] or found["aside"] or "")
    pairs = _ATTRIBUTE.findall(found["attributes"])
    values = {name.lower(): unescape("".join(value)).strip() for name, *value in pairs}
    if found["tag"].lower() == "a":
        return markdown_opening(r, values.get("href", ""), values.get("title", "")) or "<a>"
    label = values.get("alt") or values.get("title", "")
    if (width := values.get("width", "").removesuffix("px")).isdecimal():
        label += f"|{width}"
    return markdown_embed(r, values.get("src") or values.get("data", ""), label)
