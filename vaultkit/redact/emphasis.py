"""Emphasis that a cut would leave open, to show as its signs or run on down the page."""

import re

_SIGN = re.compile(
    r"<(?P<slash>/?)(?P<tag>b|i|u|s|em|strong|mark|small|font|span)\b[^<>]{0,300}+>"
    r"|\[\[[^\[\]]{0,300}+\]\]|\\.|(?P<run>\*++|_++|==|~~)"
)
_BEFORE_OPENER = ' \t\n(>"“*_=~'


def emphasis_closers(text: str) -> str:
    """What closes all the emphasis that is still open at the end of a text."""
    waiting: list[str] = []
    for sign in _SIGN.finditer(text):
        before, after = text[sign.start() - 1 : sign.start()], text[sign.end() : sign.end() + 1]
        if run := sign["run"]:
            closers = [run] if run[0] in "=~" else list(run)
            closes = bool(before.strip()) and not (run[0] == "_" and after.isalnum())
            opens = before in _BEFORE_OPENER and bool(after.strip()) and len(run) <= 3
        else:
            closers = [f"</{sign['tag']}>"] if sign["tag"] else []
            closes, opens = bool(sign["slash"]), not sign["slash"]
        for closer in closers:
            if closes and waiting[-1:] == [closer]:
                waiting.pop()
            elif opens:
                closes = False
                waiting.append(closer)
    return "".join(reversed(waiting))
