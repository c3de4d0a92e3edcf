"""Works out what `fix` would write."""

from collections.abc import Callable
from dataclasses import dataclass, field

from vaultkit.diagnostics import Finding
from vaultkit.disk.draft import VaultDraft
from vaultkit.disk.transaction import why_unwritable
from vaultkit.disk.workspace import Workspace
from vaultkit.rename.headings import Edits, with_anchors_followed
from vaultkit.rename.sources import Sources

_MOST_PASSES = 5
"""One repair can uncover the next: the heading of a link is looked up once its note is found."""


@dataclass
class Repaired:
    draft: VaultDraft
    mended: list[Finding] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    """The notes that are left as they are, with why."""


def plan_repairs(workspace: Workspace, wanted: Callable[[str], bool], unsafe: bool) -> Repaired:
    repaired = Repaired(VaultDraft(workspace))

    def may_write(path: str) -> bool:
        if cause := why_unwritable(workspace, path):
            repaired.refused[path] = cause
        return not cause

    for _ in range(_MOST_PASSES):
        run = repaired.draft.run()
        edits: Edits = {}
        mended = {}
        for finding in run.results.findings():
            fix = finding.fix
            if fix and (fix.safe or unsafe) and wanted(finding.path) and may_write(finding.path):
                edits.setdefault(finding.path, []).extend(fix.edits)
                mended[finding.path, fix.edits] = finding
        if not edits:
            break
        followed = with_anchors_followed(Sources(run.vault, run.settings), edits)
        repaired.draft.edit({path: followed[path] for path in followed if may_write(path)})
        repaired.mended += mended.values()
    return repaired
