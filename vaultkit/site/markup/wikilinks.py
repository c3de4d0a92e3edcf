"""What stands between a wikilink's brackets."""

from vaultkit.syntax.inline.wikilink import split_destination


def split_wikilink(inside: str) -> tuple[str, str, str]:
    """The target, the subpath, and what follows the first `|`."""
    typed, _, display = inside.partition("|")
    return *split_destination(typed.strip().removesuffix("\\")), display.strip()


def visible_words(target: str, subpath: str, display: str = "") -> str:
    return display or " > ".join(filter(None, [target, *subpath.split("#")]))
