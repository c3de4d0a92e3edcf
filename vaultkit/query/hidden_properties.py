"""Finds the properties that must be shown for a published query to give its full answer."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from vaultkit.config import Settings
from vaultkit.query.answering import answer_to, read_query
from vaultkit.query.answers import Unanswered
from vaultkit.query.names import clean_name, links_within, with_clean_names
from vaultkit.query.pages import Pages
from vaultkit.query.reading import fields_read, picks_by_value, reads_only_paths, words_used
from vaultkit.query.scripts import is_query
from vaultkit.query.tree import Query
from vaultkit.query.views import Publication, PublishedNotes, WholeVault
from vaultkit.redact.notes import is_published, why_withheld
from vaultkit.redact.properties import property_key
from vaultkit.syntax.facts import Note
from vaultkit.vault.index import Vault

Chooser = Callable[[str, Any], bool]
"""Is given a property's name and value."""


class Shortfall(NamedTuple):
    needed: list[str]
    """The fewest properties to add."""
    fault: str = ""
    """Why players would get no answer, even with every property shown."""


def shortfall(
    query: Query, here: str, publication: Publication, listed: Collection[str], strict: bool = True
) -> Shortfall:
    """`strict` holds the query to the rules of the players' site."""
    if reads_only_paths(query):
        return Shortfall([])
    may_matter, is_listed = _may_matter(query), _among(listed)

    def answered(also: Chooser) -> tuple[Any, dict[str, str]]:
        """With the hidden properties that could have changed it, by their keys."""
        view = PublishedNotes(publication, lambda *pair: is_listed(*pair) or also(*pair))
        answer = answer_to(query, Pages(view, strict), here)
        pairs = [
            (name, None) for name in sorted(view.names_asked) if publication.has_property(name)
        ]
        pairs += [pair for note in reversed(view.seen) for pair in note.properties.items()]
        hidden = (pair[0] for pair in pairs if may_matter(*pair) and not is_listed(*pair))
        return answer, {property_key(name): name for name in hidden}

    published, hidden = answered(is_listed)
    full = published
    if hidden or isinstance(published, Unanswered):
        full, hidden = answered(may_matter)
    if isinstance(full, Unanswered):
        return Shortfall([], full.reason)
    needed = set(hidden) if full != published else set()
    for key in sorted(needed, reverse=True) if len(needed) > 1 else ():
        needed.remove(key)
        if answered(_among([hidden[each] for each in needed]))[0] != full:
            needed.add(key)
    # Notes may spell one name in several ways, and the query spells it in one.
    spellings = hidden | {property_key(word): word for word in (*sorted(words_used(query)), "tags")}
    return Shortfall([spellings[key] for key in sorted(needed)])


def _among(names: Collection[str]) -> Chooser:
    keys = set(map(property_key, with_clean_names(names)))
    return lambda name, _: property_key(name) in keys


def _may_matter(query: Query) -> Chooser:
    words, sources = words_used(query), {source.kind for source in query.source.walk()}
    if "frontmatter" in words or picks_by_value(query):
        return lambda *_: True
    keys = set(map(property_key, words))
    if "tag" in sources or "etags" in words:
        keys.add("tags")
    if "day" in words:
        keys.add("date")
    follows_links = bool(sources & {"linking", "outgoing"} or words & {"inlinks", "outlinks"})
    return lambda name, value: (
        property_key(name) in keys
        or clean_name(name) in words
        or (follows_links and any(links_within(value)))
    )


def all_needed(vault: Vault, settings: Settings) -> list[str]:
    from vaultkit.redact.note import Task, redact_note

    def is_public(note: Note) -> bool:
        chosen = settings.published_folders
        return is_published(note, settings) if chosen else not why_withheld(note, settings)

    publication = Publication(WholeVault(vault), settings, is_public, lambda _: lambda _: False)
    needed: dict[str, str] = {}
    for path in publication.whole.paths():
        if not (any(map(is_query, vault.note(path).scripts)) and publication.note(path)):
            continue
        public = redact_note(Task(path, vault.text(path), settings.secrets)).note
        for script in filter(is_query, public.facts.scripts if public else ()):
            query = read_query(script.text, script.inline)
            if isinstance(query, Query):
                for name in _read_by(query, path, publication):
                    needed.setdefault(property_key(name), name)
    return [needed[key] for key in sorted(needed)]


def _read_by(query: Query, here: str, publication: Publication) -> list[str]:
    names, fault = shortfall(query, here, publication, ())
    if not fault:
        return names
    # It will need these once its other fault is mended.
    names = shortfall(query, here, publication, (), strict=False).needed
    view = PublishedNotes(publication, lambda *_: True)
    for field in fields_read(query):
        notes = filter(None, map(view.note, view.notes_on("property", field)))
        keys = (key for note in notes for key in note.properties if field in (key, clean_name(key)))
        names += filter(None, [next(keys, None)])
    return names
