"""Links that tell players of something that they cannot see."""

from collections.abc import Callable, Iterator

from vaultkit.checks.rule import Rule, note
from vaultkit.checks.subject import Subject, may_have_kind
from vaultkit.config import Settings
from vaultkit.diagnostics import Finding
from vaultkit.redact.notes import (
    is_chosen,
    why_marked,
    why_path_is_hidden,
    why_withheld,
)
from vaultkit.redact.words import secret_words
from vaultkit.source import Span
from vaultkit.syntax.facts import Link, Note
from vaultkit.vault.resolver import is_note, note_name

RULES = (
    Rule(
        "private-link",
        "warning",
        "Published text links or embeds something that players do not get.",
        "On the site the link becomes its visible words, which may give the secret's name away, "
        "and an embed becomes nothing. Give the link other words, as in [[The Cult|someone]], "
        "or move it into hidden text.",
        {
            "Inn.md": note("publish: true", "The cook works for [[The Cult]]."),
            "Secrets/The Cult.md": "They meet in the cellar.",
        },
    ),
)


HiddenPlaces = Callable[[str], Callable[[Span], bool]]
"""By a note's path, whether a span of it is hidden."""


def check(subject: Subject) -> Iterator[Finding]:
    return private_links(subject, subject.hidden_places)


def private_links(subject: Subject, places: HiddenPlaces) -> Iterator[Finding]:
    if not subject.note.links or not is_note(subject.path):
        return
    if not is_chosen(subject.note, subject.settings.published_folders):
        return
    if subject.vault.about(subject.path, why_withheld, subject.settings):
        return
    is_public: Callable[[Link], bool] | None = None
    for link in subject.note.links:
        if link.place != "comment" and (fault := _fault(subject, link, places)):
            is_public = is_public or _public_links(subject, places(subject.path))
            if is_public(link):
                yield _finding(subject, link, fault)


def _fault(subject: Subject, link: Link, places: HiddenPlaces) -> str | None:
    vault, settings = subject.vault, subject.settings
    path = vault.resolve(link.target, subject.path)
    if path is None:
        return None
    name = note_name(path)
    if not is_note(path):
        why = why_path_is_hidden(path, settings)
        return f"{name} is hidden from players: {why}" if why else None
    target = vault.note(path)
    if why := vault.about(path, why_withheld, settings):
        return f"{name} is hidden from players: {why}" if _is_a_secret(target, settings) else None
    if not is_chosen(target, settings.published_folders) and not _is_rulebook(subject, path):
        # Where notes are chosen one by one, links to the rest are the usual thing.
        return f"{name} is not published" if link.embed or settings.site.publish else None
    anchor = vault.anchors(path).find(link.subpath) if link.subpath else None
    if anchor and _is_set_up(settings) and places(path)(anchor.span):
        return f'"{link.subpath}" in {name} is hidden from players'
    return None


def _is_set_up(settings: Settings) -> bool:
    """A folder named on the command line sets the site up too."""
    return settings.is_set_up or bool(settings.site.publish)


def _is_a_secret(target: Note, settings: Settings) -> bool:
    """Whether the GM surely meant to hide a note that is hidden."""
    if _is_set_up(settings):
        return True
    words = secret_words(settings.secrets)
    names = [target.path.rpartition("/")[0], *(tag.name for tag in target.tags)]
    return any(map(words.find, names)) or bool(why_marked(target.properties.items(), words))


def _is_rulebook(subject: Subject, path: str) -> bool:
    """Such a page is published with its system."""
    has_kind = may_have_kind(subject.vault.note(path), subject.settings)
    return has_kind and subject.campaign.kind(path) == "rules"


def _public_links(subject: Subject, is_hidden: Callable[[Span], bool]) -> Callable[[Link], bool]:
    from vaultkit.redact.properties import with_shown_properties

    shown = with_shown_properties(subject.note, subject.settings.site.properties, subject.settings)
    in_properties = {link.target for link in shown.links if link.place == "property"}
    return lambda link: (
        link.target in in_properties if link.place == "property" else not is_hidden(link.span)
    )


def _finding(subject: Subject, link: Link, fault: str) -> Finding:
    if link.embed:
        advice = "players see nothing in its place; move it into hidden text if that is meant"
    else:
        words = link.display or " > ".join(filter(None, [link.target, *link.subpath.split("#")]))
        advice = f'players read "{words}" here; reword it if that tells too much'
    return subject.finding(link.span, "private-link", fault, advice)
