from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from vaultkit.cli.arguments import (
    find_note,
    open_vault,
    select_one,
    vault_argument,
    vault_option,
)
from vaultkit.cli.output import command_for, show
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe, styled
from vaultkit.source import Edit
from vaultkit.vault.resolver import note_name
from vaultkit.wording import counted

if TYPE_CHECKING:
    from vaultkit.rename.unlinked import Mention, Unlinked

_MOST_NAMES, _MOST_PLACES = 18, 3


@click.command("unlinked")
@vault_argument
@click.option("--to", metavar="NOTE", help="Only the mentions of this note.")
@click.option("--apply", is_flag=True, help="Link the first mention in each note.")
@click.option("--diff", is_flag=True, help="Write nothing; show what --apply would change.")
@click.option("--all", "everything", is_flag=True, help="List every mention.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@vault_option
def command(
    folder: Path | None,
    to: str | None,
    apply: bool,
    diff: bool,
    everything: bool,
    form: str,
    vault: Path | None,
) -> None:
    """List mentions of a note's name or alias that are not links.

    Only running text counts: not code, comments, headings, properties, addresses, generated
    blocks or the traits of a sheet. A note that already links the other one gets no second link.

    \b
    Example:
      vaultkit unlinked --to "The Mill" --diff
    """
    from vaultkit.checks.subject import may_have_kind
    from vaultkit.rename.unlinked import Unlinked

    selection = select_one(folder, vault)
    workspace = open_vault(selection.root, check=False)
    run, target = workspace.run, to and find_note(workspace, to)
    unlinked = Unlinked(
        run.vault,
        run.settings,
        lambda note: run.campaign() if may_have_kind(note, run.settings) else None,
    )
    found = (m for path in unlinked.paths if path in selection for m in unlinked.mentions(path))
    mentions = [mention for mention in found if not target or mention.target == target]
    if apply or diff:
        _link(workspace, unlinked, [mention for mention in mentions if mention.wants_link], diff)
    elif form == "json":
        click.echo(msgspec.json.format(msgspec.json.encode(list(map(_as_data, mentions)))))
    else:
        show(_listing(workspace, mentions, everything or bool(to)))


def _as_data(mention: Mention) -> dict[str, str | int]:
    place = {"line": mention.span.line, "column": mention.span.column}
    return {"path": mention.path, **place, "text": mention.text, "target": mention.target}


def _listing(workspace: Workspace, mentions: list[Mention], everything: bool) -> Iterator[str]:
    by_target: dict[str, list[Mention]] = {}
    for mention in mentions:
        by_target.setdefault(mention.target, []).append(mention)
    groups = sorted(by_target.items(), key=lambda group: (-len(group[1]), group[0]))
    shown = 0
    for target, group in groups if everything else groups[:_MOST_NAMES]:
        yield f"{styled(note_name(target), 'bold')}: {counted(len(group), 'mention')}"
        for mention in group if everything else group[:_MOST_PLACES]:
            span, shown = mention.span, shown + 1
            yield safe(f"  {mention.path}:{span.line}:{span.column}: {mention.text}")
    if not mentions:
        yield "No unlinked mentions."
        return
    links = counted(sum(mention.wants_link for mention in mentions), "link")
    yield (
        f"{counted(len(mentions), 'unlinked mention')} of {counted(len(groups), 'note')}. "
        f"--apply would make {links}, and --diff shows them."
    )
    if shown < len(mentions):
        yield safe(f"To see all: {command_for('unlinked', workspace.root, '--all')}")


def _link(workspace: Workspace, unlinked: Unlinked, mentions: list[Mention], diff: bool) -> None:
    from vaultkit.disk.draft import VaultDraft
    from vaultkit.disk.transaction import apply_together, why_unwritable
    from vaultkit.report.diff import diff_lines

    refused = {p: why for p in {m.path for m in mentions} if (why := why_unwritable(workspace, p))}
    mentions = [mention for mention in mentions if mention.path not in refused]
    edits: dict[str, list[Edit]] = {}
    for mention in mentions:
        edits.setdefault(mention.path, []).append(unlinked.edit(mention))
    draft = VaultDraft(workspace)
    draft.edit(edits)
    left = first_few(safe(f"Left {path} as it is: {why}") for path, why in sorted(refused.items()))
    amount = f"{counted(len(mentions), 'link')} in {counted(len(edits), 'note')}"
    if diff:
        show(line for c in draft.changes() for line in diff_lines(c.path, c.before, c.after))
        click.echo("\n".join([*left, f"Would make {amount}."]), err=True)
    elif edits:
        written = apply_together(workspace, "unlinked --apply", draft.changes(), check=False)
        show([*first_few(safe(f"Wrote {path}") for path in written.paths), *left])
        show([f"Made {amount}; vaultkit undo takes that back."])
    else:
        show([*left, "Nothing to link."])
