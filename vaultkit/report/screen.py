"""As many findings as one screen holds, with the way to the rest."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from vaultkit.diagnostics import Finding, Severity
from vaultkit.report.findings import NOUNS, in_full, place_of
from vaultkit.report.grouping import Group, choose, worst_first
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.wording import counted

ROOM = 68
"""For the findings themselves. The counts and a command's own lines make it about 100."""
_WRAPS_AT = 160
_MOST_PLACES = 2
_MOST_RULES = 12


def first_screen(
    findings: list[Finding], text_of: Callable[[str], str], command: str, room: int = ROOM
) -> Iterator[str]:
    """`command` is the check that gives these findings, ready for more options."""
    lines_of = cache(lambda path: text_of(path).split("\n"))

    def size(group: Group) -> int:
        return sum(1 + len(line) // _WRAPS_AT for line in _entry(group, lines_of))

    groups, rest = choose(findings, room, size)
    for group in groups:
        yield from _entry(group, lines_of)
    folded = [group[0].rule for group in groups if len(group) > 1]
    if groups and groups[-1][0].severity == "info" and (rest or folded):
        yield ""
    if rest:
        yield from _counts(rest)
        yield ""
    if rest or folded:
        rule = rest[0][1] if rest else folded[0]
        hints = [["For one rule:", f"--rule {rule}"], ["For everything:", "--all"]]
        yield from columns([[words, safe(f"{command} {more}")] for words, more in hints], "")
        yield ""


def _entry(group: Group, lines_of: Callable[[str], list[str]]) -> Iterator[str]:
    first, *others = group
    places = list(dict.fromkeys(map(place_of, others)))
    if first.severity == "info" or len(places) > _MOST_PLACES + 1:
        notes = counted(len({finding.path for finding in group}), "note")
        more = [f"{len(group):,} times in all, in {notes}"] if others else []
        places = [] if first.severity == "info" else places[:_MOST_PLACES]
    else:
        more = []
    also = [*(f"also at {place}" for place in places), *more]
    yield from in_full(first, lines_of, [styled(f"  {line}", "dim") for line in also])


def _counts(rest: list[tuple[Severity, str, int]]) -> Iterator[str]:
    yield styled("Not shown:", "bold")
    yield from columns(
        [
            [styled(counted(count, NOUNS[severity]), severity), safe(rule)]
            for severity, rule, count in rest[:_MOST_RULES]
        ]
    )
    if others := rest[_MOST_RULES:]:
        yield f"  and {sum(row[2] for row in others):,} of {counted(len(others), 'other rule')}"


def everything(findings: list[Finding], text_of: Callable[[str], str]) -> Iterator[str]:
    lines_of = lru_cache(maxsize=4)(lambda path: text_of(path).split("\n"))
    for finding in worst_first(findings):
        yield from in_full(finding, lines_of)
