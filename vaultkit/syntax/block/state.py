"""markdown-it's block state, set up a line at a time and not a character at a time."""

from operator import add
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from vaultkit.syntax.block.tokens import MakeToken
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Lines


class State(StateBlock):
    # A plain attribute, in place of the base class's slower property.
    src: str = ""

    def __init__(
        self, lines: Lines, md: MarkdownIt, env: EnvType, make_token: MakeToken, budget: Budget
    ) -> None:
        """The text must end with a line end."""
        self.src = lines.text
        self.md = md
        self.env = env
        self.tokens = []
        self.make_token = make_token
        self.budget = budget

        # The empty text after the last line end is the spare line that the rules expect.
        texts = lines.texts
        self.bMarks = lines.begins[:-1]
        self.eMarks = [begin - 1 for begin in lines.begins[1:]]
        self.tShift = [
            len(text) - len(text.lstrip(" \t")) if text and text[0] in " \t" else 0
            for text in texts
        ]
        self.sCount = self.tShift.copy()
        if "\t" in lines.text:
            for line, shift in enumerate(self.tShift):
                if shift:
                    self.sCount[line] = len(texts[line][:shift].expandtabs(4))
        self.bsCount = [0] * len(texts)
        self.starts = list(map(add, self.bMarks, self.tShift))
        """Where each line's own text starts, past the marks of the quotes and lists around it."""

        self.lineMax = len(texts) - 1
        self.blkIndent = self.line = self.level = 0
        self.ddIndent = self.listIndent = -1
        self.tight = False
        self.parentType = "root"
        self.result = ""
        self._code_enabled = True

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        level = self.level
        if nesting:
            self.level = level + nesting
            if nesting < 0:
                level -= 1
        token: Token = self.make_token(ttype, tag, nesting, level)
        self.tokens.append(token)
        if len(self.tokens) > self.budget.left:
            self.budget.spend(len(self.tokens), self.line + 1)
        return token

    def push_inline(self, content: str, line: int, end_line: int) -> None:
        token = self.make_token("inline", "", 0, self.level)
        self.tokens.append(token)
        token.content = content
        token.map = [line, end_line]
        token.children = []

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:
        if self.level or indent or begin >= end:
            return super().getLines(begin, end, indent, keepLastLF)
        # Outside quotes and lists there is nothing to take off the lines.
        return self.src[self.bMarks[begin] : self.eMarks[end - 1] + keepLastLF]

    def is_outside(self, line: int) -> bool:
        """Whether a line has text that is indented too little for the list item being read."""
        return self.sCount[line] < self.blkIndent and not self.isEmpty(line)
