"""Links that a commit breaks. Without the history, they look like notes not yet written."""

from collections.abc import Iterator

from vaultkit.compiler.results import in_order
from vaultkit.compiler.run import Run
from vaultkit.diagnostics import Finding
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import Resolver, composed, is_note


def with_lost_links(
    findings: list[Finding], run: Run, deleted: set[str], untracked: set[str]
) -> list[Finding]:
    """`untracked` files are on disk, but will not be in the commit."""
    # On macOS git composes accents, whatever the disk has.
    kept = {path for path in run.vault.files() if untracked.isdisjoint((path, composed(path)))}
    before, after = Resolver(kept | deleted), Resolver(kept)
    errors = {(f.path, f.span) for f in findings if f.severity == "error"}
    lost: list[Finding] = []
    for path in kept.intersection(run.results.outcomes):
        note = run.note(path)
        if found := [f for f in _lost(note, before, after) if (path, f.span) not in errors]:
            lost += run.levels.apply(found, note, run.text)
    places = {(finding.path, finding.span) for finding in lost}
    return in_order([*(f for f in findings if (f.path, f.span) not in places), *lost])


def _lost(note: Note, before: Resolver, after: Resolver) -> Iterator[Finding]:
    for link in note.links:
        was = before.best_matches(link.target, note.path)
        if was and link.place != "comment" and not after.best_matches(link.target, note.path):
            yield Finding(
                note.path,
                link.span,
                "broken-link" if is_note(was[0]) else "missing-attachment",
                f'this commit deletes or moves "{was[0]}", which is linked here',
                "mend the link, or put the file back; if it was moved, git add its new place too",
                cause=was[0],
            )
