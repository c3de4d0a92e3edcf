"""Quick tests in front of the stock rules that are slow to say no, or have no bound."""

import re

from markdown_it import rules_block

from vaultkit.syntax.block.state import State
from vaultkit.syntax.limits import MAX_DEFINITION_LINES

_LONG_LINE = 100_000
_DIVIDER = re.compile(r"-[- \t]++\n|\*[* \t]++\n|_[_ \t]++\n")
_TABLE_RULE = re.compile(r"[-:|][-:| \t]+\n")
_NO_DEFINITION = re.compile(r"[^\]\\\n]*+\](?!:)")
_WHOLE_DEFINITION = re.compile(
    r"""\[[^\]\\\n]++\]:[ \t]*+[^\s\\]++(?:[ \t]++"[^"\\\n]*+")?[ \t]*+\n[ \t>]*+\["""
)


def table(state: State, line: int, end_line: int, silent: bool) -> bool:
    below = state.bMarks[line + 1] + state.tShift[line + 1]
    if state.src[below : below + 1] not in "|-:" or not _TABLE_RULE.match(state.src, below):
        return False
    state.budget.spend(state.eMarks[line + 1] - below, line + 1)
    return rules_block.table(state, line, end_line, silent)


def reference(state: State, line: int, end_line: int, silent: bool) -> bool:
    """The stock rule reads to the end of the paragraph for each definition in it."""
    start = state.bMarks[line] + state.tShift[line]
    if _NO_DEFINITION.match(state.src, start):
        return False
    reach = 1 if _WHOLE_DEFINITION.match(state.src, start) else MAX_DEFINITION_LINES
    line_max = state.lineMax
    state.lineMax = min(line_max, line + reach)
    state.budget.spend(10 + reach, line + 1)
    found = rules_block.reference(state, line, end_line, silent)
    state.lineMax = line_max
    return found


def hr(state: State, line: int, end_line: int, silent: bool) -> bool:
    if not _DIVIDER.match(state.src, state.bMarks[line] + state.tShift[line]):
        return False
    return rules_block.hr(state, line, end_line, silent)


def html_block(state: State, line: int, end_line: int, silent: bool) -> bool:
    """The stock pattern for a tag takes memory for each attribute."""
    start, end = state.bMarks[line], state.eMarks[line]
    if end - start > _LONG_LINE:
        spaces = state.src.count(" ", start, end) + state.src.count("\t", start, end)
        state.budget.spend(2 * spaces, line + 1)
    return rules_block.html_block(state, line, end_line, silent)
