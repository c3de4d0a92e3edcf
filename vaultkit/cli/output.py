"""Printing results, and the exit code that goes with them."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from vaultkit.diagnostics import Finding
from vaultkit.disk.baseline import new_and_held
from vaultkit.disk.places import enclosing_vault
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import tally
from vaultkit.report.quoting import quoted
from vaultkit.report.screen import first_screen
from vaultkit.report.terminal import safe

hook_option = click.option(
    "--hook",
    is_flag=True,
    help="As a git hook: find the repository's vault, and fail on links that the commit breaks.",
)


def show(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def show_findings(findings: list[Finding], workspace: Workspace) -> None:
    show(first_screen(findings, workspace.text, command_for("check", workspace.root)))
    show(fix_hint(findings, workspace.root))


def fix_hint(findings: list[Finding], root: Path) -> Iterator[str]:
    fixes = [finding.fix for finding in findings if finding.fix]
    sure = sum(fix.safe for fix in fixes)
    if sure:
        yield safe(f"To see the repair for {sure:,}: {command_for('fix', root, '--diff')}")
    if likely := len(fixes) - sure:
        command = command_for("fix", root, "--unsafe", "--diff")
        more = " more" if sure else ""
        yield safe(f"To see a likely repair for {likely:,}{more}: {command}")


def command_for(name: str, root: Path, *words: str) -> str:
    """What to type here to run a command on a vault."""
    here = Path.cwd()
    place = [] if root == (enclosing_vault(here) or here) else [as_typed(root)]
    return " ".join(["vaultkit", name, *place, *words])


def as_typed(path: Path) -> str:
    path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    typed = path.as_posix()
    return quoted(f"./{typed}" if typed.startswith("-") else typed)


def exit_code(findings: Iterable[Finding], strict: bool = False) -> int:
    failing = ("error", "warning") if strict else ("error",)
    return int(any(finding.severity in failing for finding in findings))


def verdict(findings: list[Finding], workspace: Workspace) -> str:
    _, held = new_and_held(workspace.findings(), workspace)
    return tally(findings) + held_back(len(held))


def held_back(count: int) -> str:
    return f" The baseline holds back {count:,} more (check --no-baseline)." if count else ""


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int], None] | None]:
    """One line on a terminal's stderr, for as long as a slow run lasts."""
    # pre-commit lends a hook a terminal, but shows what it printed only afterwards.
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb" or "PRE_COMMIT" in os.environ:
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
