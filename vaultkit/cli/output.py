"""Printing results, and the exit code that goes with them."""

import os
from collections.abc import Iterable

import click

from vaultkit.diagnostics import Finding
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import in_full


def show(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def show_findings(findings: list[Finding], workspace: Workspace) -> None:
    show(in_full(findings, workspace.text))


def exit_code(findings: Iterable[Finding], strict: bool = False) -> int:
    failing = ("error", "warning") if strict else ("error",)
    return int(any(finding.severity in failing for finding in findings))
