"""A line that starts with `$$`, and does not close it, opens a block of math."""

import re

from vaultkit.syntax.block.delimited import read_delimited
from vaultkit.syntax.block.state import State

_OPENER = re.compile(r"\$\$[^$\n]*+\n")


def math(state: State, line: int, end_line: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not _OPENER.match(state.src, start) or state.is_code_block(line):
        return False
    if not silent:
        read_delimited(state, line, end_line, "math_block", "$$")
    return True
