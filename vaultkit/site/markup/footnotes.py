"""Footnotes, numbered in the order of their use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml

from vaultkit.site.markup.outline import Stretch

if TYPE_CHECKING:
    from vaultkit.site.markup.blocks import Blocks
    from vaultkit.site.markup.rendering import Rendering


class Footnotes:
    def __init__(self) -> None:
        self._defined: dict[str, Callable[[], str]] = {}
        self._numbers: dict[str, int] = {}
        self._used: list[Callable[[], str]] = []
        self._list = 0
        """Tells this list's ids from those of the others on the page."""

    def define(self, blocks: Blocks, definitions: dict[str, Stretch]) -> None:
        for label, stretch in definitions.items():
            self._defined[label] = partial(blocks.render, stretch)

    def refer(self, r: Rendering, label: str) -> str:
        key = label.lower()
        if key not in self._defined:
            # Its text is hidden or was never written, and players must not learn which.
            return escapeHtml(f"[^{label}]") if r.for_gm else ""
        if key in self._numbers:
            return self._mark(self._numbers[key], "")
        self._numbers[key] = len(self._used) + 1
        return self._use(r, self._defined[key])

    def add(self, r: Rendering, text: str) -> str:
        return self._use(r, lambda: f"<p>{r.inline(text)}</p>\n")

    def _use(self, r: Rendering, content: Callable[[], str]) -> str:
        if not self._used:
            self._list = r.page.footnote_lists = r.page.footnote_lists + 1
        self._used.append(content)
        return self._mark(len(self._used), f' id="fnref:{self._list}:{len(self._used)}"')

    def _mark(self, number: int, name: str) -> str:
        link = f'<a href="#fn:{self._list}:{number}"{name}>{number}</a>'
        return f'<sup class="footnote-ref">{link}</sup>'

    def render(self, r: Rendering) -> str:
        items = []
        # The list grows meanwhile where one footnote uses another.
        for number, content in enumerate(self._used, 1):
            name = f"{self._list}:{number}"
            back = f'<a class="footnote-back" href="#fnref:{name}" aria-label="Back"></a>'
            items.append(f'<li id="fn:{name}">{content()}{back}</li>\n')
        return f'<ol class="footnotes">\n{"".join(items)}</ol>\n' if items else ""
