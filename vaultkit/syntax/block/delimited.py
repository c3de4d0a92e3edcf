"""What `%%` comments and `$$` math share: a block that runs to the next such pair of signs."""

from vaultkit.syntax.block.state import State


def read_delimited(state: State, line: int, end_line: int, kind: str, signs: str) -> None:
    """Pushes one token. Its `meta` has its offsets, and whether it was closed."""
    src = state.src
    start = state.bMarks[line] + state.tShift[line]
    last, closer = line, -1
    while closer < 0 and last + 1 < end_line and not state.is_outside(last + 1):
        last += 1
        closer = src.find(signs, state.bMarks[last], state.eMarks[last])
    end = state.eMarks[last] if closer < 0 else closer + len(signs)

    token = state.push(kind, "", 0)
    token.markup = signs
    token.map = [line, last + 1]
    token.meta = {"start": start, "end": end, "closed": closer >= 0}
    inside = state.getLines(line, last + 1, state.blkIndent, False).partition(signs)[2]
    token.content = inside.partition(signs)[0]

    state.line = last + 1
    if rest := src[end : state.eMarks[last]].lstrip(" \t"):
        # What follows the closer is read as if it started the line.
        state.line = last
        state.bMarks[last] = state.eMarks[last] - len(rest)
        state.tShift[last] = 0
        state.sCount[last] = state.blkIndent
