"""`[[path#subpath|text]]`, and `![[...]]` to embed."""

from unicodedata import normalize

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.scan import FoundLink, Scan

WIKILINK = lazy_regex(r"\[\[(?!\[)(?P<inside>(?:[^\[\]\n]++|\[(?!\[)|\](?!\]))++)\]\]")


def split_destination(destination: str) -> tuple[str, str]:
    """The path and the subpath, spelt as Obsidian compares them."""
    if not destination.isascii():
        destination = normalize("NFC", destination.replace("\xa0", " "))
    target, _, subpath = destination.partition("#")
    return target.strip(), subpath.strip()


def wikilink(scan: Scan, at: int, end: int) -> int:
    """Returns 0 where there is none, since the bracket may then start a Markdown link."""
    match = WIKILINK.match(scan.text, at, end)
    if match is None:
        return 0
    typed, bar, display = match[1].partition("|")
    destination = typed.strip().removesuffix("\\").rstrip()
    if destination:
        start = at + 2 + len(typed) - len(typed.lstrip())
        embed = scan.embeds(at)
        target, subpath = split_destination(destination)
        shown = display.strip() if bar else None
        stop = start + len(destination)
        scan.links.append(
            FoundLink(target, subpath, shown, embed, "wiki", at - embed, match.end(), start, stop)
        )
    return match.end()
