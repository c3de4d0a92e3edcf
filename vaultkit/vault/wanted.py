"""The notes that are linked but not yet written."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import fold, name_key, note_name
from vaultkit.vault.triage import diagnose


class Wanted(Struct, frozen=True):
    name: str
    """As most of its links spell it."""
    links: int
    sources: list[str]


def wanted_notes(vault: Vault, sources: Iterable[str]) -> list[Wanted]:
    """Most linked first."""
    mentions: dict[str, list[tuple[str, str]]] = {}
    for source in sorted(sources):
        for link in vault.note(source).links:
            counts = link.place != "comment" and link.style in ("wiki", "markdown")
            if not counts or vault.resolve(link.target, source) or not note_name(link.target):
                continue
            if diagnose(vault, link.target, link.embed).reason == "unwritten":
                mention = note_name(link.target), source
                mentions.setdefault(name_key(link.target), []).append(mention)
    wanted = [
        Wanted(
            Counter(name for name, _ in each).most_common(1)[0][0],
            len(each),
            list(dict.fromkeys(source for _, source in each)),
        )
        for each in mentions.values()
    ]
    return sorted(wanted, key=lambda w: (-w.links, -len(w.sources), fold(w.name)))
