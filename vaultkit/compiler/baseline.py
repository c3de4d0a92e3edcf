"""Findings that were there before, told apart from new ones however their lines have moved."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.source import normalize
from vaultkit.syntax.facts import Note
from vaultkit.vault.resolver import composed

BASELINE_FILE = "vaultkit-baseline.json"
Baseline = Counter[tuple[str, str, str]]
"""How many there were, by path, rule and message."""
NoteOf = Callable[[str], Note]

_LINE_NUMBER = re.compile(r"\b(line|column) \d+")
_GUESS = re.compile(r"; did you mean .*")


class _File(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    findings: dict[str, dict[str, dict[str, Annotated[int, Meta(ge=0)]]]]


def parse_baseline(text: str) -> Baseline:
    try:
        notes = msgspec.json.decode(normalize(text), type=_File).findings
    except msgspec.DecodeError as error:
        byte = re.search(r" \(byte (\d+)\)", str(error))
        line = normalize(text).encode().count(b"\n", 0, int(byte[1])) + 1 if byte else 1
        raise damaged(line, str(error).removesuffix(byte[0] if byte else "")) from None
    return Counter(
        {
            (composed(path), rule, composed(message)): count
            for path, rules in notes.items()
            for rule, messages in rules.items()
            for message, count in messages.items()
        }
    )


def damaged(line: int, cause: str) -> CannotRunError:
    return CannotRunError(
        f"{BASELINE_FILE}:{line}: the baseline is damaged ({cause}). Put back an earlier copy, "
        "or record a new one with vaultkit check --write-baseline"
    )


def baseline_bytes(baseline: Baseline) -> bytes:
    """Sorted, with a finding to a line, so that its diffs are small."""
    file = _File(1, {})
    for (path, rule, message), count in sorted(baseline.items()):
        file.findings.setdefault(path, {}).setdefault(rule, {})[message] = count
    return msgspec.json.format(msgspec.json.encode(file), indent=2) + b"\n"


def baseline_of(findings: Iterable[Finding], note_of: NoteOf) -> Baseline:
    """Remarks fail nothing, so they are left out."""
    return Counter(_identity(f, note_of) for f in findings if f.severity != "info")


def after_moves(baseline: Baseline, moves: Mapping[str, str]) -> Baseline:
    moves = {composed(old): composed(new) for old, new in moves.items()}
    moved: Baseline = Counter()
    for (path, rule, message), count in baseline.items():
        moved[moves.get(path, path), rule, message] += count
    return moved


def split_by_baseline(
    findings: list[Finding], baseline: Baseline, note_of: NoteOf, files: Iterable[str]
) -> tuple[list[Finding], list[Finding]]:
    """The new findings, and those held back. A note's entries follow it to another folder."""
    present = set(map(composed, files))
    left: Baseline = Counter()
    for (path, rule, message), count in baseline.items():
        left[path if path in present else _moved(path), rule, message] += count
    new, held = [], []
    for finding in findings:
        path, rule, message = _identity(finding, note_of)
        keys = ((path, rule, message), (_moved(path), rule, message))
        if finding.severity != "info" and (key := next((k for k in keys if left[k]), None)):
            left[key] -= 1
            held.append(finding)
        else:
            new.append(finding)
    return new, held


def _moved(path: str) -> str:
    return f"/{posixpath.basename(path)}"


def _identity(finding: Finding, note_of: NoteOf) -> tuple[str, str, str]:
    message = _LINE_NUMBER.sub(r"\1 N", _GUESS.sub("", finding.message))
    if finding.rule == "stale-block":
        # Once the block has been rewritten, its going stale again is news.
        regions = note_of(finding.path).regions
        message += "".join(f" ({r.checksum})" for r in regions if r.line == finding.span.line)
    return composed(finding.path), finding.rule, composed(message)
