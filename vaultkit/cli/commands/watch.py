import gc
import signal
import time
from contextlib import suppress
from pathlib import Path

import click

from vaultkit.cli.arguments import open_vault, select_one, vault_argument, vault_option
from vaultkit.cli.output import show, show_findings, verdict
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import clipped, first_few
from vaultkit.report.terminal import safe, styled
from vaultkit.watch import News, Watcher, wakings


@click.command("watch")
@vault_argument
@vault_option
def command(folder: Path | None, vault: Path | None) -> None:
    """Compile, then again on every change, until Ctrl-C.

    \b
    Example:
      vaultkit watch "My Campaign"
    """
    selection = select_one(folder, vault)
    for interrupt in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interrupt, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        workspace = open_vault(selection.root)
        _follow(Watcher(workspace, selection.__contains__), workspace)
    click.echo("Stopped.", err=True)


def _follow(watcher: Watcher, workspace: Workspace) -> None:
    trouble = ""
    greeting = [safe(f"Watching {workspace.root}. Ctrl-C stops.")]
    for _ in wakings(workspace.root):
        try:
            news = watcher.step()
        except (CannotRunError, OSError) as error:
            if str(error) != trouble:
                show([styled(f"{error}. Nothing is written until that is mended.", "error")])
            trouble = str(error)
            continue
        if trouble:
            show([styled("That is mended.", "good")])
            trouble = ""
        if news:
            _tell(news, workspace)
            show(greeting)
            greeting = []
            gc.collect()  # Each change leaves cycles behind, and now nobody is waiting.


def _tell(news: News, workspace: Workspace) -> None:
    show(first_few(safe(f"Wrote {path}") for path in news.written))
    cleared = (safe(f"{f.path}: {f.rule}: {clipped(f.message)}") for f in news.cleared)
    show(first_few(f"{styled('Cleared', 'good')} {what}" for what in cleared))
    show_findings(news.appeared, workspace)
    show([f"{styled(time.strftime('%H:%M:%S'), 'dim')} {verdict(news.findings, workspace)}"])
