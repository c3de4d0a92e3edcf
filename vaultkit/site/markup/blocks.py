"""Block tokens to HTML, with each run of text on a line of its own."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from markdown_it.token import Token

from vaultkit.redact.redacted import SHEET_PLACE
from vaultkit.site.markup.callouts import callout_frame
from vaultkit.site.markup.fences import render_fence
from vaultkit.site.markup.ids import block_anchor
from vaultkit.site.markup.math import render_math
from vaultkit.site.markup.outline import Outline, Stretch
from vaultkit.site.markup.raw_html import render_raw
from vaultkit.site.markup.secrets import SECRET, Secrets, render_comment
from vaultkit.site.markup.tasks import task_item
from vaultkit.syntax.body import BLOCK_ID, lines_spanned

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_TASK = re.compile(r"\[(.)\](?:[ \t]|\Z)")


class Blocks:
    """Each method takes the index of a block's first token, and gives its HTML."""

    def __init__(self, rendering: Rendering, outline: Outline, is_note: bool = False) -> None:
        """`is_note` when the outline is of the whole text of the rendering's note."""
        self._r, self._outline, self._tokens = rendering, outline, outline.tokens
        self._next = 0
        self._heading_ids: dict[int, str] = {}
        self._anchors: dict[int, str] = {}
        self._secrets: Secrets | None = None
        self._task_at = -1
        self.headings: list[tuple[int, str, str]] = []
        """The rank, id and HTML of each heading that can be linked to."""
        self.has_sheet = False
        if outline.references:
            rendering.env["references"] = outline.references
        if "[^" in outline.lines.text:
            rendering.footnotes.define(self, outline.footnotes)
        if is_note:
            self._read_note()

    def _read_note(self) -> None:
        r = self._r
        note = r.library.redacted.notes[r.path]
        if note.secrets:
            self._secrets = Secrets(note.secrets, self._outline)
        if not r.trail:
            self._heading_ids = r.page.heading_ids(note.facts)
            for name, block_id in {block_anchor(b): b for b in note.facts.block_ids}.items():
                start = self._outline.block(block_id)[0]
                self._anchors[start] = f'{self._anchors.get(start, "")}<span id="{name}"></span>'

    def render(self, stretch: Stretch | None = None) -> str:
        self._next, end = stretch or (0, len(self._tokens))
        return self._until(end)

    def _until(self, end: int = 1 << 62) -> str:
        """The blocks up to `end`, or to the end of the one that is open."""
        parts, tokens = [], self._tokens
        while (index := self._next) < end:
            token = tokens[index]
            self._next = index + 1
            if token.nesting < 0:
                break
            secrets = self._secrets
            is_secret = secrets is not None and secrets.covers(token)
            if is_secret:
                self._secrets = None
            html = _RENDERERS[token.type](self, token, index)
            self._secrets = secrets
            if is_secret or index in self._anchors:
                html = _marked(html, token, self._anchors.get(index, ""), is_secret)
            parts.append(html)
        return "".join(parts)

    def _text(self, index: int, skip: int = 0) -> str:
        token = self._tokens[index]
        text = token.content[skip:]
        if "^" in text and (block_id := BLOCK_ID.search(text)):
            text = text[: block_id.start()].rstrip()
        if self._secrets:
            text = self._secrets.with_phrases(text, token)
        return self._r.inline(text)

    def _paragraph(self, token: Token, index: int) -> str:
        self._next = index + 3
        self._r.has_block = False
        html = self._text(index + 1, 4 if index == self._task_at else 0)
        if not html.replace("<br>", "").strip():
            return ""
        if token.hidden:
            return f"{html}\n"
        return f'<div class="paragraph">{html}</div>\n' if self._r.has_block else f"<p>{html}</p>\n"

    def _heading(self, token: Token, index: int) -> str:
        self._next = index + 3
        html, tag = self._text(index + 1), token.tag
        name = self._heading_ids.get(lines_spanned(token)[0] + 1)
        if name is None:
            return f"<{tag}>{html}</{tag}>\n"
        self.headings.append((int(tag[1]), name, html))
        anchor = f'<a class="vk-anchor" href="#{name}" aria-label="Link to this heading"></a>'
        return f'<{tag} id="{name}">{html}{anchor}</{tag}>\n'

    def _container(self, token: Token, index: int) -> str:
        start = f' start="{token.attrs["start"]}"' if token.attrs else ""
        return f"<{token.tag}{start}>\n{self._until()}</{token.tag}>\n"

    def _item(self, token: Token, index: int) -> str:
        opens_with_text = self._tokens[index + 1].type == "paragraph_open"
        task = _TASK.match(self._tokens[index + 2].content) if opens_with_text else None
        if task is None:
            return f"<li>{self._until()}</li>\n"
        self._task_at = index + 1
        return task_item(task[1], self._until())

    def _callout(self, token: Token, index: int) -> str:
        title = self._text(index + 2)
        self._next = index + 4
        fold, metadata = token.meta["fold"], token.meta["metadata"]
        return callout_frame(token.info, title, self._until(), fold, metadata)

    def _table(self, token: Token, index: int) -> str:
        return f'<div class="table-wrap"><table>\n{self._until()}</table></div>\n'

    def _row(self, token: Token, index: int) -> str:
        first = self._tokens[index + 2].content
        html = self._until()
        # A block id on the line below a table is parsed as one more row.
        return "" if first.startswith("^") and BLOCK_ID.match(first) else f"<tr>{html}</tr>\n"

    def _cell(self, token: Token, index: int) -> str:
        self._next = index + 3
        style = f' style="{token.attrs["style"]}"' if token.attrs else ""
        return f"<{token.tag}{style}>{self._text(index + 1)}</{token.tag}>"

    def _html(self, token: Token, index: int) -> str:
        if token.content.strip() != SHEET_PLACE:
            return render_raw(self._r, token.content)
        if self.has_sheet:
            return ""
        self.has_sheet = True
        return self._r.slot(self._r.library.extras.sheets.get(self._r.path, ""))

    def _fence(self, token: Token, index: int) -> str:
        return render_fence(self._r, token.info.strip(), token.content)

    def _math(self, token: Token, index: int) -> str:
        return f"{render_math(self._r, token.content, display=True)}\n"

    def _comment(self, token: Token, index: int) -> str:
        html = render_comment(self._r, token.content)
        return html and f"<p>{html}</p>\n"

    def _rule(self, token: Token, index: int) -> str:
        return "<hr>\n"

    def _definition(self, token: Token, index: int) -> str:
        if token.nesting:
            self._next = self._outline.end_of(index)
        return ""


def _marked(html: str, token: Token, anchor: str, is_secret: bool) -> str:
    if token.tag in ("li", "tr", "thead", "tbody"):
        opening, _, rest = html.partition(">")
        return html and f"{opening}{' data-secret' if is_secret else ''}>{anchor}{rest}"
    return f"{anchor}<div {SECRET}>{html}</div>\n" if is_secret and html else anchor + html


_RENDERERS = {
    "paragraph_open": Blocks._paragraph,
    "heading_open": Blocks._heading,
    "bullet_list_open": Blocks._container,
    "ordered_list_open": Blocks._container,
    "blockquote_open": Blocks._container,
    "thead_open": Blocks._container,
    "tbody_open": Blocks._container,
    "list_item_open": Blocks._item,
    "callout_open": Blocks._callout,
    "table_open": Blocks._table,
    "tr_open": Blocks._row,
    "th_open": Blocks._cell,
    "td_open": Blocks._cell,
    "html_block": Blocks._html,
    "fence": Blocks._fence,
    "code_block": Blocks._fence,
    "math_block": Blocks._math,
    "comment_block": Blocks._comment,
    "hr": Blocks._rule,
    "definition": Blocks._definition,
    "footnote_reference_open": Blocks._definition,
}
