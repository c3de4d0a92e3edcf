"""A site that follows a redacted vault, rendering again only what a change can reach."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from vaultkit.redact.redacted import MapTasks, RedactedVault
from vaultkit.sheets.campaign import Campaign
from vaultkit.site.articles import Articles
from vaultkit.site.extras import Extras, extras_of
from vaultkit.site.files import Files
from vaultkit.site.library import Library, tag_key
from vaultkit.site.look import Look
from vaultkit.vault.index import ANY_NAME, content_key
from vaultkit.vault.resolver import name_key


class Site:
    def __init__(self, campaign_of: Callable[[Mapping[str, str]], Campaign]) -> None:
        """`campaign_of` compiles a vault of texts, which takes a layer above this one."""
        self._campaign_of = campaign_of
        self._extras_asked: set[str] | None = None
        self._library = Library(RedactedVault({}, frozenset()))
        self._articles = Articles()

    def update(self, redacted: RedactedVault, look: Look, map_tasks: MapTasks = map) -> Files:
        """The files hold until the next update. Every update is for the same readers."""
        before, library = self._library, Library(redacted)
        touched = _touched(before, library)
        library.extras = self._extras(before, library, touched)
        touched |= _touched_by_extras(before.extras, library.extras)
        self._articles.follow(library, touched, map_tasks)
        self._library = library
        return Files(look, library, self._articles)

    def warnings(self) -> list[tuple[str, str]]:
        """With the path of the note that each is about."""
        return sorted((path, w) for path, a in self._articles.items() for w in a.warnings)

    def _extras(self, before: Library, library: Library, touched: set[str]) -> Extras:
        same_sheets = _game(before.redacted) == _game(library.redacted)
        if same_sheets and self._extras_asked is not None and not touched & self._extras_asked:
            return before.extras
        campaign = cache(partial(self._campaign_of, library.redacted.sheet_texts))
        with library.vault.questions as self._extras_asked:
            return extras_of(library, campaign)


def _game(redacted: RedactedVault) -> object:
    sheets = {path: note.sheet for path, note in redacted.notes.items() if note.sheet}
    return redacted.sheet_texts, redacted.systems, sheets


def _touched(before: Library, after: Library) -> set[str]:
    """The keys of the questions whose answers may differ."""
    old, new = before.redacted.notes, after.redacted.notes
    changed = [p for p, note in old.items() if new.get(p) is not note and new.get(p) != note]
    came_or_went = (old.keys() ^ new.keys()) | (set(before.attachments) ^ set(after.attachments))
    return {
        *map(content_key, changed),
        *map(name_key, came_or_went),
        *map(tag_key, before.tagged.keys() ^ after.tagged.keys()),
        *([ANY_NAME] if came_or_went else []),
    }


def _touched_by_extras(old: Extras, new: Extras) -> set[str]:
    paths = {*old.sheets, *new.sheets, *old.rule_blocks, *new.rule_blocks}
    return {
        content_key(path)
        for path in paths
        if old.sheets.get(path) != new.sheets.get(path)
        or old.rule_blocks.get(path) != new.rule_blocks.get(path)
    }
