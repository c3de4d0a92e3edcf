"""How the words of a site differ from those of the one that was built before."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from vaultkit.site.files import Files
from vaultkit.site.plain_text import plain_lines

_SOURCE = re.compile(r'<article data-source="([^"]*)">')
_EXTERNAL = re.compile(r'<a class="external-link" href="([^"]*+)"')
"""Players can follow such an address, so it counts among the words."""


@dataclass(frozen=True)
class Change:
    """To a page with words of its own. Lists, search and previews only repeat those."""

    name: str
    old: list[str] | None
    new: list[str] | None
    """Each is None where there is no such page."""


def _words(page: bytes | None) -> tuple[str, list[str] | None]:
    html = (page or b"").decode(errors="replace")
    found = _SOURCE.search(html)
    if found is None:
        return "", None
    article = html[found.end() :].rpartition("</article>")[0]
    return unescape(found[1]), plain_lines(_EXTERNAL.sub(r"(\1) \g<0>", article))


def changes(
    files: Files, old_urls: Iterable[str], read_old: Callable[[str], bytes | None]
) -> Iterator[Change]:
    for url in sorted({*old_urls, *files.made}):
        if url.endswith(".html"):
            old_name, old = _words(read_old(url))
            new_name, new = _words(files.made[url]() if url in files.made else None)
            if old != new:
                yield Change(new_name or old_name, old, new)
