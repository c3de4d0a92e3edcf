"""The sitemap and the feed. Neither has a date: a reader tells a new page by its address."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import batched
from typing import Any

from vaultkit.site.articles import Articles
from vaultkit.site.catalog import by_name
from vaultkit.site.look import Look
from vaultkit.site.templates import render
from vaultkit.site.urls import note_url
from vaultkit.vault.resolver import note_name

_MOST_ADDRESSES = 50_000
"""In one sitemap, by its standard."""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def feeds(
    look: Look, pages: list[str], articles: Articles
) -> Iterator[tuple[str, Callable[[], bytes]]]:
    yield "feed.xml", partial(_feed, look, articles)
    parts = list(batched(sorted(pages), _MOST_ADDRESSES))
    names = ["sitemap.xml"]
    if len(parts) > 1:
        names = [f"sitemap-{number}.xml" for number in range(len(parts))]
        yield "sitemap.xml", partial(_xml, "sitemap", look=look, urls=names, is_index=True)
    for name, part in zip(names, parts, strict=True):
        yield name, partial(_xml, "sitemap", look=look, urls=part, is_index=False)


def _feed(look: Look, articles: Articles) -> bytes:
    items = [
        (note_url(path), note_name(path), articles[path].summary) for path in by_name(articles)
    ]
    return _xml("feed", look=look, items=items)


def _xml(template: str, **context: Any) -> bytes:
    return _NOT_XML.sub("", render(f"{template}.xml", **context)).encode()
