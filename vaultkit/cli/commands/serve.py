from __future__ import annotations

import signal
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from vaultkit.cli.arguments import vault_argument
from vaultkit.cli.output import show
from vaultkit.cli.site_options import gm_option, publish_option, whole_vault, within_vault
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.workspace import Workspace
from vaultkit.report.terminal import styled
from vaultkit.wording import counted

if TYPE_CHECKING:
    from vaultkit.serve import Preview, Server

_USUAL_PORT = 8420


@click.command("serve")
@vault_argument
@publish_option
@gm_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"Without it, {_USUAL_PORT}, or any free port if that is taken.",
)
def command(folder: Path | None, publish: tuple[str, ...], gm: bool, port: int | None) -> None:
    """Preview the site on this computer while you write, until Ctrl-C.

    \b
    Example:
      vaultkit serve "My Campaign" --publish Places
    """
    from vaultkit.cli.site_report import build_report
    from vaultkit.disk.site_source import SiteSource
    from vaultkit.serve import Preview

    root = whole_vault(folder)
    for interrupt in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interrupt, signal.default_int_handler)
    workspace = Workspace(root)
    source = SiteSource(workspace, within_vault(root, publish), gm)
    preview = Preview(workspace, source)
    with suppress(KeyboardInterrupt):
        built = preview.step()
        assert built is not None
        workspace.save()
        show(build_report(built, source.private_links(built), in_full=False))
        with _listen(preview, port) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            show([f"Open {server.address} in your browser. Ctrl-C stops."])
            _follow(preview, root)
    click.echo("Stopped.", err=True)


def _listen(preview: Preview, port: int | None) -> Server:
    from vaultkit.serve import Server

    try:
        return Server(preview, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return Server(preview, 0)
        raise CannotRunError(f"port {port} cannot be used: {error.strerror}") from None


def _follow(preview: Preview, root: Path) -> None:
    from vaultkit.cli.site_report import warning_lines
    from vaultkit.watch import wakings

    trouble = ""
    for _ in wakings(root):
        try:
            built = preview.step()
        except CannotRunError as error:
            if str(error) != trouble:
                show([styled(f"{error}. The preview waits until that is mended.", "error")])
            trouble = str(error)
            continue
        trouble = ""
        if built:
            notes = counted(len(built.redacted.notes), "note")
            show([f"{styled(time.strftime('%H:%M:%S'), 'dim')} Updated: {notes} on the site"])
            show(warning_lines(built.warnings))
