"""Findings for a person to read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from vaultkit.diagnostics import SEVERITIES, Finding
from vaultkit.report.terminal import safe, styled
from vaultkit.wording import counted, listed

_EXCERPT_WIDTH = 100
_LONGEST_MESSAGE = 600


def headline(finding: Finding) -> str:
    place = f"{finding.path}:{finding.span.line}:{finding.span.column}:"
    label = styled(f"{finding.severity} {finding.rule}:", finding.severity)
    return f"{styled(place, 'bold')} {label} {safe(finding.message[:_LONGEST_MESSAGE])}"


def in_full(findings: Iterable[Finding], text_of: Callable[[str], str]) -> Iterator[str]:
    """Each with its line from the note, and what to do. A mere remark takes one line."""
    lines_of = lru_cache(maxsize=4)(lambda path: text_of(path).split("\n"))
    for finding in findings:
        yield headline(finding)
        if finding.severity != "info":
            yield from _excerpt(finding, lines_of(finding.path))
        if finding.advice:
            yield f"  {safe(finding.advice[:_LONGEST_MESSAGE])}"
        if finding.severity != "info":
            yield ""


def _excerpt(finding: Finding, lines: list[str]) -> Iterator[str]:
    span = finding.span
    line = lines[span.line - 1] if span.line <= len(lines) else ""
    start = max(0, min(span.column - 1 - _EXCERPT_WIDTH // 3, len(line) - _EXCERPT_WIDTH))
    shown = line[start : start + _EXCERPT_WIDTH].replace("\t", " ")
    if not shown.strip():
        return
    gutter = f"  {span.line} | {'…' * bool(start)}"
    yield styled(gutter, "dim") + safe(shown) + "…" * (start + _EXCERPT_WIDTH < len(line))
    before = span.column - 1 - start
    end = span.end_column - 1 - start if span.end_line == span.line else len(shown)
    if (length := min(end, len(shown)) - before) > 0:
        yield " " * (len(gutter) + before) + styled("^" * length, finding.severity)


def tally(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    nouns = {"error": "error", "warning": "warning", "info": "remark"}
    parts = [counted(counts[level], nouns[level]) for level in SEVERITIES if counts[level]]
    if not counts["error"]:
        return styled(f"No errors{'; ' * bool(parts)}{listed(parts)}.", "good")
    return styled(f"{listed(parts)}.", "error")


def first_few(lines: Iterable[str], most: int = 10) -> list[str]:
    """The start of a list that may be long."""
    every = list(lines)
    return every if len(every) <= most + 1 else [*every[:most], f"and {len(every) - most:,} more"]
