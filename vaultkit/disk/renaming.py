"""Works out what `rename` would write, and what it would have to leave."""

import os
from dataclasses import dataclass, field

from vaultkit.compiler.baseline import BASELINE_FILE, after_moves, baseline_bytes
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.baseline import read_baseline
from vaultkit.disk.draft import VaultDraft
from vaultkit.disk.journal import Change, Step
from vaultkit.disk.moving import FileMove, is_in_the_way, planned_move
from vaultkit.disk.workspace import Workspace
from vaultkit.rename.headings import Edits, rename_heading
from vaultkit.rename.moves import follow_moves, moved_files
from vaultkit.rename.names import new_path
from vaultkit.rename.queries import query_edits
from vaultkit.rename.remarks import move_remarks, secrecy_remarks
from vaultkit.rename.sources import Sources
from vaultkit.rename.uncovering import Uncovering
from vaultkit.syntax.facts import Note
from vaultkit.vault.protection import is_protected


@dataclass
class Renaming:
    what: str
    draft: VaultDraft
    remarks: list[str] = field(default_factory=list)
    move: FileMove | None = None
    moves: dict[str, str] = field(default_factory=dict)
    baseline: Change | None = None

    def steps(self) -> list[Step]:
        return [step for step in (*self.draft.changes(), self.baseline, self.move) if step]

    def preview(self) -> list[Change]:
        """With the blocks that would be refreshed."""
        self.draft.move(self.moves)
        self.draft.refresh_blocks()
        return self.draft.changes()


def plan_move(workspace: Workspace, old: str, typed: str) -> Renaming:
    root, vault = workspace.root, workspace.run.vault
    new = new_path(vault.files(), old, typed, is_folder=old not in vault.files())
    if is_in_the_way(root, old, new):
        hint = f'; to move it into that folder, write "{new}/"' if (root / new).is_dir() else ""
        raise CannotRunError(f"there is already {new}, and rename never overwrites{hint}")
    moves = moved_files(vault, old, new)
    if os.path.dirname(old) != os.path.dirname(new):
        for path in (old, *moves):
            if (root / path).is_symlink() and not (root / path).readlink().is_absolute():
                raise CannotRunError(f"{path} is a symbolic link, which a move could break")
    sources = Sources(vault, workspace.settings)
    followed = follow_moves(sources, moves)
    for path, edit in query_edits(sources, old, new):
        followed.edits.setdefault(path, []).append(edit)
    plan = _drafted(workspace, f"{old} to {new}", sources, followed.edits, moves)
    plan.remarks += move_remarks(sources, old, new, moves, followed.gained)
    plan.move = planned_move(root, old, new)
    plan.baseline = _following_baseline(workspace, moves)
    return plan


def _following_baseline(workspace: Workspace, moves: dict[str, str]) -> Change | None:
    before = read_baseline(workspace)
    if (after := after_moves(before, moves)) == before:
        return None
    saved = (workspace.root / BASELINE_FILE).read_bytes()
    return Change(BASELINE_FILE, saved, baseline_bytes(after))


def plan_heading(workspace: Workspace, path: str, subpath: str, text: str) -> Renaming:
    if is_protected(workspace.note(path)):
        raise CannotRunError(f"nothing was renamed: {path} has vaultkit-write: false")
    sources = Sources(workspace.run.vault, workspace.settings)
    edits = rename_heading(sources, path, subpath, text)
    return _drafted(workspace, f'"{subpath}" to "{text}" in {path}', sources, edits, {}, path)


def _drafted(
    workspace: Workspace,
    what: str,
    sources: Sources,
    edits: Edits,
    moves: dict[str, str],
    home: str = "",
) -> Renaming:
    """`home` is the note whose heading changes, which may well gain or lose a link."""
    plan = Renaming(what, VaultDraft(workspace), moves=moves)
    made: Edits = {}
    for path, its_edits in sorted(edits.items()):
        if is_protected(workspace.note(path)):
            line = its_edits[0].span.line
            plan.remarks.append(f"Not updated: {path}:{line}, as it has vaultkit-write: false")
            continue
        plan.draft.edit({path: its_edits})
        made[path] = its_edits
        odd = any(sign in edit.text for edit in its_edits for sign in "`$<[]:")
        if odd and path != home and _shape(plan.draft.note(path)) != _shape(workspace.note(path)):
            raise CannotRunError(f"nothing was renamed: that name would change how {path} reads")
    plan.remarks += [f"Not looked at: {path}, as it cannot be read" for path in sources.unread]
    # These come first, since a long list of remarks is cut short.
    plan.remarks[:0] = secrecy_remarks(
        Uncovering(sources, workspace.run.campaign, moves, made).found()
    )
    return plan


def _shape(note: Note) -> tuple[int, ...]:
    return len(note.links), len(note.headings), len(note.properties), len(note.findings)
