"""`#tags`: letters, digits, emoji and `_ - /`, but not digits alone."""

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.scan import Scan

TAG = lazy_regex(r"""#(?P<name>[^\s!-,.:-@\[-^`{-~\u2000-\u200c\u200e-\u206f\u2e00-\u2e7f]++)""")
# The text within emphasis starts afresh, and so does a line after the marks of its quote.
_BEFORE = lazy_regex(r"(?:\A|\s|\n[ \t>]+)(?:\*{1,3}|~~|==)*\Z")
_LOOK_BACK = 24


def tag(scan: Scan, at: int, end: int) -> int:
    text = scan.text
    match = TAG.match(text, at, end)
    if match is None or match["name"].isdecimal():
        return at + 1
    if at > scan.start and not text[at - 1].isspace():
        before = text[max(scan.start, at - _LOOK_BACK) : at]
        if text[at - 1] not in "*~=>" or not _BEFORE.search(before):
            return at + 1
    scan.tags.append(match.span())
    return match.end()
