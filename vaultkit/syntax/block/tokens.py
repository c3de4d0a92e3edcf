"""Two ways to make a block's token: markdown-it's own, and a lighter one for reading."""

from collections.abc import Callable
from typing import Any, Literal

from markdown_it.token import Token
from msgspec import Struct

MakeToken = Callable[[str, str, Literal[-1, 0, 1], int], Any]
"""From the type, tag, nesting and level."""


def full_token(kind: str, tag: str, nesting: Literal[-1, 0, 1], level: int) -> Token:
    return Token(kind, tag, nesting, level=level, block=True)


class LightToken(Struct, gc=False):
    """`Token`'s fields at a fraction of its cost. Rules must assign `attrs` and `meta` whole."""

    type: str
    tag: str
    nesting: int
    level: int
    map: list[int] | None = None
    children: list[Token] | None = None
    content: str = ""
    markup: str = ""
    info: str = ""
    hidden: bool = False
    attrs: Any = None
    meta: Any = None

    def attrSet(self, name: str, value: str) -> None:
        self.attrs[name] = value
