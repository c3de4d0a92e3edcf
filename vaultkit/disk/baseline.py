"""The baseline's file, at the vault's root."""

from collections import Counter
from collections.abc import Callable

from vaultkit.compiler.baseline import (
    BASELINE_FILE,
    Baseline,
    baseline_of,
    damaged,
    parse_baseline,
    split_by_baseline,
)
from vaultkit.diagnostics import Finding
from vaultkit.disk.workspace import Workspace


def read_baseline(workspace: Workspace) -> Baseline:
    try:
        return parse_baseline((workspace.root / BASELINE_FILE).read_bytes().decode())
    except FileNotFoundError:
        return Counter()
    except UnicodeDecodeError:
        raise damaged(1, "it is not UTF-8") from None


def new_and_held(
    findings: list[Finding], workspace: Workspace
) -> tuple[list[Finding], list[Finding]]:
    if not (baseline := read_baseline(workspace)):
        return findings, []
    return split_by_baseline(findings, baseline, workspace.note, workspace.results.profiles)


def next_baseline(workspace: Workspace, in_part: Callable[[str], bool] | None) -> Baseline:
    """Today's findings. For a part of the vault, what was recorded of the rest stays."""
    today = baseline_of(workspace.findings(), workspace.note)
    if in_part is None:
        return today
    before = read_baseline(workspace)
    kept = Counter({key: n for key, n in before.items() if not in_part(key[0])})
    return kept + Counter({key: n for key, n in today.items() if in_part(key[0])})
