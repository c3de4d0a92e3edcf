"""Printing results, and the exit code that goes with them."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from vaultkit.diagnostics import Finding
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import in_full, tally


def show(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def show_findings(findings: list[Finding], workspace: Workspace) -> None:
    show(in_full(findings, workspace.text))


def exit_code(findings: Iterable[Finding], strict: bool = False) -> int:
    failing = ("error", "warning") if strict else ("error",)
    return int(any(finding.severity in failing for finding in findings))


def verdict(findings: list[Finding], workspace: Workspace) -> str:
    return tally(findings)


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int], None] | None]:
    """One line on a terminal's stderr, for as long as a slow run lasts."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield None
        return
    due, width = time.monotonic() + 0.3, 0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal due, width
        if (now := time.monotonic()) >= due:
            line = f"{stage} {done:,} of {total:,} notes"
            due, width = now + 0.1, max(width, len(line))
            click.echo(f"\r{line:{width}}", nl=False, err=True)

    try:
        yield progress
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", nl=False, err=True)
