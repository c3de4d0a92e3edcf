"""Findings for programs: JSON, and GitHub's workflow commands."""

from collections.abc import Container, Iterable, Iterator

import msgspec

from vaultkit.diagnostics import Finding
from vaultkit.report.terminal import safe

_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}


def _whole_message(finding: Finding) -> str:
    return f"{finding.message}\n{finding.advice}" if finding.advice else finding.message


def as_json(findings: Iterable[Finding], held: Container[Finding] = ()) -> bytes:
    """`held` are those of them that the baseline holds back."""
    return msgspec.json.encode(
        [
            {
                "path": finding.path,
                "line": finding.span.line,
                "column": finding.span.column,
                "rule": finding.rule,
                "severity": finding.severity,
                "message": _whole_message(finding),
                "fixable": finding.fixable,
                **({"baselined": True} if finding in held else {}),
            }
            for finding in findings
        ]
    )


def _data(text: str) -> str:
    return safe(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def as_annotations(findings: Iterable[Finding], folder: str) -> Iterator[str]:
    """`folder` leads from the repository to the vault, and ends in a slash unless it is empty."""
    for finding in findings:
        place = f"file={_property(folder + finding.path)},line={finding.span.line}"
        place += f",col={finding.span.column},title={_property(finding.rule)}"
        yield f"::{_GITHUB_LEVELS[finding.severity]} {place}::{_data(_whole_message(finding))}"
