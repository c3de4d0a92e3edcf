"""The traits that a note gives and players may see, as plain properties."""

import re
from collections.abc import Sequence
from typing import Any

from vaultkit.redact.policy import StatPolicy
from vaultkit.redact.stat_lines import has_any_number, has_number, labels_of, may_rate
from vaultkit.sheets.entries import Entries, Rank, Source, TypedItem
from vaultkit.sheets.from_body import BodyReader
from vaultkit.sheets.from_yaml import Pairs, read_pairs
from vaultkit.sheets.item_text import read_item
from vaultkit.source import Text
from vaultkit.syntax.tree import Element
from vaultkit.wording import key_of

_NAME = re.compile(r"[^\W\d_]++(?:(?:\.? |['’.-])[^\W\d_]++\b)*+\.?")
_WORD = re.compile(r"[^\W\d_]++")
_SHORTHAND = re.compile(r"\b[A-Z][0-9]{1,2}\b")


def body_entries(body: Sequence[Element], policy: StatPolicy) -> Entries:
    entries = Entries(policy.vocabulary)
    BodyReader(entries, lambda _: None).read_note(body, Source("", Rank.BODY))
    entries.finish()
    return entries


def property_entries(pairs: Pairs, policy: StatPolicy) -> Entries:
    entries = Entries(policy.vocabulary)
    read_pairs(pairs, Source("", Rank.FRONTMATTER), entries)
    entries.finish()
    return entries


def shown_traits(entries: Entries, policy: StatPolicy) -> dict[str, Any]:
    traits: dict[str, Any] = {}
    for listing in entries.listings:
        if listing.label not in policy.hidden and listing.items:
            secret = policy.secret_details.get(listing.label, frozenset())
            items = traits.setdefault(listing.label, [])
            items += [
                _item(item, secret, policy)
                for item in listing.items
                if not _gives_hidden(public_part(item.text, secret), policy)
            ]
    for entry in sorted(entries.singles, key=lambda entry: entry.source.rank):
        is_shown = entry.label not in policy.hidden and not entry.misspelt
        if is_shown and not _gives_hidden(entry.value, policy):
            traits.setdefault(entry.label, entry.value.text)
    return traits


def _gives_hidden(text: Text, policy: StatPolicy) -> bool:
    """A sheet shows a trait's words as typed, with any other trait that is among them."""
    item = read_item(text)
    parts = [text]
    if item and item.rating:
        # Its own rating is no trait's, even if it is named like one.
        parts = [item.name, text.cut(item.rating.span.end_column - text.column)]
    return any(
        has_any_number(part.text) and not policy.hidden.isdisjoint(labels_of(part, policy))
        for part in parts
    )


def _item(item: TypedItem, secret: frozenset[str], policy: StatPolicy) -> Any:
    name = public_part(item.text, secret).text
    details: dict[str, list[str]] = {}
    for detail in item.details:
        if detail.label not in secret and not _gives_hidden(detail.value, policy):
            details.setdefault(detail.label, []).append(detail.value.text)
    if rating := details.pop("", None):
        name = f"{name} ({rating[0]})"
    return details | {"name": name} if details else name


def public_part(text: Text, secret: frozenset[str]) -> Text:
    """An item less its secret rating and details, and whatever follows them."""
    item = read_item(text) if secret else None
    if item is None:
        return text
    start = item.name.column - text.column
    end = start + len(item.name.text)
    if "" in secret:
        if item.links:
            start = item.links[0].span.column - text.column
            end = item.links[0].span.end_column - text.column
        before, after = text.text[:start], text.text[end:]
        is_rated = item.rating or has_number(before + after) or has_number(text.text[-3:])
        is_secret = is_rated or any(label in secret for label, _ in item.details)
        if item.links:
            return text.cut(start, end) if is_secret else text
        if _holds_rating(item.name.text) or (is_secret and not item.rating):
            return _name_alone(text.cut(start), secret)
        if is_secret:
            return _less_label(text.cut(start, end), secret)
    elif any(label in secret for label, _ in item.details):
        rating = item.rating
        return text.cut(0, max(end, rating.span.end_column - text.column if rating else 0))
    return text


def _holds_rating(name: str) -> bool:
    """Without a link, all of an item is taken for its name, with any rating in the middle."""
    return may_rate(name) or bool(_SHORTHAND.search(name))


def _name_alone(text: Text, secret: frozenset[str]) -> Text:
    name = _NAME.search(text.text)
    return _less_label(text.cut(*name.span()), secret) if name else text.cut(0, 0)


def _less_label(name: Text, secret: frozenset[str]) -> Text:
    """A rating's label may be left at the end of the name."""
    words = list(_WORD.finditer(name.text))
    is_labelled = len(words) > 1 and key_of(words[-1][0]) in secret
    return (
        name.cut(0, len(name.text[: words[-1].start()].rstrip(" :,-–—"))) if is_labelled else name
    )
