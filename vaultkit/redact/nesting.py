"""Lists as their writer meant them: what is indented under an item belongs to it.

Markdown nests only what reaches the item's text, so two spaces under `1.` start another list.
"""

import re

from msgspec.structs import replace

from vaultkit.syntax.outline import Block

_MARGIN = re.compile(r"[ \t>]*+")
_NUMBERED = re.compile(r"[ \t>]*+\d")
_BULLET = re.compile(r"[ \t>]*+[-*+][ \t]")
_ADOPTING = "adopting"
"""Marks an item that has been given more than Markdown nests in it."""


def nested_by_indent(text: str, blocks: list[Block]) -> list[Block]:
    """One level of blocks. Those given are left as they are."""
    nested: list[Block] = []
    for block in blocks:
        above = nested[-1] if nested and nested[-1].kind == "list" else None
        if block.kind == "list":
            if not (above and _goes_on(text, above, block)):
                nested.append(above := replace(block, children=[]))
            for item in block.children:
                _add_item(text, above, item)
        elif above and block.kind != "heading" and _is_under(text, above.children[-1], block):
            last = above.children[-1]
            last.children.append(block)
            last.info, last.end, above.end = _ADOPTING, block.end, block.end
        else:
            nested.append(block)
    return nested


def _goes_on(text: str, above: Block, block: Block) -> bool:
    """Whether a list starts under the last item above, or takes up a list that this broke off."""
    last = above.children[-1]
    return last.info == _ADOPTING or _is_under(text, last, block)


def _add_item(text: str, items: Block, item: Block) -> None:
    last = items.children[-1] if items.children else None
    if last and _is_under(text, last, item):
        if last.info != _ADOPTING or last.children[-1].kind != "list":
            last.children.append(Block("list", item.start, item.end))
        last.children[-1].children.append(item)
        last.info, last.end, last.children[-1].end = _ADOPTING, item.end, item.end
    else:
        items.children.append(replace(item, children=[*item.children]))
    items.end = item.end


def _is_under(text: str, item: Block, block: Block) -> bool:
    """Indented further, or a bullet on the line below a numbered item."""
    outer, inner = _margin(text, item), _margin(text, block)
    if outer == inner and block.start == item.end + 1:
        return bool(_NUMBERED.match(text, item.start) and _BULLET.match(text, block.start))
    return inner.startswith(" ", len(outer))


def _margin(text: str, block: Block) -> str:
    margin = _MARGIN.match(text, block.start)
    return margin[0].expandtabs(4) if margin else ""
