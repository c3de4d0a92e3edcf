import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from vaultkit.cli.arguments import open_vault, select_one
from vaultkit.cli.output import as_typed, command_for, show
from vaultkit.config import SETTINGS_FILE
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.journal import Change
from vaultkit.disk.places import enclosing_vault
from vaultkit.disk.placing import place_file
from vaultkit.disk.repository import enclosing_repository, vaults_below
from vaultkit.query import properties_needed
from vaultkit.report.survey import survey_lines
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.resources import SAMPLE_VAULT
from vaultkit.setup.proposal import settings_text
from vaultkit.setup.survey import Survey, survey
from vaultkit.wording import counted, listed

_HOOKS_FILE = ".pre-commit-config.yaml"
_HOOK = """\
  repos:
    - repo: <the git URL of vaultkit, or the path of your clone>
      rev: <a tag or commit; pre-commit autoupdate sets it>
      hooks:
        - id: vaultkit-check"""


@click.command("init")
@click.argument(
    "folder", metavar="[VAULT]", type=click.Path(file_okay=False, path_type=Path), required=False
)
@click.option("--sample", is_flag=True, help="Unpack the sample campaign into VAULT, a new folder.")
def command(folder: Path | None, sample: bool) -> None:
    """Say what a vault holds, and write its vaultkit.toml.

    No note is touched, and a vaultkit.toml that is there already is left as it is.

    \b
    Example:
      vaultkit init "My Campaign"
      vaultkit init --sample "Low Water"
    """
    if sample:
        _unpack_sample(folder)
        return
    root = _vault(folder)
    campaign = open_vault(root, check=False).run.campaign()
    found = survey(campaign)
    show([safe(f"Read {counted(found.notes, 'note')} in {root}."), "", *survey_lines(found)])
    if os.path.lexists(root / SETTINGS_FILE):
        show([f"{SETTINGS_FILE} is there already, and is left as it is.", *_lacking(found), ""])
    else:
        systems = [campaign.rules.systems[key].name for key in campaign.offered_systems]
        properties = properties_needed(campaign.vault, campaign.settings)
        text = settings_text(found, root.name, systems, properties)
        place_file(root, "init", Change(SETTINGS_FILE, None, text.encode()))
        show([styled(f"Wrote {SETTINGS_FILE}. No note was touched.", "good"), ""])
    show([*_hook_offer(root), *_next_steps(root, found.is_marked)])


def _vault(folder: Path | None) -> Path:
    if folder and not folder.is_dir():
        raise CannotRunError(f"there is no folder {folder}; init --sample makes a vault to try")
    root = select_one(folder).root
    # Settings above a vault would make one vault of it and all its neighbours.
    if not folder and enclosing_vault(root) is None and (below := vaults_below(root)):
        commands = [command_for("init", vault) for vault in below[:3]]
        raise CannotRunError(f"{root} is not a vault, but holds one; try {listed(commands, 'or')}")
    return root


def _lacking(found: Survey) -> Iterator[str]:
    if found.kinds and found.systems:
        yield safe(f"Its [kinds] could also name {listed(list(found.kinds)[:5])}.")


def _hook_offer(root: Path) -> Iterator[str]:
    repository = enclosing_repository(root)
    if repository is None:
        yield "If you come to keep this vault in git, init offers a pre-commit hook too.\n"
        return
    file = repository / _HOOKS_FILE
    if file.is_file() and b"id: vaultkit-" in file.read_bytes():
        return
    yield safe(f"To check every commit, put this in {as_typed(file)} and run pre-commit install:")
    yield f"\n{_HOOK}"
    if vaults_below(repository) != [root]:
        place = json.dumps([root.relative_to(repository).as_posix()], ensure_ascii=False)
        yield safe(f"          args: {place}")
    yield ""


def _next_steps(root: Path, has_sheets: bool) -> Iterator[str]:
    steps = [[command_for("check", root), "what is broken"]]
    if has_sheets:
        steps.append([command_for("compile", root, "--diff"), "what it would write into sheets"])
    yield styled("Next", "bold")
    yield from columns([[safe(command), styled(what, "dim")] for command, what in steps])


def _unpack_sample(folder: Path | None) -> None:
    if folder is None:
        raise CannotRunError('name a new folder for it, as in vaultkit init --sample "Low Water"')
    if folder.exists() and any(folder.iterdir()):
        raise CannotRunError(f"{folder} is not empty; name a new folder for the sample")
    # File by file, as an installed copy's permissions may not let its user write.
    for source in filter(Path.is_file, SAMPLE_VAULT.rglob("*")):
        target = folder / source.relative_to(SAMPLE_VAULT)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    show([safe(f"Unpacked the sample campaign into {folder}. Open it in Obsidian as a vault."), ""])
    show(_next_steps(folder.resolve(), has_sheets=False))
