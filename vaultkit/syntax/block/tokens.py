"""Two ways to make a block's token: markdown-it's own, and a lighter one for reading."""

from collections.abc import Callable
from typing import Any, Literal

from markdown_it.token import Token
from msgspec import Struct

MakeToken = Callable[..., Any]
"""`full_token` or `LightToken`, which take their arguments in the same order."""


def full_token(
    kind: str,
    tag: str,
    nesting: Literal[-1, 0, 1],
    level: int,
    lines: list[int] | None = None,
    markup: str = "",
    content: str = "",
    children: list[Token] | None = None,
) -> Token:
    return Token(kind, tag, nesting, {}, lines, level, children, content, markup, "", {}, True)


class LightToken(Struct, gc=False):
    """`Token`'s fields at a fraction of its cost. Rules must assign `attrs` and `meta` whole."""

    type: str
    tag: str
    nesting: int
    level: int
    map: list[int] | None = None
    markup: str = ""
    content: str = ""
    children: list[Token] | None = None
    info: str = ""
    hidden: bool = False
    attrs: Any = None
    meta: Any = None

    def attrSet(self, name: str, value: str) -> None:
        self.attrs[name] = value
