"""A note's blocks, and the stretch of them that each heading or block id names."""

from bisect import bisect_right
from functools import cached_property, lru_cache

from vaultkit.syntax.block.parser import parse_blocks
from vaultkit.syntax.body import BLOCK_ID, lines_of, lines_spanned
from vaultkit.syntax.facts import Heading, Named
from vaultkit.syntax.limits import Budget

Stretch = tuple[int, int]
"""The indexes of a first token and of the one after the last."""


class Outline:
    """Shared by every page that embeds the text, so its tokens are never changed."""

    def __init__(self, text: str) -> None:
        self.lines = lines_of(text.replace("\0", "\ufffd"))
        state = parse_blocks(self.lines, 0, Budget())
        self.tokens = state.tokens
        self.starts = state.starts
        self.references = state.env.get("references")

    def end_of(self, index: int) -> int:
        """The index after the block that starts at `index`."""
        return self._ends.get(index, index + 1)

    @cached_property
    def _ends(self) -> dict[int, int]:
        ends, opened = {}, []
        for index, token in enumerate(self.tokens):
            if token.nesting > 0:
                opened.append(index)
            elif token.nesting < 0:
                ends[opened.pop()] = index + 1
        return ends

    @cached_property
    def _targets(self) -> list[int]:
        """The outermost blocks, and list items at any depth."""
        return [
            index
            for index, token in enumerate(self.tokens)
            if (token.level == 0 and token.nesting >= 0) or token.type == "list_item_open"
        ]

    def _target_at(self, line: int) -> int:
        """The place in `_targets` of the last one to start by a line, which counts from 1."""
        place = bisect_right(
            self._targets, line - 1, key=lambda index: lines_spanned(self.tokens[index])[0]
        )
        return max(place - 1, 0)

    def section(self, heading: Heading) -> Stretch:
        place = self._target_at(heading.span.line)
        for later in range(place + 1, len(self._targets)):
            token = self.tokens[self._targets[later]]
            if token.type == "heading_open" and int(token.tag[1]) <= heading.level:
                return self._targets[place], self._targets[later]
        return self._targets[place], len(self.tokens)

    def block(self, block_id: Named) -> Stretch:
        place = self._target_at(block_id.span.line)
        start = self._targets[place]
        alone = self.tokens[start].type == "paragraph_open" and BLOCK_ID.match(
            self.tokens[start + 1].content
        )
        if alone and place:
            place -= 1
        in_quote = ">" in self.lines.texts[block_id.span.line - 1].lstrip()[:1]
        while (alone or in_quote) and self.tokens[self._targets[place]].level:
            place -= 1
        return self._targets[place], self.end_of(self._targets[place])

    def size(self, stretch: Stretch) -> int:
        """In characters."""
        start, end = stretch
        if start == end:
            return 0
        last = next((t.map[0] for t in self.tokens[end : end + 300] if t.map), -1)
        return self.lines.begins[last] - self.lines.begins[lines_spanned(self.tokens[start])[0]]

    @cached_property
    def footnotes(self) -> dict[str, Stretch]:
        return {
            token.meta["label"].lower(): (index + 1, self.end_of(index) - 1)
            for index, token in enumerate(self.tokens)
            if token.type == "footnote_reference_open"
        }


outline_of = lru_cache(maxsize=32)(Outline)
