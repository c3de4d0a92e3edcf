"""The words of the site's own HTML, for search, excerpts and reports."""

import re
from html import unescape

_TAG = re.compile(r"""<[^>"]*+(?:"[^"]*+"[^>"]*+)*+>""")
_GAP = re.compile(r"<(?:br|/t[dh]|/dt|/li|/p|/div|/summary|/h\d)>")


def plain_lines(html: str) -> list[str]:
    """One for each line of the HTML that has words. The renderer gives each block a line."""
    lines = map(str.split, _words(html).split("\n"))
    return [" ".join(words) for words in lines if words]


def plain_text(html: str) -> str:
    return " ".join(_words(html).split())


def _words(html: str) -> str:
    return unescape(_TAG.sub("", _GAP.sub(" ", html)))


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return f"{(text[:most].rpartition(' ')[0] or text[:most]).rstrip(',.;:')}…"
