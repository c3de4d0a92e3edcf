"""Which notes are chosen for players, and which are hidden from them as a whole."""

import re
from collections.abc import Iterable
from typing import Any

from vaultkit.config import Settings
from vaultkit.redact.words import SecretWords, secret_words
from vaultkit.syntax.facts import Note
from vaultkit.vault.properties import is_false, words_of
from vaultkit.vault.resolver import fold
from vaultkit.wording import key_of

_TRUE = ("true", "yes", "y", "on", "x")
_PUBLISHING = ("published", "dgpublish", "public", "visible")
"""Other tools' names for `publish`. They can hide a note, but never choose one."""
_TEMPLATE_FOLDER = re.compile(r"(?<![a-z])templates/")
_CONFLICT_COPY = re.compile(r"sync-conflict|conflicted copy")
_AUDIENCE = ("tags", "tag", "type", "visibility", "access", "audience")


def is_chosen(note: Note, folders: tuple[str, ...]) -> bool:
    """`folders` are prefixes, as `folder_prefix` gives them."""
    return fold(note.path).startswith(folders) or _is_true(note.property("publish"))


def is_published(note: Note, settings: Settings) -> bool:
    """By the settings and the note's own facts. The rules of a system in use are chosen too."""
    return is_chosen(note, settings.published_folders) and not why_withheld(note, settings)


def why_withheld(note: Note, settings: Settings) -> str | None:
    """Why a note is on no players' site, whether it is chosen or not."""
    return why_hidden(note, settings) or ("it is a drawing" if note.drawing else None)


def why_hidden(note: Note, settings: Settings) -> str | None:
    words = secret_words(settings.secrets)
    if why := why_path_is_hidden(note.path, settings):
        return why
    if any(f.rule in ("bad-frontmatter", "unreadable-note", "too-large") for f in note.findings):
        return "it cannot be read in full"
    if tag := next((tag.name for tag in note.tags if words.find(tag.name)), None):
        return f"it has the tag #{tag}"
    fields = ((field.key, field.value) for field in note.fields)
    return why_marked(note.properties.items(), words) or why_marked(fields, words)


def why_path_is_hidden(path: str, settings: Settings) -> str | None:
    if settings.is_excluded(path):
        return "it is a template" if settings.is_template(path) else "it is excluded"
    folded = fold(path)
    if "templates/" in folded and _TEMPLATE_FOLDER.search(folded):
        return "it is a template"
    if "conflict" in folded and _CONFLICT_COPY.search(folded):
        return "it is a copy that syncing left, which may be older than a secret's mark"
    word = next(filter(None, map(secret_words(settings.secrets).find, path.split("/"))), None)
    return f'"{word}" is in its name or folder' if word else None


def why_marked(properties: Iterable[tuple[str, Any]], words: SecretWords) -> str | None:
    for name, value in properties:
        key = key_of(name)
        if key == "publish" and not _is_true(value):
            return "its publish property is not true"
        if key == "draft" and not is_false(value):
            return "it is a draft"
        if key in _PUBLISHING and is_false(value):
            return f"its {name} property is false"
        if key in _AUDIENCE and (word := words.find(", ".join(words_of(value)))):
            return f'"{word}" is in its {name} property'
        if isinstance(value, bool | str) and str(value).lower() in _TRUE and words.is_mark(name):
            return f"its {name} property is true"
    return None


def _is_true(value: Any) -> bool:
    return str(value).strip().lower() == "true"
