"""A plugin that makes markdown-it's block parser faster and bounded, with the same tokens."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_block import ParserBlock
from markdown_it.ruler import Ruler
from markdown_it.token import Token
from markdown_it.utils import EnvType

from vaultkit.syntax.block import guards
from vaultkit.syntax.block.paragraph import heading, paragraph
from vaultkit.syntax.block.state import State
from vaultkit.syntax.block.tokens import full_token
from vaultkit.syntax.limits import MAX_NESTING, Budget, TooLargeError
from vaultkit.syntax.positions import Lines

Rule = Callable[[Any, int, int, bool], bool]

_INDENTED = "\t"
"""Stands for the first character of a line that is indented like code."""
_BLOCK_COST = 3


class FirstCharacterRuler(Ruler[Rule]):
    """Tries only the rules that can start with a line's first character."""

    def __init__(self) -> None:
        super().__init__()
        self.openers: dict[str, str] = {
            "code": _INDENTED,
            "fence": "`~",
            "blockquote": ">",
            "hr": "*-_",
            "list": "*-+0123456789",
            "reference": "[",
            "html_block": "<",
            "heading": "#",
        }
        """By rule name. A rule that is not listed is tried on every line."""
        self._choices: dict[str, dict[str, list[Rule]]] = {}

    def __compile__(self) -> None:
        super().__compile__()
        assert self.__cache__ is not None
        names = {rule.fn: rule.name for rule in self.__rules__}
        self._choices = {}
        for chain, rules in self.__cache__.items():
            openers = [(rule, self.openers.get(names[rule])) for rule in rules]
            self._choices[chain] = {
                first: [rule for rule, own in openers if own is None or (first and first in own)]
                for first in ["", *"".join(self.openers.values())]
            }
            self.__cache__[chain] = [_any_of(self._choices[chain])]

    def choices(self, chain: str) -> dict[str, list[Rule]]:
        """A chain's rules by first character, with those for any other under the empty text."""
        if self.__cache__ is None:
            self.__compile__()
        return self._choices[chain]


def _any_of(choices: dict[str, list[Rule]]) -> Rule:
    others = choices[""]

    def any_rule(state: State, line: int, end_line: int, silent: bool) -> bool:
        first = state.src[state.bMarks[line] + state.tShift[line]]
        for rule in choices.get(first, others):  # noqa: SIM110 - a generator is twice as slow
            if rule(state, line, end_line, silent):
                return True
        return False

    return any_rule


class TunedBlockParser(ParserBlock):
    """Raises `TooLargeError` where the stock parser would hang or drop text silently."""

    ruler: FirstCharacterRuler

    def __init__(self, stock: ParserBlock) -> None:
        self.ruler = FirstCharacterRuler()
        self.ruler.__rules__ = stock.ruler.__rules__

    def parse(self, src: str, md: MarkdownIt, env: EnvType, outTokens: list[Token]) -> list[Token]:
        # Without a last line end, the table rule can read past the end of the text.
        lines = Lines(src if src.endswith("\n") else src + "\n")
        state = State(lines, md, env, full_token, Budget())
        self.tokenize(state, 0, state.lineMax)
        outTokens += state.tokens
        return outTokens

    def tokenize(self, state: State, startLine: int, endLine: int) -> None:  # type: ignore[override]
        choices = self.ruler.choices("")
        others = choices[""]
        src, begins, shifts, ends = state.src, state.bMarks, state.tShift, state.eMarks
        line = startLine
        spaced = False
        while line < endLine:
            while line < state.lineMax and begins[line] + shifts[line] >= ends[line]:
                line += 1
            state.line = line
            if line >= endLine or (depth := state.sCount[line] - state.blkIndent) < 0:
                break
            if state.level >= MAX_NESTING:
                raise TooLargeError("quotes and lists are nested too deeply here", line + 1)
            state.starts[line] = start = begins[line] + shifts[line]
            state.budget.left -= _BLOCK_COST
            first = _INDENTED if depth >= 4 else src[start]
            for rule in choices.get(first, others):
                if rule(state, line, endLine, False):
                    break
            state.tight = not spaced
            line = state.line
            if line <= endLine and begins[line - 1] + shifts[line - 1] >= ends[line - 1]:
                spaced = True
            if line < endLine and begins[line] + shifts[line] >= ends[line]:
                spaced = True
                state.line = line = line + 1


def tuning_plugin(md: MarkdownIt) -> None:
    md.block = TunedBlockParser(md.block)
    md.block.ruler.at("table", guards.table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.at("reference", guards.reference)
    md.block.ruler.at("hr", guards.hr, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    md.block.ruler.at(
        "html_block", guards.html_block, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    md.block.ruler.at("heading", heading, {"alt": ["paragraph", "reference", "blockquote"]})
    md.block.ruler.at("paragraph", paragraph)
    md.block.ruler.disable("lheading")
