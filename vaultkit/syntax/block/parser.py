"""The one Markdown parser. Reading takes its blocks alone, and rendering the text in them too."""

from functools import cache

from markdown_it import MarkdownIt

from vaultkit.syntax.block.comment import comment
from vaultkit.syntax.block.footnote import footnote
from vaultkit.syntax.block.math import math
from vaultkit.syntax.block.quote import quote
from vaultkit.syntax.block.state import State
from vaultkit.syntax.block.tokens import LightToken
from vaultkit.syntax.block.tuning import TunedBlockParser, tuning_plugin
from vaultkit.syntax.limits import MAX_NESTING, Budget
from vaultkit.syntax.positions import Lines


def obsidian_plugin(md: MarkdownIt) -> None:
    """Obsidian's block rules, for a parser that has the tuning."""
    assert isinstance(md.block, TunedBlockParser)
    ruler = md.block.ruler
    ruler.openers |= {"comment": "%", "math": "$", "footnote_def": "["}
    ruler.at("blockquote", quote, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    ruler.before("table", "comment", comment, {"alt": ["paragraph", "reference", "blockquote"]})
    ruler.before("table", "math", math, {"alt": ["paragraph", "reference"]})
    # Ahead of link definitions, or `[^1]: [[Note]]` would be taken for one.
    ruler.before("reference", "footnote_def", footnote, {"alt": ["paragraph", "reference"]})


def _make_block_parser() -> MarkdownIt:
    options = {"maxNesting": MAX_NESTING, "breaks": True, "inline_definitions": True}
    md = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    # Targets stay as typed: one in the vault is resolved by name, and browsers encode the others.
    md.normalizeLink = md.normalizeLinkText = str  # type: ignore[assignment]
    # A refused link would be left as text, target and all. The site allows only a few schemes.
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    return md.use(tuning_plugin).use(obsidian_plugin)


def make_parser() -> MarkdownIt:
    from vaultkit.syntax.inline_rules.obsidian import obsidian_inline_plugin
    from vaultkit.syntax.inline_rules.tuning import inline_tuning_plugin

    return _make_block_parser().use(inline_tuning_plugin).use(obsidian_inline_plugin)


_shared_parser = cache(_make_block_parser)


def parse_blocks(lines: Lines, first_line: int, budget: Budget) -> State:
    """The block tokens from one line on, with no inline parsing. Raises `TooLargeError`."""
    md = _shared_parser()
    state = State(lines, md, {}, LightToken, budget)
    md.block.tokenize(state, first_line, state.lineMax)
    budget.spend(len(state.tokens), state.lineMax)
    return state
