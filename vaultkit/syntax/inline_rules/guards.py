"""Quick ways through the stock rules that are slow, or have no bound."""

import re

from markdown_it import rules_inline
from markdown_it.common.html_re import HTML_TAG_RE
from markdown_it.common.utils import isLinkClose, isLinkOpen

from vaultkit.syntax.inline_rules.state import InlineState

_PLAIN_LINK = re.compile(
    r"""\[(?P<text>[^\[\]\\`<$%]*+)\]"""
    r"""\((?P<href>(?:[^\x00-\x20\x7f()\\&<]++|&(?!#?\w*+;))++)"""
    r"""(?: "(?P<title>[^"\\&\n]++)")?\)"""
)
_SLOW_LINK_COST = 12
_HTML_TAG = re.compile(HTML_TAG_RE.pattern.removeprefix("^"))
_ENTITY = re.compile(r"&#?\w{1,32};")


def link(state: InlineState, silent: bool) -> bool:
    """The stock rule reads a link's text twice, and its target a character at a time."""
    plain = _PLAIN_LINK.match(state.src, state.pos, state.posMax)
    if plain is None:
        state.budget.spend(_SLOW_LINK_COST, 1)
        return rules_inline.link(state, silent)
    href = state.md.normalizeLink(plain["href"])
    if not state.md.validateLink(href):
        return rules_inline.link(state, silent)
    if not silent:
        opening = state.push("link_open", "a", 1)
        title = plain["title"]
        opening.attrs = {"href": href, "title": title} if title else {"href": href}
        outer_end = state.posMax
        state.pos, state.posMax = plain.span("text")
        state.linkLevel += 1
        state.md.inline.tokenize(state)
        state.linkLevel -= 1
        state.posMax = outer_end
        state.push("link_close", "a", -1)
    state.pos = plain.end()
    return True


def image(state: InlineState, silent: bool) -> bool:
    plain = _PLAIN_LINK.match(state.src, state.pos + 1, state.posMax)
    if plain is None:
        return state.src.startswith("![", state.pos) and rules_inline.image(state, silent)
    source = state.md.normalizeLink(plain["href"])
    if not state.md.validateLink(source):
        return rules_inline.image(state, silent)
    if not silent:
        words = state.md.inline.parse(plain["text"], state.md, state.env, [])
        token = state.push("image", "img", 0)
        token.attrs = {"src": source, "alt": ""}
        token.children, token.content = words or None, plain["text"]
        if plain["title"]:
            token.attrs["title"] = plain["title"]
    state.pos = plain.end()
    return True


def html_inline(state: InlineState, silent: bool) -> bool:
    """The stock rule copies the rest of the text at each `<`."""
    match = _HTML_TAG.match(state.src, state.pos)
    if match is None:
        if state.src.startswith(("<!", "<?"), state.pos):
            state.budget.spend((len(state.src) - state.pos) // 10, 1)
        return False
    if not silent:
        state.linkLevel += isLinkOpen(match[0]) - isLinkClose(match[0])
    return state.take("html_inline", match[0], match.end(), silent)


def entity(state: InlineState, silent: bool) -> bool:
    if not _ENTITY.match(state.src, state.pos):
        return False
    state.budget.spend(len(state.src) // 10_000, 1)
    return rules_inline.entity(state, silent)
