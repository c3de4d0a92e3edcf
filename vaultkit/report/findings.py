"""Findings for a person to read."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from vaultkit.diagnostics import SEVERITIES, Finding
from vaultkit.report.terminal import safe, styled
from vaultkit.wording import counted, listed

NOUNS = {"error": "error", "warning": "warning", "info": "remark"}
_EXCERPT_WIDTH = 100
_LONGEST_MESSAGE = 600


def place_of(finding: Finding) -> str:
    return f"{finding.path}:{finding.span.line}:{finding.span.column}"


def clipped(text: str, longest: int = _LONGEST_MESSAGE) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def headline(finding: Finding) -> str:
    label = styled(f"{finding.severity} {finding.rule}:", finding.severity)
    return f"{styled(f'{place_of(finding)}:', 'bold')} {label} {safe(clipped(finding.message))}"


def in_full(
    finding: Finding, lines_of: Callable[[str], list[str]], more: Iterable[str] = ()
) -> Iterator[str]:
    """With its line from the note, and what to do. A mere remark gets no excerpt."""
    yield headline(finding)
    if finding.severity != "info":
        yield from _excerpt(finding, lines_of(finding.path))
    if finding.advice:
        yield f"  {safe(clipped(finding.advice))}"
    yield from more
    if finding.severity != "info":
        yield ""


def _excerpt(finding: Finding, lines: list[str]) -> Iterator[str]:
    span = finding.span
    line = lines[span.line - 1] if span.line <= len(lines) else ""
    start = max(0, min(span.column - 1 - _EXCERPT_WIDTH // 3, len(line) - _EXCERPT_WIDTH))
    shown = line[start : start + _EXCERPT_WIDTH].replace("\t", " ")
    if not shown.strip():
        return
    cut_before = "…" if start else ""
    cut_after = "…" if start + _EXCERPT_WIDTH < len(line) else ""
    gutter = f"  {span.line} | {cut_before}"
    yield styled(gutter, "dim") + safe(shown) + cut_after
    before = span.column - 1 - start
    end = span.end_column - 1 - start if span.end_line == span.line else len(shown)
    if (length := min(end, len(shown)) - before) > 0:
        yield " " * (len(gutter) + before) + styled("^" * length, finding.severity)


def totals(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    parts = listed(counted(counts[level], NOUNS[level]) for level in SEVERITIES if counts[level])
    if counts["error"]:
        return f"{parts}."
    return f"No errors; {parts}." if parts else "No errors."


def tally(findings: Collection[Finding]) -> str:
    failing = any(finding.severity == "error" for finding in findings)
    return styled(totals(findings), "error" if failing else "good")


def first_few(lines: Iterable[str], most: int = 10) -> list[str]:
    """The start of a list that may be long."""
    every = list(lines)
    return every if len(every) <= most + 1 else [*every[:most], f"and {len(every) - most:,} more"]
