"""Where a new note goes, and which of the vault's templates it starts from."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from vaultkit.diagnostics import CannotRunError
from vaultkit.setup.filling import Blanks, filled, with_type
from vaultkit.setup.names import folder_kind, folders_around, kind_named, words_in
from vaultkit.sheets.campaign import Campaign
from vaultkit.syntax.facts import Note
from vaultkit.syntax.note import read_note
from vaultkit.vault.file_names import name_fault
from vaultkit.vault.properties import words_of
from vaultkit.vault.resolver import fold, folder_of, is_note, note_name
from vaultkit.wording import key_of

_BAD_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff#^\[\]|\\:*?"<>]|%%')
_LONGEST_NAME = 250


def typed_kind(note: Note) -> str:
    return next(map(key_of, words_of(note.property("type"))), "")


def new_path(campaign: Campaign, kind: str, typed: str) -> str:
    """A name with a slash gives its own folder, from the vault's root."""
    typed = typed.replace(os.sep, "/")
    steps = [step.strip() for step in typed.removeprefix("/").removeprefix("./").split("/")]
    steps[-1] = note_name(steps[-1])
    for step in steps:
        if bad := _BAD_IN_A_NAME.search(step):
            raise CannotRunError(f"a name cannot hold {bad[0]!r}: it breaks links or syncing")
        if not step or step[0] == ".":
            raise CannotRunError(f'a note or folder cannot be called "{step}"')
        if len(step.encode()) > _LONGEST_NAME:
            raise CannotRunError(f"a name cannot be longer than {_LONGEST_NAME} bytes")
    for name in (*steps[:-1], f"{steps[-1]}.md"):
        if fault := name_fault(name):
            raise CannotRunError(f'the name "{name}" {fault}')
    folder = "/".join(steps[:-1]) if "/" in typed else next(_homes(campaign, kind), "")
    path = f"{_as_spelt(campaign, folder)}/{steps[-1]}.md".removeprefix("/")
    for other in campaign.vault.namesakes(f"{steps[-1]}.md"):
        if fold(other) == fold(path):
            raise CannotRunError(f"{other} is there already, and is left as it is")
        if "/" not in typed and not campaign.settings.is_excluded(other):
            raise CannotRunError(
                f"there is a note of that name already, {other}, and links could mean either. "
                f'To make a second, give its folder too: "{folder or "."}/{steps[-1]}"'
            )
    return path


def _homes(campaign: Campaign, kind: str) -> Iterator[str]:
    """Where most notes of the kind are, a folder meant for them, and then their kin's."""
    settings, vault, rules = campaign.settings, campaign.vault, campaign.rules
    notes = [p for p in sorted(vault.files()) if is_note(p) and not settings.is_excluded(p)]
    kinds = {path: campaign.kind(path) or typed_kind(vault.note(path)) for path in notes}
    yield from _fullest(folder_of(path) for path in notes if kinds[path] == kind)
    yield from (folder for folder, its in settings.kinds.items() if key_of(its) == kind)
    folders = _fullest(folder for path in notes for folder in folders_around(path))
    plurals = (kind, f"{kind}s", f"{kind[:-1]}ies")
    if kind not in rules.kinds:
        yield from (f for f in folders if "".join(words_in(f.rpartition("/")[2])) in plurals)
    for general in reversed(rules.lineage(kind)):
        yield from (folder for folder in folders if folder_kind(folder, rules) == general)
    kin = (path for path in notes if kind in rules.lineage(kinds[path]))
    yield from _fullest(folder_of(path) for path in kin if not campaign.is_player(path))


def _fullest(folders: Iterable[str]) -> list[str]:
    return [folder for folder, _ in Counter(folders).most_common()]


def _as_spelt(campaign: Campaign, folder: str) -> str:
    """In the letter case of the folder that is there, so that no twin is made."""
    steps = [step for step in re.split(r"[/\\]", folder) if step not in ("", ".", "*", "**")]
    if ".." in steps:
        raise CannotRunError(f"{folder} is outside the vault")
    there = {fold(f): f for path in campaign.vault.files() for f in folders_around(path)}
    spelt = ""
    for step in steps:
        deeper = posixpath.join(spelt, step)
        spelt = there.get(fold(deeper), deeper)
    return spelt


def templates_by_kind(campaign: Campaign) -> dict[str, list[str]]:
    """By their `type`, and then by their names."""
    found: dict[str, list[str]] = {}
    files = filter(is_note, sorted(campaign.vault.files()))
    templates = list(filter(campaign.settings.is_template, files))
    names = {path: _named_for(campaign, path) for path in templates}
    types = {path: _type_in(campaign, path) for path in templates}
    for path in sorted(templates, key=lambda path: (not types[path], names[path] != types[path])):
        if types[path]:
            found.setdefault(types[path], []).append(path)
    for path in templates:
        if names[path] and (not types[path] or names[path] not in campaign.rules.kinds):
            found.setdefault(names[path], []).append(path)
    return found


def _named_for(campaign: Campaign, path: str) -> str:
    words = [w for w in words_in(note_name(path)) if w not in ("template", "new", "t", "tpl")]
    return kind_named(words, campaign.rules) or key_of("".join(words))


def _type_in(campaign: Campaign, path: str) -> str:
    """A template's blanks often break its frontmatter, so the line itself is looked for."""
    line = re.search(r"""(?im)^type *: *["']?(\w[\w -]*)["']?$""", campaign.vault.text(path))
    return typed_kind(campaign.vault.note(path)) or key_of(line[1] if line else "")


def own_templates(campaign: Campaign, kind: str) -> list[str]:
    """Best first. One for any character also does for a sort of character."""
    found = templates_by_kind(campaign)
    general = (path for k in reversed(campaign.rules.lineage(kind)) for path in found.get(k, ()))
    untyped = [path for path in general if not _type_in(campaign, path)]
    return list(dict.fromkeys([*found.get(kind, ()), *untyped]))


class UnusableError(Exception):
    """Why a template cannot be filled as text."""


def from_template(campaign: Campaign, template: str, kind: str, path: str, blanks: Blanks) -> str:
    text = filled(campaign.vault.text(template), blanks)
    if "<%" in text:
        raise UnusableError("it holds Templater code, which only Obsidian can run")
    note = read_note(path, text)
    if not text.strip() or not note.sound:
        raise UnusableError(note.findings[0].message if note.findings else "it has no text to use")
    known = campaign.rules.kinds.get(kind)
    if known and not typed_kind(note) and campaign.settings.folder_kind(path) != kind:
        return with_type(text, known.name)
    return text
