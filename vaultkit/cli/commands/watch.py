import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from vaultkit.cli.arguments import open_vault, select_one, vault_argument
from vaultkit.cli.output import show, show_findings
from vaultkit.diagnostics import CannotRunError
from vaultkit.report.findings import tally
from vaultkit.report.terminal import safe, styled
from vaultkit.watch import News, Watcher, wakings


@click.command("watch")
@vault_argument
def command(folder: Path | None) -> None:
    """Compile, then again on every change, until Ctrl-C.

    \b
    Example:
      vaultkit watch "My Campaign"
    """
    selection = select_one(folder)
    for interrupt in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interrupt, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        workspace = open_vault(selection.root)
        watcher = Watcher(workspace, selection.__contains__)
        trouble = ""
        greeting = [safe(f"Watching {selection.root}. Ctrl-C stops.")]
        for _ in wakings(selection.root):
            try:
                news = watcher.step()
            except CannotRunError as error:
                if str(error) != trouble:
                    show([styled(f"{error}. Nothing is written until that is mended.", "error")])
                trouble = str(error)
                continue
            if trouble:
                show([styled("That is mended.", "good")])
                trouble = ""
            if news:
                show(_changes(news))
                show_findings(news.appeared, workspace)
                show(
                    [
                        f"{styled(time.strftime('%H:%M:%S'), 'dim')} {tally(news.findings)}",
                        *greeting,
                    ]
                )
                greeting = []
    click.echo("Stopped.", err=True)


def _changes(news: News) -> Iterator[str]:
    yield from (safe(f"Wrote {path}") for path in news.written)
    for finding in news.cleared:
        what = safe(f"{finding.path}: {finding.rule}: {finding.message}")
        yield f"{styled('Cleared', 'good')} {what}"
