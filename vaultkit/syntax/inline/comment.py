"""`%%a comment%%`, which Reading view hides only if it closes on the same line."""

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.scan import Scan

COMMENT = lazy_regex(r"%%.*?%%")


def comment(scan: Scan, at: int, end: int) -> int:
    if not scan.text.startswith("%%", at, end):
        return at + 1
    scan.comment_signs.append(at)
    match = COMMENT.match(scan.text, at, end)
    if match is None:
        scan.stray_sign = True
        return at + 2
    scan.comments.append(match.span())
    scan.comment_signs.append(match.end() - 2)
    return match.end()
