"""From the whole vault to the vault as players may see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from vaultkit.config import Settings, folder_prefix
from vaultkit.diagnostics import CannotRunError
from vaultkit.redact.notes import why_hidden
from vaultkit.redact.redacted import RedactedNote, RedactedVault, Withheld
from vaultkit.redact.words import secret_word_finder
from vaultkit.syntax.body import Body, lines_of
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.frontmatter import read_frontmatter
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.note import read_note
from vaultkit.syntax.positions import Ranges
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import fold, is_note
from vaultkit.wording import did_you_mean

if TYPE_CHECKING:
    from vaultkit.sheets.campaign import Campaign

MapTasks = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]


def redact_vault(
    vault: Vault,
    settings: Settings,
    campaign: Callable[[], Campaign],
    publish: Sequence[str],
    for_gm: bool = False,
    map_tasks: MapTasks = map,
) -> tuple[RedactedVault, list[Withheld]]:
    files = sorted(vault.files())
    for folder in publish:
        if not any(fold(path).startswith(folder_prefix(folder)) for path in files):
            hint = did_you_mean(folder, {path.rpartition("/")[0] for path in files})
            raise CannotRunError(f'there is no folder "{folder}" to publish{hint}')
    prefixes = tuple(map(folder_prefix, publish))
    notes, withheld = {}, []
    for path in filter(is_note, files):
        note = vault.note(path)
        chosen = fold(path).startswith(prefixes) or note.property("publish") is True
        why = why_hidden(note, settings) or ("" if chosen else "it is not chosen")
        if why:
            withheld.append(Withheld(path, why))
        if not note.drawing and (for_gm or not why):
            text = _public_text(vault.text(path), settings)
            notes[path] = RedactedNote(text, read_note(path, text), why_hidden=why)
    used = {vault.resolve(k.target, p) for p, note in notes.items() for k in note.facts.links}
    attachments = frozenset(path for path in used if path and not is_note(path))
    return RedactedVault(notes, attachments, for_gm), withheld


def _public_text(text: str, settings: Settings) -> str:
    frontmatter, _ = read_frontmatter(text, Faults(""))
    body = Body(lines_of(text), frontmatter.end_line if frontmatter else 0, Faults(""), Budget())
    secret_word = secret_word_finder(settings.secrets)
    starts = (body.starts[t.map[0]] for t, i in body.headings if t.map and secret_word(i.content))
    hidden = Ranges([*body.comments.obsidian, *body.unindexed])
    return "\n" + hidden.blank(text)[body.start : min(starts, default=len(text))]
