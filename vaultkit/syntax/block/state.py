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

TextKind = tuple[str, str, str]
"""The types of a block's opening and closing tokens, and its HTML tag."""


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
        [self.interrupts_text] = md.block.ruler.getRules("paragraph")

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

    def push_text(
        self, kind: TextKind, content: str, line: int, end_line: int, markup: str = ""
    ) -> Token:
        """Pushes a block's three tokens at once, and gives the first."""
        (opener, closer, tag), make, level, tokens = kind, self.make_token, self.level, self.tokens
        opening: Token = make(opener, tag, 1, level, [line, end_line], markup)
        inline = make("inline", "", 0, level + 1, [line, end_line], "", content, [])
        tokens += opening, inline, make(closer, tag, -1, level, None, markup)
        if len(tokens) > self.budget.left:
            self.budget.spend(len(tokens), line + 1)
        return opening

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:
        if self.level or indent or begin >= end:
            return super().getLines(begin, end, indent, keepLastLF)
        # Outside quotes and lists there is nothing to take off the lines.
        return self.src[self.bMarks[begin] : self.eMarks[end - 1] + keepLastLF]

    def is_outside(self, line: int) -> bool:
        """Whether a line has text that is indented too little for the list item being read."""
        return self.sCount[line] < self.blkIndent and not self.isEmpty(line)
