from pathlib import Path

import click

from vaultkit.cli.arguments import no_cache_option, vault_argument
from vaultkit.cli.output import progress_line, show
from vaultkit.cli.site_options import gm_option, publish_option, whole_vault, within_vault
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.workspace import Workspace
from vaultkit.report.terminal import safe
from vaultkit.wording import counted


@click.command("site")
@vault_argument
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A new or empty folder, or the one that the last build made.",
)
@publish_option
@gm_option
@click.option("--diff", is_flag=True, help="Write nothing; show what players would newly see.")
@click.option("--list", "in_full", is_flag=True, help="Name all that is published and withheld.")
@no_cache_option
def command(
    folder: Path | None,
    out: Path,
    publish: tuple[str, ...],
    gm: bool,
    diff: bool,
    in_full: bool,
    no_cache: bool,
) -> None:
    """Build a website for the players, without the secrets.

    \b
    Example:
      vaultkit site "My Campaign" --out players --publish Places --publish Rules
    """
    from vaultkit.cli.site_report import build_report, diff_report, private_link_lines
    from vaultkit.disk.site_folder import SiteFolder
    from vaultkit.disk.site_source import SiteSource

    if gm and diff:
        raise CannotRunError("--diff shows what players would see, so it cannot go with --gm")
    root = whole_vault(folder)
    destination = SiteFolder(out, root, gm)
    workspace = Workspace(root, use_cache=not no_cache)
    with progress_line() as progress:
        workspace.refresh(progress, check=False)
    source = SiteSource(workspace, within_vault(root, publish), gm)
    built = source.build()
    private_links = source.private_links(built)
    workspace.save()
    if diff:
        show([*diff_report(built, destination), *private_link_lines(private_links, in_full)])
        return
    removed = destination.write(built.files)
    show(build_report(built, private_links, in_full))
    show([f"Removed {counted(removed, 'old page')}."] if removed else [])
    show([safe(f"Open {out.resolve() / 'index.html'}")])
