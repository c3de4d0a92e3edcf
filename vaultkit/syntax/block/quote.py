"""Quotes and callouts.

In Obsidian any line of text without `>` stays in the quote above it, even within a fence.
CommonMark allows that only in a paragraph.
"""

import re

from vaultkit.syntax.block.state import State

CALLOUT = re.compile(
    r"\[!(?P<type>[^\]|\n]++)(?:\|(?P<metadata>[^\]\n]*+))?\](?P<fold>[+-]?)(?:[ \t]++|(?=\n))"
)
_TITLE = "callout_title_open", "callout_title_close", "div"
_MARK = re.compile(r">([ \t]*)")


def callout_type(typed: str) -> str:
    return "-".join(typed.lower().split())


def quote(state: State, line: int, end_line: int, silent: bool) -> bool:
    if state.is_code_block(line):
        return False
    if silent:
        return True
    parent, state.parentType = state.parentType, "blockquote"
    end = _end_of_quote(state, line, end_line)
    state.budget.spend(2 * (end - line), line + 1)
    columns = (state.bMarks, state.tShift, state.sCount, state.bsCount)
    saved = [column[line:end] for column in columns]
    for inner in range(line, end):
        _take_mark(state, inner)
    outer = state.blkIndent, state.listIndent, state.lineMax
    state.blkIndent, state.listIndent, state.lineMax = 0, -1, end

    callout = CALLOUT.match(state.src, state.starts[line])
    kind, tag = ("callout", "div") if callout else ("blockquote", "blockquote")
    opening = state.push(f"{kind}_open", tag, 1)
    opening.map = [line, end]
    if callout:
        opening.info = callout_type(callout["type"])
        opening.meta = {"fold": callout["fold"], "metadata": callout["metadata"] or ""}
        state.starts[line] = callout.end()
        title = state.src[callout.end() : state.eMarks[line]].strip()
        state.push_text(_TITLE, title, line, line + 1)
    state.md.block.tokenize(state, line + bool(callout), end)
    opening.markup = state.push(f"{kind}_close", tag, -1).markup = ">"

    state.blkIndent, state.listIndent, state.lineMax = outer
    for column, values in zip(columns, saved, strict=True):
        column[line:end] = values
    state.parentType = parent
    state.line = end
    return True


def _end_of_quote(state: State, line: int, end_line: int) -> int:
    [interrupts] = state.md.block.ruler.getRules("blockquote")
    for below in range(line + 1, end_line):
        first = state.src[state.bMarks[below] + state.tShift[below]]
        if first == ">" and state.sCount[below] >= state.blkIndent:
            continue
        if first == "\n" or interrupts(state, below, end_line, True):
            return below
    return end_line


def _take_mark(state: State, line: int) -> None:
    """Moves the start of a line past its `>` and one space."""
    mark = _MARK.match(state.src, state.bMarks[line] + state.tShift[line])
    if mark is None:
        state.sCount[line] = max(0, state.sCount[line] - state.blkIndent)
        return
    space = mark[1]
    column = state.bsCount[line] + state.sCount[line] + 1
    width = len(space)
    if "\t" in space:
        width = len((" " * (column % 4) + space).expandtabs(4)) - column % 4
    state.bMarks[line] = mark.start(1) + bool(space)
    state.tShift[line] = mark.end() - state.bMarks[line]
    state.sCount[line] = width - bool(space)
    state.bsCount[line] = column + bool(space)
    state.starts[line] = mark.end()
