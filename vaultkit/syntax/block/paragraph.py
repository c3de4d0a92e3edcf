"""Paragraphs and headings, in one pass over the lines where stock takes two."""

import re

from vaultkit.syntax.block.state import State

_PARAGRAPH = "paragraph_open", "paragraph_close", "p"
_HEADINGS = {rank: ("heading_open", "heading_close", f"h{rank}") for rank in range(1, 7)}
_UNDERLINE = re.compile(r"(?:-++|=++)[ \t]*+\n")
_SIGNS = re.compile(r"#{1,6}+(?=[ \t\n])")


def paragraph(state: State, line: int, end_line: int, silent: bool) -> bool:
    src, begins, shifts, ends = state.src, state.bMarks, state.tShift, state.eMarks
    underline = ""
    below = line + 1
    while below < state.lineMax and (start := begins[below] + shifts[below]) < ends[below]:
        depth, indent = state.sCount[below], state.blkIndent
        # A line indented like code, or one that a quote has let in, always continues the text.
        if 0 <= depth <= indent + 3:
            first = src[start]
            if first in "-=" and depth >= indent and below < end_line:
                underline = first if _UNDERLINE.match(src, start) else ""
            if underline or _interrupts(state, below):
                break
        below += 1

    if below == line + 1 and not state.bsCount[line]:
        content = src[begins[line] + shifts[line] : ends[line]].strip()
    else:
        content = state.getLines(line, below, state.blkIndent, False).strip()
    if underline:
        state.line = below + 1
        kind = _HEADINGS[1 if underline == "=" else 2]
        state.push_text(kind, content, line, below, underline).map = [line, state.line]
    else:
        state.line = below
        state.push_text(_PARAGRAPH, content, line, below)
    return True


def _interrupts(state: State, line: int) -> bool:
    parent, state.parentType = state.parentType, "paragraph"
    found = state.interrupts_text(state, line, state.lineMax, True)
    state.parentType = parent
    return found


def heading(state: State, line: int, end_line: int, silent: bool) -> bool:
    signs = _SIGNS.match(state.src, state.bMarks[line] + state.tShift[line])
    if signs is None or state.sCount[line] - state.blkIndent >= 4:
        return False
    if not silent:
        text = state.src[signs.end() : state.eMarks[line]].rstrip(" \t")
        if (unclosed := text.rstrip("#")).endswith((" ", "\t")):
            text = unclosed
        state.line = line + 1
        state.push_text(_HEADINGS[len(signs[0])], text.strip(), line, line + 1, signs[0])
    return True
