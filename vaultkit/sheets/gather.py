"""All of a note's entries: its frontmatter's, its body's, and those of the notes it embeds."""

from collections.abc import Callable
from urllib.parse import unquote

from vaultkit.config import Settings
from vaultkit.redact.words import secret_word_finder
from vaultkit.sheets.entries import Entries, Rank, Source
from vaultkit.sheets.from_body import BodyReader
from vaultkit.sheets.from_yaml import read_pairs
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.syntax.facts import Heading, Link, Note
from vaultkit.syntax.tree import Element, Node, Scalar
from vaultkit.vault.index import Vault
from vaultkit.vault.properties import property_pairs
from vaultkit.vault.resolver import is_note
from vaultkit.wording import key_of


def is_generated(note: Note, key: Scalar, value: Node) -> bool:
    """Whether a property still holds what a block's marker says was written to it."""
    return isinstance(value, Scalar) and any(
        key_of(name) == key_of(key.text) and unquote(written) == value.text
        for region in note.regions
        for name, written in region.written.items()
    )


def gather_entries(
    vault: Vault,
    path: str,
    vocabulary: Vocabulary,
    settings: Settings,
    kind_of: Callable[[str], str | None],
) -> Entries:
    note, document = vault.note(path), vault.document(path)
    entries = Entries(vocabulary)
    secret_word = secret_word_finder(settings.secrets)
    typed = [pair for pair in property_pairs(document) if not is_generated(note, *pair)]
    read_pairs(typed, Source(path, Rank.FRONTMATTER), entries)
    BodyReader(entries, secret_word).read(document.body, Source(path, Rank.BODY))

    has_own_numbers = any(entry.label in vocabulary.numbers for entry in entries.singles)
    embeds = {(e.target, e.subpath): e for e in note.links if e.embed and e.place == "body"}
    for link in embeds.values():
        other = vault.resolve(link.target, path)
        if other is None or other == path or not is_note(other):
            continue
        # Another character's note is shown, not borrowed from, unless stats are all that is asked.
        kind = kind_of(other)
        if kind is None or (kind == kind_of(path) and link.subpath and not has_own_numbers):
            source = Source(other, Rank.EMBEDDED, secret=True, embed=link.span)
            BodyReader(entries, secret_word).read(_embedded(vault, other, link), source)
    return entries


def _embedded(vault: Vault, path: str, link: Link) -> list[Element]:
    body = list(vault.document(path).body)
    if not link.subpath:
        return body
    anchor = vault.anchors(path).find(link.subpath)
    if anchor is None:
        return []
    line = anchor.span.line
    if isinstance(anchor, Heading):
        headings = vault.note(path).headings
        ends = (h.span.line for h in headings if h.span.line > line and h.level <= anchor.level)
        end = next(ends, body[-1].end_line + 1)
        return [element for element in body if line <= element.line < end]
    reached = [element for element in body if element.line <= line]
    # A block id that stands alone names the block above it.
    return reached[-2:] if anchor.span.column <= 2 else reached[-1:]
