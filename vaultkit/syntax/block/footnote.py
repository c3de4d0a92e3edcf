"""`[^label]: text`, by mdit-py-plugins' rule."""

import re

from vaultkit.syntax.block.state import State

_OPENER = re.compile(r"\[\^[^\] \n]{1,999}+\]:")
_COST = 10


def footnote(state: State, line: int, end_line: int, silent: bool) -> bool:
    if not _OPENER.match(state.src, state.bMarks[line] + state.tShift[line]):
        return False
    from mdit_py_plugins.footnote.index import footnote_def

    state.budget.spend(_COST, line + 1)
    return footnote_def(state, line, end_line, silent)
