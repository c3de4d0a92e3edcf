"""A run of text to its inline tokens."""

from functools import cache

from markdown_it.token import Token
from markdown_it.utils import EnvType

from vaultkit.syntax.block.parser import make_parser
from vaultkit.syntax.inline_rules.tuning import TunedInlineParser

_parser = cache(make_parser)


def inline_tokens(text: str, env: EnvType) -> list[Token] | None:
    """None for plain words. `env` has the `budget`, and any link `references`."""
    md = _parser()
    assert isinstance(md.inline, TunedInlineParser)
    return md.inline.parse_lightly(text, md, env) if md.inline.sign.search(text) else None
