"""Values from YAML: a note's shown properties, and the keys of a statblock."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from markdown_it.common.utils import escapeHtml

from vaultkit.site.markup.links import external_opening, wikilink, wrapped
from vaultkit.syntax.inline.wikilink import WIKILINK

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering


def label_of(key: Any) -> str:
    """A key of two letters is taken for initials."""
    words = str(key).replace("_", " ")
    return words.upper() if len(words) == 2 else words[:1].upper() + words[1:]


def unquoted_link(value: Any) -> str | None:
    """YAML reads `[[Name]]` as a list in a list."""
    match value:
        case [[str(name)]]:
            return f"[[{name}]]"
    return None


def render_value(r: Rendering, value: Any, markdown: bool = True) -> str:
    """Without `markdown`, only links count, as in Obsidian's view of properties."""
    r.page.budget.spend(2, 1)
    match unquoted_link(value) or value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case list() | tuple():
            return ", ".join(filter(None, [render_value(r, item, markdown) for item in value]))
        case dict():
            return ", ".join(
                f"{escapeHtml(label_of(key))} {render_value(r, item, markdown)}"
                for key, item in value.items()
            )
        case text:
            return r.inline(str(text)) if markdown else _with_links(r, str(text))


def _with_links(r: Rendering, text: str) -> str:
    if text.startswith(("https://", "http://")) and " " not in text:
        return wrapped(external_opening(r, text), escapeHtml(text))
    pieces = enumerate(WIKILINK.split(text))
    return "".join([wikilink(r, piece) if n % 2 else escapeHtml(piece) for n, piece in pieces])
