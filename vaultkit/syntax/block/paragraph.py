"""Paragraphs and underlined headings, in one pass over the lines where stock takes two."""

import re

from vaultkit.syntax.block.state import State

_UNDERLINE = re.compile(r"(?:-++|=++)[ \t]*+\n")


def paragraph(state: State, line: int, end_line: int, silent: bool) -> bool:
    src, begins, shifts, ends = state.src, state.bMarks, state.tShift, state.eMarks
    indent = state.blkIndent
    parent, state.parentType = state.parentType, "paragraph"
    underline = ""
    below = line + 1
    while below < state.lineMax and (start := begins[below] + shifts[below]) < ends[below]:
        depth = state.sCount[below]
        # A line indented like code, or one that a quote has let in, always continues the text.
        if 0 <= depth <= indent + 3:
            if depth >= indent and below < end_line and _UNDERLINE.match(src, start):
                underline = src[start]
                break
            [interrupts] = state.md.block.ruler.getRules("paragraph")
            if interrupts(state, below, state.lineMax, True):
                break
        below += 1
    state.parentType = parent

    if below == line + 1 and not state.bsCount[line]:
        content = src[begins[line] + shifts[line] : ends[line]].strip()
    else:
        content = state.getLines(line, below, indent, False).strip()
    if underline:
        state.line = below + 1
        tag = "h1" if underline == "=" else "h2"
        opening = state.push("heading_open", tag, 1)
        state.push_inline(content, line, below)
        opening.markup = state.push("heading_close", tag, -1).markup = underline
    else:
        state.line = below
        opening = state.push("paragraph_open", "p", 1)
        state.push_inline(content, line, below)
        state.push("paragraph_close", "p", -1)
    opening.map = [line, state.line]
    return True
