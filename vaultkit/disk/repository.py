"""The git repository around a vault, as a hook sees it."""

import os
import subprocess
from pathlib import Path

from vaultkit.compiler.lost_links import with_lost_links
from vaultkit.config import SETTINGS_FILE
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.disk.places import enclosing_vault
from vaultkit.disk.workspace import Workspace
from vaultkit.wording import listed

_DEEPEST = 4


def enclosing_repository(folder: Path) -> Path | None:
    return next((f for f in (folder, *folder.parents) if os.path.exists(f / ".git")), None)


def vaults_below(folder: Path) -> list[Path]:
    """Those that are set up for vaultkit, if any is."""
    found = []
    for here, folders, files in os.walk(folder):
        if is_vault := SETTINGS_FILE in files or ".obsidian" in folders:
            found.append(Path(here))
        if is_vault or len(Path(here).relative_to(folder).parts) == _DEEPEST:
            folders.clear()
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
    return [vault for vault in found if (vault / SETTINGS_FILE).exists()] or found


def repository_vault() -> Path:
    """For a hook, which starts at the repository's root."""
    here = Path.cwd()
    vaults = vaults_below(here)
    if len(vaults) > 1:
        names = [vault.relative_to(here).as_posix() for vault in vaults]
        raise CannotRunError(
            f"this repository holds several vaults ({listed(names[:5])}); list the hook once for "
            f'each in .pre-commit-config.yaml, with args: ["{names[0]}"]'
        )
    return vaults[0] if vaults else enclosing_vault(here) or here


def as_committed(findings: list[Finding], workspace: Workspace) -> list[Finding]:
    """With an error for each link to a file that the commit deletes or moves."""
    repository = enclosing_repository(Path.cwd())
    if repository is None:
        raise CannotRunError("--hook needs a git repository, and this folder is in none")
    root = workspace.root.resolve()

    def listing(*arguments: str) -> set[str]:
        files = (repository / name for name in _git(repository, *arguments).split("\0") if name)
        return {file.relative_to(root).as_posix() for file in files if file.is_relative_to(root)}

    # pre-commit sets these for a push, and for `run --from-ref`.
    ends = [os.environ.get(f"PRE_COMMIT_{end}_REF", "") for end in ("FROM", "TO")]
    changes = ["--end-of-options", "...".join(ends)] if all(ends) else ["--cached"]
    deleted = listing("diff", "-z", "--name-only", "--no-renames", "--diff-filter=D", *changes)
    if not deleted:
        return findings
    untracked = listing("ls-files", "-z", "--others", "--exclude-standard")
    return with_lost_links(findings, workspace.run, deleted, untracked)


def _git(repository: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=repository, capture_output=True, check=False)
    if done.returncode:
        cause = os.fsdecode(done.stderr).strip().partition("\n")[0]
        raise CannotRunError(f"git could not list the changes: {cause}")
    return os.fsdecode(done.stdout)
