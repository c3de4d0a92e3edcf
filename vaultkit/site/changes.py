"""How the pages of a site differ from those of the one that was built before."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from html import escape, unescape
from typing import Literal

from vaultkit.site.files import Files
from vaultkit.site.plain_text import HTML_TAG, plain_text

_SOURCE = re.compile(r'<article data-source="([^"]*)">')
_LINE = re.compile(rf"(?:{HTML_TAG.pattern}|[^\n])++")
_TELLING = re.compile(r'\s(href|src|data|poster|cite|alt|title)="([^"]++)"')
"""The attributes that players can follow or read."""

ReadOld = Callable[[str], bytes | None]


@dataclass(frozen=True)
class Change:
    """To a page with content of its own. Lists, search and previews only repeat that."""

    name: str
    what: Literal["New", "Changed", "Removed"]
    lines: list[str]
    """Each starts with + or -."""


def changes(files: Files, old_urls: Iterable[str], read_old: ReadOld) -> Iterator[Change]:
    names, differing = dict(files.copied), []
    for url in sorted({*old_urls, *files.made}):
        if url.endswith(".html"):
            old_name, old = _article(read_old(url))
            new_name, new = _article(files.made[url]() if url in files.made else None)
            names[url] = new_name or old_name or url
            if old != new:
                differing.append((names[url], old, new))
    for name, old, new in differing:
        if new is None:
            yield Change(name, "Removed", [])
        else:
            yield Change(name, "New" if old is None else "Changed", _diff(old or [], new, names))


def differing_files(files: Files, read_old: ReadOld) -> list[str]:
    """Whatever the cause, such as the site's title or a stylesheet."""
    return sorted(url for url, make in files.made.items() if make() != read_old(url))


def _article(page: bytes | None) -> tuple[str, list[str] | None]:
    """Its name, and its lines of HTML. The renderer gives each block a line."""
    html = (page or b"").decode(errors="replace")
    found = _SOURCE.search(html)
    if found is None:
        return "", None
    return unescape(found[1]), _LINE.findall(html[found.end() :].rpartition("</article>")[0])


def _diff(old: list[str], new: list[str], names: Mapping[str, str]) -> list[str]:
    """In words; or in HTML, where the words do not show the difference."""
    worded, wordless = [], []
    for verb, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if verb == "equal":
            continue
        gone = [(html, _words(html, names)) for html in old[old_start:old_end]]
        come = [(html, _words(html, names)) for html in new[start:end]]
        for sign, ours, theirs in (("-", gone, come), ("+", come, gone)):
            same_html, same_words = {html for html, _ in theirs}, {words for _, words in theirs}
            for html, words in ours:
                if not words:
                    wordless.append(f"{sign} {html}")
                elif html not in same_html:
                    worded.append(f"{sign} {html if words in same_words else words}")
    return worded or wordless


def _words(html: str, names: Mapping[str, str]) -> str:
    """With each link's target, and each alt or title text, in brackets where its tag begins."""

    def spelt_out(tag: re.Match[str]) -> str:
        told = (_told(name, value, names) for name, value in _TELLING.findall(tag[0]))
        return "".join(f"({each}) " for each in told if each) + tag[0]

    return plain_text(HTML_TAG.sub(spelt_out, html))


def _told(attribute: str, value: str, names: Mapping[str, str]) -> str:
    if attribute in ("alt", "title"):
        return f"{attribute}: {value}"
    url, sign, place = value.partition("#")
    # Each heading and footnote links to a place on its own page, which tells nothing.
    return (escape(names[url]) if url in names else url) + sign + place if url else ""
