"""A plugin that makes markdown-it's inline parser faster and bounded, with the same result."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from vaultkit.syntax.block.tokens import LightToken
from vaultkit.syntax.inline_rules import guards
from vaultkit.syntax.inline_rules.state import InlineState
from vaultkit.syntax.limits import MAX_NESTING, Budget

Rule = Callable[[Any, bool], bool]

_STEP_COST = 3
_LONGEST_PENDING = 2000


def _full_token(kind: str, tag: str, nesting: Literal[-1, 0, 1], level: int) -> Token:
    return Token(kind, tag, nesting, level=level)


class TunedInlineParser(ParserInline):
    """Leaps from sign to sign, and tries only the rules that can start with each."""

    def __init__(self, stock: ParserInline) -> None:
        self.ruler, self.ruler2 = stock.ruler, stock.ruler2
        self.openers: dict[str, str] = {
            "text": "",
            "newline": "\n",
            "escape": "\\",
            "backticks": "`",
            "strikethrough": "~",
            "emphasis": "*_",
            "link": "[",
            "image": "!",
            "autolink": "<",
            "html_inline": "<",
            "entity": "&",
        }
        """By rule name. Every rule must be listed before the first text is parsed."""

    @cached_property
    def _choices(self) -> dict[str, list[Rule]]:
        choices: dict[str, list[Rule]] = {}
        for name, rule in zip(self.ruler.get_active_rules(), self.ruler.getRules(""), strict=True):
            for sign in self.openers[name]:
                choices.setdefault(sign, []).append(rule)
        return choices

    @cached_property
    def sign(self) -> re.Pattern[str]:
        """Text without one of these is plain."""
        return re.compile(f"[{re.escape("".join(self._choices))}\\]]")

    @cached_property
    def _pairing_rules(self) -> list[Callable[[Any], None]]:
        rules = zip(self.ruler2.get_active_rules(), self.ruler2.getRules(""), strict=True)
        return [rule for name, rule in rules if name != "fragments_join"]

    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        if src and not self.sign.search(src):
            tokens.append(Token("text", "", 0, content=src))
            return tokens
        state = InlineState(src, md, env, _full_token, env.get("budget") or Budget())
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        tokens += state.tokens
        return tokens

    def parse_lightly(self, src: str, md: MarkdownIt, env: EnvType) -> list[Token]:
        """Light tokens, with text left in pieces. Spends `env["budget"]`."""
        state = InlineState(src, md, env, LightToken, env["budget"])
        self.tokenize(state)
        if state.delimiters or any(meta and meta["delimiters"] for meta in state.tokens_meta):
            for rule in self._pairing_rules:
                rule(state)
        return state.tokens

    def tokenize(self, state: InlineState) -> None:  # type: ignore[override]
        src, end, find_sign, choices = state.src, state.posMax, self.sign.search, self._choices
        while (start := state.pos) < end:
            # Adding to a long text copies all of it.
            if len(state.pending) > _LONGEST_PENDING:
                state.pushPending()
            sign = find_sign(src, start, end) if state.level < MAX_NESTING else None
            state.pos = at = sign.start() if sign else end
            state.pending += src[start:at]
            if sign is None:
                break
            state.budget.spend(_STEP_COST, 1)
            for rule in choices.get(src[at], ()):
                if rule(state, False):
                    break
            else:
                state.pending += src[at]
                state.pos = at + 1
        if state.pending:
            state.pushPending()

    def skipToken(self, state: InlineState) -> None:  # type: ignore[override]
        start = state.pos
        state.budget.spend(1, 1)
        if start in state.cache:
            state.pos = state.cache[start]
            return
        if state.level >= MAX_NESTING:
            state.pos = state.posMax + 1
        elif rules := self._choices.get(state.src[start]):
            state.budget.spend(_STEP_COST, 1)
            state.level += 1
            if not any(rule(state, True) for rule in rules):
                state.pos = start + 1
            state.level -= 1
        else:
            sign = self.sign.search(state.src, start, state.posMax)
            state.pos = max(start + 1, sign.start() if sign else state.posMax)
        state.cache[start] = state.pos


def inline_tuning_plugin(md: MarkdownIt) -> None:
    md.inline = TunedInlineParser(md.inline)
    rules: dict[str, Rule] = {
        "link": guards.link,
        "image": guards.image,
        "html_inline": guards.html_inline,
        "entity": guards.entity,
    }
    for name, rule in rules.items():
        md.inline.ruler.at(name, rule)
