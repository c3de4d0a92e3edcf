"""Fenced blocks: code, and what plugins make of theirs. No plugin's code is ever run."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml

from vaultkit.site.markup.answers import missing, render_answer
from vaultkit.site.markup.callouts import fenced_callout
from vaultkit.site.markup.code import render_code
from vaultkit.site.markup.embeds import wiki_embed
from vaultkit.site.markup.statblock import render_statblock
from vaultkit.syntax.inline.wikilink import WIKILINK

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_DIAGRAM_COMMENT = re.compile(r"^[ \t]*+%%(?!\{).*+\n", re.MULTILINE)
_MAP_IMAGE = re.compile(r"^[ \t]*+image:(.*+(?:\n[ \t]*+-.*+)*+)", re.MULTILINE)


def render_fence(r: Rendering, info: str, text: str) -> str:
    language = info.split(maxsplit=1)[0].lower() if info else ""
    if language.startswith("ad-"):
        return fenced_callout(r, language.removeprefix("ad-"), text)
    if language in ("dataviewjs", "query", "tasks") or language.startswith("meta-bind"):
        return r.slot(missing("This part only works in Obsidian."))
    match language:
        case "dataview":
            return render_answer(r, text)
        case "statblock":
            return render_statblock(r, text)
        case "leaflet":
            return _map(r, text)
        case "mermaid":
            r.page.has_diagram = True
            return f'<pre class="mermaid">{escapeHtml(_DIAGRAM_COMMENT.sub("", text))}</pre>\n'
        case "vaultkit":
            html = r.library.extras.rule_blocks.get(r.path, {}).get(text.strip())
            if html is not None or not r.for_gm:
                return r.slot(html or "")
            language = "yaml"
    return render_code(language, text, r.page.budget)


def _map(r: Rendering, text: str) -> str:
    """Its picture, without the markers."""
    typed = found[1] if (found := _MAP_IMAGE.search(text)) else ""
    link = WIKILINK.search(typed)
    name = link["inside"] if link else typed.strip().strip("\"'")
    image = wiki_embed(r, name) if name else ""
    return image and f"<div>{image}</div>\n"
