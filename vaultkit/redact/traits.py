"""The traits that a note gives and players may see, as plain properties."""

from collections.abc import Sequence
from typing import Any

from vaultkit.redact.policy import StatPolicy
from vaultkit.redact.stat_lines import has_number
from vaultkit.sheets.entries import Entries, Rank, Source, TypedItem
from vaultkit.sheets.from_body import BodyReader
from vaultkit.sheets.from_yaml import Pairs, read_pairs
from vaultkit.sheets.item_text import read_item
from vaultkit.source import Text
from vaultkit.syntax.tree import Element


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
            items += [_item(item, secret) for item in listing.items]
    for entry in sorted(entries.singles, key=lambda entry: entry.source.rank):
        if entry.label not in policy.hidden and not entry.misspelt:
            traits.setdefault(entry.label, entry.value.text)
    return traits


def _item(item: TypedItem, secret: frozenset[str]) -> Any:
    name = public_part(item.text, secret).text
    details: dict[str, list[str]] = {}
    for detail in item.details:
        if detail.label not in secret:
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
        if is_rated or any(label in secret for label, _ in item.details):
            return text.cut(start, end if item.links or item.rating else _words_end(text, start))
    elif any(label in secret for label, _ in item.details):
        rating = item.rating
        return text.cut(0, max(end, rating.span.end_column - text.column if rating else 0))
    return text


def _words_end(text: Text, start: int) -> int:
    ends = (n for n, c in enumerate(text.text[start:], start) if not (c.isalpha() or c in " '’-."))
    return next(ends, len(text.text))
