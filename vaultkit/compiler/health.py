"""The edits that keep health blocks fresh. They rest on every finding, so they come last."""

from vaultkit.blocks.health import HEALTH
from vaultkit.blocks.plan import plan_blocks
from vaultkit.blocks.sheet_block import Content
from vaultkit.checks.subject import may_have_kind
from vaultkit.compiler.run import Run
from vaultkit.diagnostics import Finding
from vaultkit.report.health import health_body
from vaultkit.source import Edit
from vaultkit.vault.protection import is_protected


def health_edits(run: Run, path: str, findings: list[Finding], held: int) -> tuple[Edit, ...]:
    note = run.vault.note(path)
    writable = note.sound and not is_protected(note)
    if not writable or run.settings.is_excluded(path):
        return ()
    body = ""
    # Findings quote the GM's notes, and players read their own.
    if not (may_have_kind(note, run.settings) and run.campaign().is_player(path)):
        # The run that writes this block mends the stale ones.
        lasting = [finding for finding in findings if finding.rule != "stale-block"]
        body = health_body(lasting, held, run.vault, run.settings.link_format, path)
    return tuple(plan_blocks(run.vault, path, {HEALTH: Content(body)}).edits)
