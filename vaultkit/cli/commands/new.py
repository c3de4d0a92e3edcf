from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click
import msgspec

from vaultkit.cli.arguments import open_vault, select_one, vault_option
from vaultkit.cli.output import show, show_findings
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.journal import Change
from vaultkit.disk.placing import place_file
from vaultkit.disk.workspace import Workspace
from vaultkit.report.terminal import safe
from vaultkit.rulebook.rules import RULES_KIND
from vaultkit.setup import new_note
from vaultkit.setup.filling import Blanks
from vaultkit.setup.starter import starter_text, systems_in_use
from vaultkit.source import normalize
from vaultkit.vault.resolver import note_name
from vaultkit.wording import did_you_mean, key_of, listed


class _Formats(msgspec.Struct, rename="camel"):
    """Of Obsidian's Templates plugin."""

    date_format: str = ""
    time_format: str = ""


@click.command("new")
@click.argument("kind")
@click.argument("name")
@click.option("--starter", is_flag=True, help="Use vaultkit's starter, not the vault's template.")
@vault_option
def command(kind: str, name: str, starter: bool, vault: Path | None) -> None:
    """Start a note, in the folder where others of its kind are.

    KIND is npc, pc, rules or another type, or the name of one of your templates. A NAME with a
    slash gives its own folder. `vaultkit undo` takes the note back.

    \b
    Example:
      vaultkit new npc "Old Wen"
    """
    workspace = open_vault(select_one(None, vault).root, check=False)
    campaign, key = workspace.run.campaign(), key_of(kind)
    built_in = [*campaign.rules.kinds, RULES_KIND]
    kinds = [*built_in, *([] if starter else new_note.templates_by_kind(campaign))]
    if key not in kinds:
        hint = did_you_mean(kind, kinds) or f"; try {listed(built_in, 'or')}"
        raise CannotRunError(f'there is no kind or template "{kind}"{hint}')
    path = new_note.new_path(campaign, key, name)
    if (workspace.root / path).is_symlink() or (workspace.root / path).exists():
        raise CannotRunError(f"{path} is there already, and is left as it is")

    templates = [] if starter else new_note.own_templates(campaign, key)
    source, text = _from_templates(workspace, templates, key, path)
    if not text and key not in built_in:
        raise CannotRunError(f'no template for "{kind}" can be used here; use it in Obsidian')
    if not text:
        text = starter_text(campaign, key, systems_in_use(campaign, key), note_name(path))
    place_file(workspace.root, "new", Change(path, None, text.encode()))
    show([safe(f"Made {path}{f' from {source}' if source else ''}.")])
    workspace.refresh(check=False)
    findings = () if workspace.settings.is_excluded(path) else workspace.run.outcome(path).findings
    found = [finding for finding in findings if finding.severity == "error"]
    if found and source:
        show([safe(f"The template brought these with it; mend them in {source} too:"), ""])
    show_findings(found, workspace)


def _from_templates(
    workspace: Workspace, templates: list[str], kind: str, path: str
) -> tuple[str, str]:
    """The first that can be used, and its text."""
    formats = _Formats()
    with suppress(OSError, ValueError, msgspec.DecodeError):
        saved = (workspace.root / ".obsidian/templates.json").read_bytes().decode()
        formats = msgspec.json.decode(normalize(saved), type=_Formats)
    blanks = Blanks(note_name(path), datetime.now(), formats.date_format, formats.time_format)
    campaign = workspace.run.campaign()
    for template in templates:
        try:
            return template, new_note.from_template(campaign, template, kind, path, blanks)
        except new_note.UnusableError as error:
            click.echo(safe(f"Not using {template}: {error}."), err=True)
    return "", ""
