"""markdown-it's inline state, with a budget and a choice of token."""

from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from vaultkit.syntax.block.tokens import MakeToken
from vaultkit.syntax.limits import Budget


class InlineState(StateInline):
    # A plain attribute, in place of the base class's slower property.
    src: str = ""

    def __init__(
        self, src: str, md: MarkdownIt, env: EnvType, make_token: MakeToken, budget: Budget
    ) -> None:
        super().__init__(src, md, env, [])
        self.make_token = make_token
        self.budget = budget

    def pushPending(self) -> Token:
        token: Token = self.make_token("text", "", 0, self.pendingLevel)
        token.content = self.pending
        self.tokens.append(token)
        self.pending = ""
        return token

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if self.pending:
            self.pushPending()
        if nesting < 0:
            self.level -= 1
            self.delimiters = self._prev_delimiters.pop()
        token: Token = self.make_token(ttype, tag, nesting, self.level)
        self.tokens.append(token)
        if nesting > 0:
            self.level += 1
            self._prev_delimiters.append(self.delimiters)
            self.delimiters = []
            self.tokens_meta.append({"delimiters": self.delimiters})
        self.pendingLevel = self.level
        self.budget.spend(1, 1)
        return token

    def take(self, kind: str, content: str, end: int, silent: bool) -> bool:
        """Ends a rule that has found one token."""
        if not silent:
            self.push(kind, "", 0).content = content
        self.pos = end
        return True
