"""Writes the compiler's edits to the notes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from vaultkit.blocks.health import HEALTH
from vaultkit.compiler.results import in_order
from vaultkit.diagnostics import Finding
from vaultkit.disk.baseline import new_and_held, read_baseline
from vaultkit.disk.journal import Change, Journal
from vaultkit.disk.workspace import Workspace
from vaultkit.disk.writing import ChangedMeanwhileError, replace_file, write_lock
from vaultkit.source import Edit, Span, apply_edits

_Stage = Callable[[Workspace], dict[str, tuple[Edit, ...]]]
_MOST_PASSES = 3
"""A write is redone when the note was saved meanwhile, but not for as long as the GM types."""


@dataclass
class Written:
    paths: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    """The notes that could not be written, with why."""

    def findings(self, workspace: Workspace) -> list[Finding]:
        """Those that remain, less the baseline's."""
        return new_and_held(self.all_findings(workspace), workspace)[0]

    def all_findings(self, workspace: Workspace) -> list[Finding]:
        """A note that could not be written has one that says so."""
        findings = workspace.findings()
        if not self.refused:
            return findings
        refusals = (
            Finding(path, Span.at(1), "unwritable-note", f"this note was not written: {cause}",
                    "mend that and compile again, or give it the property vaultkit-write: false")
            for path, cause in self.refused.items()
        )  # fmt: skip
        kept = [f for f in findings if not (f.path in self.refused and f.rule == "stale-block")]
        return in_order([*kept, *workspace.run.levels.apply(refusals)])


def due_edits(workspace: Workspace) -> dict[str, tuple[Edit, ...]]:
    """All that `compile` would write."""
    edits = workspace.results.edits()
    for path, more in _health_edits(workspace, Written()).items():
        edits[path] = (*edits.get(path, ()), *more)
    return dict(sorted(edits.items()))


def _block_edits(workspace: Workspace) -> dict[str, tuple[Edit, ...]]:
    return workspace.results.edits()


def _health_edits(workspace: Workspace, written: Written) -> dict[str, tuple[Edit, ...]]:
    paths = [path for path, note in workspace.results.profiles.items() if HEALTH in note.blocks]
    if not paths:
        return {}
    from vaultkit.compiler.health import health_edits

    new, held = new_and_held(written.all_findings(workspace), workspace)
    edits = {path: health_edits(workspace.run, path, new, len(held)) for path in sorted(paths)}
    return {path: its_edits for path, its_edits in edits.items() if its_edits}


def changes_for(workspace: Workspace, edits: Mapping[str, Iterable[Edit]]) -> list[Change]:
    """Leaves out a note that has been saved since its edits were worked out."""
    changes = []
    for path, its_edits in edits.items():
        saved = workspace.saved_text(path)
        if saved is not None and workspace.digest(path):
            changes.append(Change(path, saved.encode(), apply_edits(saved, its_edits).encode()))
    return [change for change in changes if change.before != change.after]


def write_changes(
    workspace: Workspace, changes: list[Change], journal: Journal | None, written: Written
) -> None:
    if journal and changes:
        journal.intend(changes)
    unmade = []
    for change in changes:
        try:
            replace_file(workspace.root / change.path, change.before, change.after)
            written.paths.append(change.path)
        except ChangedMeanwhileError:
            unmade.append(change)
        except OSError as error:
            unmade.append(change)
            written.refused[change.path] = error.strerror or str(error)
    if journal:
        journal.withdraw(unmade)


def write_blocks(
    workspace: Workspace, journal: Journal | None, wanted: Callable[[str], bool] = bool
) -> Written:
    """Call it under `write_lock`, on a refreshed workspace."""
    written = Written()
    stages: list[_Stage] = [_block_edits, partial(_health_edits, written=written)]
    for due in stages:
        for passes_left in range(_MOST_PASSES, -1, -1):
            every = due(workspace)
            edits = {p: every[p] for p in every if wanted(p) and p not in written.refused}
            if not edits:
                break
            if passes_left:
                write_changes(workspace, changes_for(workspace, edits), journal, written)
                workspace.refresh()
            else:
                written.refused |= dict.fromkeys(edits, "it kept changing")
    written.paths = list(dict.fromkeys(written.paths))
    return written


def compile_vault(workspace: Workspace, wanted: Callable[[str], bool], undoable: bool) -> Written:
    read_baseline(workspace)  # A damaged one stops the run before anything is written.
    if not (workspace.results.edits() or _health_edits(workspace, Written())):
        return Written()
    with write_lock(workspace.root):
        return write_blocks(
            workspace, Journal(workspace.root, "compile") if undoable else None, wanted
        )
