"""All of a note's entries: its frontmatter's, its body's, and those of the notes it embeds."""

from collections.abc import Callable
from urllib.parse import unquote

from vaultkit.config import Settings
from vaultkit.redact.notes import why_hidden
from vaultkit.redact.words import secret_word_finder
from vaultkit.sheets.entries import Entries, Rank, Source
from vaultkit.sheets.from_body import BodyReader
from vaultkit.sheets.from_yaml import Pairs, read_pairs
from vaultkit.sheets.gathered import is_too_long
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.syntax.facts import Heading, Link, Note
from vaultkit.syntax.tree import Document, Element, Node, Scalar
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
    read_pairs(_typed_properties(note, document), Source(path, Rank.FRONTMATTER), entries)
    reader = BodyReader(entries, secret_word)
    reader.read_note(document.body, Source(path, Rank.BODY))

    links = (link for link in note.links if link.embed and link.place == "body")
    embeds = {(e.target, e.subpath): e for e in links if e.span.line not in reader.not_its_own}
    has_own_numbers = bool(embeds) and entries.has_numbers()
    for link in embeds.values():
        other = vault.resolve(link.target, path)
        if other is None or other == path or not is_note(other):
            continue
        if is_too_long(vault.text(other)):
            continue
        # Another character's note is shown, not borrowed from, unless stats are all that is asked.
        kind = kind_of(other)
        if kind is None or (kind == kind_of(path) and link.subpath and not has_own_numbers):
            part = _embedded(vault, other, link)
            secret = reader.is_secret(link.span.line) or bool(
                why_hidden(vault.note(other), settings)
            )
            if link.subpath and part and not secret:
                whole = BodyReader(Entries(vocabulary), secret_word)
                whole.read_note(vault.document(other).body, Source(other, Rank.EMBEDDED))
                secret = whole.is_secret(part[0].line)
            source = Source(other, Rank.EMBEDDED, secret, link.span)
            BodyReader(entries, secret_word).read_note(part, source)
            if not link.subpath:
                read_pairs(_typed_properties(vault.note(other), vault.head(other)), source, entries)
    entries.finish()
    return entries


def _typed_properties(note: Note, document: Document) -> Pairs:
    return [pair for pair in property_pairs(document) if not is_generated(note, *pair)]


def _embedded(vault: Vault, path: str, link: Link) -> list[Element]:
    body = list(vault.document(path).body)
    if not link.subpath:
        return body
    anchor = vault.anchors(path).find(link.subpath)
    if anchor is None or not body:
        return []
    line = anchor.span.line
    if isinstance(anchor, Heading):
        headings = vault.note(path).headings
        ends = (h.span.line for h in headings if h.span.line > line and h.level <= anchor.level)
        end = next(ends, body[-1].end_line + 1)
        return [element for element in body if line <= element.line < end]
    reached = [element for element in body if element.line <= line]
    # A block id that stands alone names the block above it.
    last = reached[-1:]
    if last and last[0].kind == "list" and anchor.span.column > 2:
        items = [item for item in last[0].children if item.line <= line]
        return list(items[-1].children)
    stands_alone = bool(last) and last[0].line == line and anchor.span.column <= 2
    return reached[-2:] if stands_alone else last
