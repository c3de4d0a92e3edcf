"""The words of the site's own HTML, for search, excerpts and reports."""

import re
from html import unescape

HTML_TAG = re.compile(r"""<[^>"]*+(?:"[^"]*+"[^>"]*+)*+>""")
_GAP = re.compile(r"<(?:br|/t[dh]|/dt|/li|/p|/div|/summary|/h\d)>")


def plain_text(html: str) -> str:
    return " ".join(unescape(HTML_TAG.sub("", _GAP.sub(" ", html))).split())


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return f"{(text[:most].rpartition(' ')[0] or text[:most]).rstrip(',.;:')}…"
