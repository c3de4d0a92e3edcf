"""The properties that players may see, and the facts that come from them."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from vaultkit.config import Settings
from vaultkit.redact.cuts import CutText
from vaultkit.redact.text import cut_hidden, may_hide
from vaultkit.redact.words import SecretWords, secret_words
from vaultkit.source import Span
from vaultkit.syntax.facts import Note
from vaultkit.syntax.note import read_note
from vaultkit.wording import key_of

_PLURALS = {"tag": "tags", "alias": "aliases"}
_NOWHERE = Span.at(1)


def property_key(name: str) -> str:
    return _PLURALS.get(key_of(name), key_of(name))


def shown_properties(
    properties: Mapping[str, Any],
    listed: Iterable[str],
    words: SecretWords,
    hidden_labels: Collection[str] = (),
) -> dict[str, Any]:
    wanted = set(map(property_key, listed))
    chosen = {name: value for name, value in properties.items() if property_key(name) in wanted}
    return dict(public_value(chosen, words, hidden_labels))


def public_value(value: Any, words: SecretWords, hidden_labels: Collection[str] = ()) -> Any:
    """Text in a property hides what it would hide in a body, and a secret name hides its value."""
    if isinstance(value, dict):
        return {
            name: public_value(inner, words, hidden_labels)
            for name, inner in value.items()
            if not words.find(name) and key_of(name) not in hidden_labels
            if public_value(name, words) == name
        }
    if isinstance(value, list):
        items = ((item, public_value(item, words, hidden_labels)) for item in value)
        return [public for item, public in items if public or public == item]
    if isinstance(value, str) and may_hide(value, words):
        draft = CutText(value)
        cut_hidden(draft, words)
        return draft.text.strip() or None if draft.made else value
    return value


def frontmatter_of(properties: Mapping[str, Any]) -> str:
    """JSON is YAML too."""
    lines = [f"{_json(name)}: {_json(value)}\n" for name, value in properties.items()]
    return "".join(["---\n", *lines, "---\n"])


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)


def with_properties(body: Note, properties: dict[str, Any]) -> Note:
    """Adds to the facts of a body those that some properties give."""
    if not properties:
        return body
    head = read_note(body.path, frontmatter_of(properties))
    links = (replace(link, span=_NOWHERE, destination=_NOWHERE) for link in head.links)
    return replace(
        body,
        properties=properties,
        aliases=head.aliases,
        links=(*links, *body.links),
        tags=(*(replace(tag, span=_NOWHERE) for tag in head.tags), *body.tags),
    )


def with_shown_properties(note: Note, listed: Iterable[str], settings: Settings) -> Note:
    """A note's facts with only some properties, and what those give. Its body's are all kept."""
    body_tags = len(note.tags) - len(with_properties(Note(note.path), note.properties).tags)
    body = replace(
        note,
        properties={},
        aliases=(),
        links=tuple(link for link in note.links if link.place != "property"),
        tags=note.tags[len(note.tags) - body_tags :],
    )
    words = secret_words(settings.secrets)
    return with_properties(body, shown_properties(note.properties, listed, words))
