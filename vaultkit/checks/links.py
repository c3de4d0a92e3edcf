"""Links that lead nowhere."""

import re
from collections.abc import Iterator

from vaultkit.checks.rule import Rule
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.syntax.facts import Link
from vaultkit.vault.resolver import is_note, note_name
from vaultkit.wording import did_you_mean

RULES = (
    Rule(
        "broken-link",
        "error",
        "The note exists, but not by that path, or only by an alias.",
        "The note was moved outside Obsidian, or the link uses an alias as if it were a name. "
        "Obsidian would open a new, empty note.",
        {"Log.md": "We slept at [[Towns/The Mill]].", "Places/The Mill.md": ""},
    ),
    Rule(
        "broken-anchor",
        "error",
        "The note has no such heading or block.",
        "Most often the heading was reworded after the link was made.",
        {"Log.md": "See [[The Mill#Cellar]].", "The Mill.md": "## The Cellar"},
    ),
    Rule(
        "missing-attachment",
        "error",
        "An image, PDF or other file is not in the vault.",
        "Put the file back, or take the link out.",
        {"Log.md": "![[map.png]]"},
    ),
    Rule(
        "unwritten-note",
        "info",
        "A link names a note that is not written yet.",
        "This is how most vaults grow, and no fault.",
        {"Log.md": "They spoke of [[The Salt Road]]."},
    ),
)

_ATTACHMENT = re.compile(
    r"\.(canvas|base|pdf|avif|bmp|gif|jpe?g|png|svg|webp|flac|m4a|mp3|ogg|wav|3gp|mkv|mov|mp4|ogv"
    r"|webm)$",
    re.IGNORECASE,
)


def check(subject: Subject) -> Iterator[Finding]:
    for link in subject.note.links:
        if link.place == "comment":
            continue
        path = subject.vault.resolve(link.target, subject.path)
        if path is None:
            yield _unresolved(subject, link)
        elif link.subpath.strip("# ") and is_note(path):
            yield from _anchor(subject, link, path)


def _unresolved(subject: Subject, link: Link) -> Finding:
    vault, target = subject.vault, link.target
    if elsewhere := vault.namesakes(target):
        message = f'there is nothing at "{target}"'
        return subject.finding(link.span, "broken-link", message, f'link to "{elsewhere[0]}"')
    if _ATTACHMENT.search(target):
        message = f'the file "{target}" is not in the vault'
        advice = "put the file back, or take the link out"
        return subject.finding(link.span, "missing-attachment", message, advice)
    if owners := vault.aliased(target):
        message = f'"{target}" is an alias of {owners[0]}, and Obsidian does not follow aliases'
        advice = f"write [[{note_name(owners[0])}|{link.display or target}]]"
        return subject.finding(link.span, "broken-link", message, advice)
    return subject.finding(link.span, "unwritten-note", f'"{target}" is not written yet')


def _anchor(subject: Subject, link: Link, path: str) -> Iterator[Finding]:
    note = subject.vault.note(path)
    unread = note.drawing or any(f.rule in ("unreadable-note", "too-large") for f in note.findings)
    if unread or subject.vault.anchors(path).find(link.subpath):
        return
    if link.subpath.startswith("^"):
        what, names = "block", [f"^{block.name}" for block in note.block_ids]
    else:
        what, names = "heading", [heading.text for heading in note.headings]
    hint = did_you_mean(link.subpath.rpartition("#")[2], names[:500])
    message = f'{note_name(path)} has no {what} "{link.subpath}"{hint}'
    advice = f"name a {what} that it has, or link to the whole note"
    yield subject.finding(link.span, "broken-anchor", message, advice)
