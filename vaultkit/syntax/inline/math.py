"""`$x$` and `$$x$$`, in which nothing else counts. `$5 and $10` is text."""

import re

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.scan import Scan

_INSIDE = r"(?:[^$\\]++|\\.)++"
MATH = lazy_regex(
    rf"\$\$(?P<display>{_INSIDE})\$\$|\$(?!\s)(?P<inline>{_INSIDE})(?<!\s)\$(?!\d)", re.DOTALL
)


def math(scan: Scan, at: int, end: int) -> int:
    match = MATH.match(scan.text, at, end)
    return match.end() if match else at + 1
