"""Telling the GM why a note has no sheet."""

from vaultkit.disk.workspace import Workspace
from vaultkit.report.terminal import safe
from vaultkit.wording import listed

_CAUSES = ("ambiguous-system", "unknown-system", "bad-frontmatter", "unreadable-note", "too-large")


def why_no_sheet(workspace: Workspace, path: str) -> str:
    campaign = workspace.run.campaign()
    outcome = workspace.run.outcome(path)
    found = next((f for f in outcome.findings if f.rule in _CAUSES), None) if outcome else None
    if found:
        cause = f"{found.message} ({found.rule}, line {found.span.line}); {found.advice}"
    elif workspace.settings.is_excluded(path):
        cause = "it is a template, or excluded in vaultkit.toml"
    elif campaign.kind(path) not in campaign.rules.kinds:
        kinds = listed((kind.name for kind in campaign.rules.kinds.values()), "or")
        cause = (
            f"give it a type property ({kinds}), or name its folder under [kinds] in vaultkit.toml"
        )
    elif unknown := campaign.choice(path).unknown:
        cause = f"no rulebook page defines its system, {listed(unknown)}"
    elif workspace.settings.system:
        cause = f"it gives no trait of {listed(workspace.settings.system, 'or')}"
    else:
        cause = "no system fits it; name one in a system property, or in vaultkit.toml"
    return safe(f"{path} has no sheet: {cause}")
