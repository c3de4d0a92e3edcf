"""The names of files and folders."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from vaultkit.checks.rule import Rule
from vaultkit.checks.subject import Subject
from vaultkit.config import Settings
from vaultkit.diagnostics import Finding
from vaultkit.source import Span
from vaultkit.vault.file_names import conflict_original, name_fault
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import fold, is_read

RULES = (
    Rule(
        "sync-conflict",
        "warning",
        "A file is a copy that a sync tool made when two devices disagreed.",
        "It may hold words that the original lacks. Compare the two, keep what you want in the "
        "original, and delete the copy.",
        {"Ash.md": "", "Ash.sync-conflict-20240601-120000-ABCDEFG.md": ""},
    ),
    Rule(
        "unsafe-name",
        "warning",
        "A name breaks links, or cannot be kept on Windows or macOS.",
        "Links cannot hold # | ^ or brackets, Windows refuses several other signs, and neither "
        "Windows nor macOS can keep two names that differ only in letter case. Such files are "
        "skipped or overwritten when the vault is synced. vaultkit rename keeps their links.",
        {"Session #4.md": ""},
    ),
)

_RENAME = "give it another name with vaultkit rename"


def check(subject: Subject) -> Iterator[Finding]:
    path, vault = subject.path, subject.vault
    yield from _name(path, _first_twin(vault, path), "file")
    if path.endswith(" 2.md") and _is_numbered_copy(vault, path):
        yield _conflict(path, f"{path.rpartition('/')[2][:-5]}.md")


def beyond_notes(vault: Vault, settings: Settings) -> list[Finding]:
    """Those of folders, and of the files that are not read."""
    files = sorted(vault.files())
    findings = [
        finding
        for path in files
        if not is_read(path)
        for finding in _name(path, _first_twin(vault, path), "file")
        if not settings.is_excluded(path)
    ]
    folders: dict[str, list[str]] = {}
    innermost = {path.rpartition("/")[0]: path for path in files}
    in_use = (f for f, path in innermost.items() if f and not settings.is_excluded(path))
    for folder in sorted({str(p) for f in in_use for p in PurePosixPath(f, "_").parents[:-1]}):
        folders.setdefault(fold(folder), []).append(folder)
    for twins in folders.values():
        findings += [finding for folder in twins for finding in _name(folder, twins[0], "folder")]
    return findings


def _first_twin(vault: Vault, path: str) -> str:
    """Of the files whose paths links cannot tell from this one. Most often it is the only one."""
    return (len(vault.namesakes(path)) > 1 and vault.resolve(f"/{path}", "")) or path


def _name(path: str, twin: str, what: str) -> Iterator[Finding]:
    folder, _, name = path.rpartition("/")
    if original := conflict_original(name):
        yield _conflict(path, original)
    elif fault := name_fault(name):
        message = f"the name of this {what} {fault}"
        yield Finding(path, Span.at(1), "unsafe-name", message, _RENAME, cause=f"a name {fault}")
    if twin != path and twin.rpartition("/")[0] == folder:
        how = "letter case" if twin.lower() == path.lower() else "how its letters are encoded"
        message = f'this {what} differs from "{twin}" only in {how}'
        message += ", and other systems cannot keep both"
        yield Finding(path, Span.at(1), "unsafe-name", message, _RENAME)


def _conflict(path: str, original: str) -> Finding:
    message = f'this looks like a copy of "{original}" that a sync tool made'
    advice = "compare the two, keep what you want in the original, and delete this one"
    return Finding(path, Span.at(1), "sync-conflict", message, advice)


def _is_numbered_copy(vault: Vault, path: str) -> bool:
    """iCloud calls its copy "Name 2", but so do writers: only the text can tell."""
    original, *series = (vault.resolve(f"/{path[:-5]}{end}.md", path) for end in ("", " 1", " 3"))
    if original is None or any(series):
        return False
    ours, theirs = (set(vault.text(p).split("\n")) - {"", "---"} for p in (path, original))
    return bool(ours) and len(ours & theirs) >= 0.8 * max(len(ours), len(theirs))
