"""Which notes are hidden from players as a whole."""

from vaultkit.config import Settings
from vaultkit.redact.words import secret_word_finder
from vaultkit.syntax.facts import Note
from vaultkit.vault.properties import is_false
from vaultkit.wording import key_of


def why_hidden(note: Note, settings: Settings) -> str | None:
    secret_word = secret_word_finder(settings.secrets)
    if settings.is_excluded(note.path):
        return "it is a template" if settings.is_template(note.path) else "it is excluded"
    if any(f.rule in ("bad-frontmatter", "unreadable-note", "too-large") for f in note.findings):
        return "it cannot be read in full"
    for key, value in note.properties.items():
        if key_of(key) == "publish" and str(value).strip().lower() != "true":
            return "its publish property is not true"
        if key_of(key) == "draft" and not is_false(value):
            return "it is a draft"
    for step in note.path.split("/"):
        if word := secret_word(step):
            return f'"{word}" is in its name or folder'
    tag = next((tag.name for tag in note.tags if secret_word(tag.name)), None)
    return f"it has the tag #{tag}" if tag else None
