"""Code spans, in which nothing else counts."""

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.scan import Scan

_BACKTICKS = lazy_regex(r"`+")


def code_span(scan: Scan, at: int, end: int) -> int:
    runs = _BACKTICKS.finditer(scan.text, at, end)
    after = next(runs).end()
    length = after - at
    if scan.last_backticks is not None and scan.last_backticks.get(length, 0) <= at:
        return after
    last = {}
    for run in runs:
        if run.end() - run.start() == length:
            scan.code.append((after, run.start()))
            return run.end()
        last[run.end() - run.start()] = run.start()
    scan.last_backticks = last
    return after
