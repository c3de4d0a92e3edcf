"""Chooses the findings that are worth a first look, and counts the rest."""

from collections import Counter
from collections.abc import Callable, Iterable

from vaultkit.diagnostics import SEVERITIES, Finding, Severity

Group = list[Finding]
"""Findings of one rule with one cause, or that say the very same."""

_HANDFUL = 5
_MOST_REMARKS = 10


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))


def grouped(findings: list[Finding]) -> list[Group]:
    """Worst first, then the causes that broke most. Of a handful, each stands alone."""
    counts = Counter(finding.severity == "info" for finding in findings)
    groups: dict[tuple[str, str, str], Group] = {}
    for number, finding in enumerate(findings):
        alone = counts[finding.severity == "info"] <= _HANDFUL
        cause = finding.cause or f"{finding.message} {finding.advice}"
        key = finding.severity, finding.rule, str(number) if alone else cause
        groups.setdefault(key, []).append(finding)
    return sorted(groups.values(), key=lambda g: (SEVERITIES.index(g[0].severity), -len(g)))


def choose(
    findings: list[Finding], room: int, size: Callable[[Group], int]
) -> tuple[list[Group], list[tuple[Severity, str, int]]]:
    """The groups that fit in `room`, and how many findings of each rule are left over."""
    groups = grouped(findings)
    many_remarks = sum(group[0].severity == "info" for group in groups) > _MOST_REMARKS
    chosen: set[int] = set()
    for index in _by_claim(groups):
        if many_remarks and groups[index][0].severity == "info":
            break
        room -= size(groups[index])
        if room < 0 and chosen:
            break
        chosen.add(index)
    left = Counter(
        (f.severity, f.rule) for n, group in enumerate(groups) if n not in chosen for f in group
    )
    rest = [(severity, rule, count) for (severity, rule), count in left.most_common()]
    rest.sort(key=lambda row: SEVERITIES.index(row[0]))
    return [groups[index] for index in sorted(chosen)], rest


def _by_claim(groups: list[Group]) -> list[int]:
    """Rules take turns, so that a flood of one sort hides no other. Errors go before warnings."""
    turns: Counter[str] = Counter()
    claims = []
    for index, (first, *_) in enumerate(groups):
        turn, rank = turns[first.rule], SEVERITIES.index(first.severity)
        turns[first.rule] += 1
        claims.append((first.severity == "info", turn > 0, rank, turn, index))
    return [claim[-1] for claim in sorted(claims)]
