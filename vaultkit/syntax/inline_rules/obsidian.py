"""Obsidian's inline syntax as tokens, by the patterns that a note's facts are read with."""

import re

from markdown_it import MarkdownIt

from vaultkit.syntax.inline.comment import COMMENT
from vaultkit.syntax.inline.math import MATH
from vaultkit.syntax.inline.scan import Scan
from vaultkit.syntax.inline.tag import tag as scan_tag
from vaultkit.syntax.inline.wikilink import WIKILINK
from vaultkit.syntax.inline_rules.highlight import highlight, pair_highlights
from vaultkit.syntax.inline_rules.state import InlineState
from vaultkit.syntax.inline_rules.tuning import Rule, TunedInlineParser

_FOOTNOTE = re.compile(r"\[\^([^\] \n]{1,999}+)\]")
_ADDRESS = re.compile(r"://(?:[^\s<>()\[\]\"`|]|\([^\s<>()]{0,200}+\)){1,2000}+")
_SCHEME = re.compile(r"(?<![A-Za-z0-9])https?\Z")
_FIELD = re.compile(
    r"[\[(](?P<key>[^\[\]():\n]{1,200}+)::"
    r"(?P<value>(?:[^\[\]()\n]|\[\[[^\[\]\n]*+\]\]|\[[^\[\]\n]*+\]|\([^()\n]*+\)){0,2000}+)[\])]"
)
_ICON = re.compile(r":(?:Fa[brs]|Li|Ri|Ti|Ib|Ra|Si|Bo[bsx]?|Co|Oc)[A-Z][A-Za-z0-9]{1,40}:")


def wikilink(state: InlineState, silent: bool) -> bool:
    embed = state.src[state.pos] == "!"
    match = WIKILINK.match(state.src, state.pos + embed, state.posMax)
    kind = "wiki_embed" if embed else "wikilink"
    # Looking ahead, a Markdown link would take it for another link within itself, and give up.
    if match is None or (silent and not embed):
        return False
    return state.take(kind, match["inside"], match.end(), silent)


def tag(state: InlineState, silent: bool) -> bool:
    scan = Scan(state.src, state.budget)
    end = scan_tag(scan, state.pos, state.posMax)
    return bool(scan.tags) and state.take("tag", state.src[state.pos + 1 : end], end, silent)


def comment(state: InlineState, silent: bool) -> bool:
    match = COMMENT.match(state.src, state.pos, state.posMax)
    return match is not None and state.take("comment", match[0][2:-2], match.end(), silent)


def math(state: InlineState, silent: bool) -> bool:
    match = MATH.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    kind = "math_display" if match["display"] else "math_inline"
    return state.take(kind, match["display"] or match["inline"], match.end(), silent)


def footnote(state: InlineState, silent: bool) -> bool:
    """`[^label]`, or `^[the footnote itself]`."""
    if silent:
        return False
    if match := _FOOTNOTE.match(state.src, state.pos, state.posMax):
        return state.take("footnote_ref", match[1], match.end(), silent)
    if not state.src.startswith("^[", state.pos, state.posMax):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    return end > 0 and state.take("footnote_inline", state.src[state.pos + 2 : end], end + 1, False)


def field(state: InlineState, silent: bool) -> bool:
    """Dataview's `[key:: value]`, and `(key:: value)`, which shows no key."""
    match = None if silent else _FIELD.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    token = state.push("field", "", 0)
    token.content = match["value"].strip()
    token.info = match["key"].strip() if match[0][0] == "[" else ""
    state.pos = match.end()
    return True


def colon(state: InlineState, silent: bool) -> bool:
    """A bare web address, a field's `::`, or the name of an icon that only a plugin has."""
    src, at = state.src, state.pos
    if silent:
        return False
    if src.startswith(":: ", at, state.posMax):
        state.pending += ":"
        state.pos += 2
        return True
    if icon := _ICON.match(src, at, state.posMax):
        state.pos = icon.end()
        return True
    if state.linkLevel or not src.startswith("://", at):
        return False
    scheme = _SCHEME.search(state.pending[-6:])
    rest = scheme and _ADDRESS.match(src, at, state.posMax)
    if not (scheme and rest):
        return False
    state.pending = state.pending.removesuffix(scheme[0])
    address = ":" + rest[0][1:].rstrip(".,:;!?'*_~=")
    return state.take("address", scheme[0] + address, at + len(address), False)


def obsidian_inline_plugin(md: MarkdownIt) -> None:
    """Obsidian's inline rules, for a parser that has the tuning."""
    assert isinstance(md.inline, TunedInlineParser)
    rules: dict[Rule, str] = {
        wikilink: "[!",
        footnote: "[^",
        tag: "#",
        comment: "%",
        math: "$",
        highlight: "=",
        colon: ":",
    }
    for rule, signs in rules.items():
        md.inline.openers[rule.__name__] = signs
        md.inline.ruler.before("link", rule.__name__, rule)
    last: Rule = field
    md.inline.openers["field"] = "[("
    md.inline.ruler.push("field", last)
    md.inline.ruler2.before("fragments_join", "highlight", pair_highlights)
