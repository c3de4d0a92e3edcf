"""`==highlighted==`, which pairs up as emphasis does."""

from markdown_it.rules_inline.state_inline import Delimiter, StateInline

_MARKER = ord("=")


def highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True)
    signs = "=" * run.length
    state.pos += run.length
    if run.length > 2:
        state.pending += signs
        return True
    state.push("text", "", 0).content = signs
    at = len(state.tokens) - 1
    state.delimiters.append(Delimiter(_MARKER, 0, at, -1, run.can_open, run.can_close))
    return True


def pair_highlights(state: StateInline) -> None:
    for delimiters in (state.delimiters, *(m["delimiters"] for m in state.tokens_meta if m)):
        for opener in delimiters:
            if opener.marker == _MARKER and opener.end >= 0:
                first, last = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                first.type, first.tag, first.nesting, first.content = "mark_open", "mark", 1, ""
                last.type, last.tag, last.nesting, last.content = "mark_close", "mark", -1, ""
