"""What the pages load when a reader asks: the tree, the search text, previews and graphs.

Each file is a script, since a page opened from a folder may fetch nothing else.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

import msgspec

from vaultkit.site import urls
from vaultkit.site.articles import Articles
from vaultkit.site.catalog import Catalog, Folder
from vaultkit.site.library import Library
from vaultkit.site.plain_text import plain_text
from vaultkit.vault.resolver import folder_of, note_name

_MOST_BRANCHES = 200
_SEARCH_PART = 500
_LONGEST_PREVIEW = 12_000
_MOST_NEIGHBOURS = 16


class Data:
    def __init__(self, library: Library, catalog: Catalog, articles: Articles) -> None:
        self._library, self._catalog, self._articles = library, catalog, articles
        self._notes = library.redacted.notes
        self._paths = sorted(self._notes)

    def every(self) -> Iterator[tuple[str, Callable[[], bytes]]]:
        contents: dict[str, Callable[[], Any]] = {}
        for path, folder in self._catalog.folders.items():
            url = f"data/tree-{urls.folder_url(path).removesuffix('.html')}.js"
            contents[url] = partial(self._branches, folder)
        parts = len(self._paths) // _SEARCH_PART + 1
        for part in range(parts):
            contents[f"data/search-{part}.js"] = partial(self._search, part, parts)
        glances: dict[str, list[str]] = {}
        for path in self._paths:
            glances.setdefault(urls.glance_url(urls.note_url(path)), []).append(path)
        for url, paths in glances.items():
            contents[url] = partial(self._glances, paths)
        return ((url, partial(_script, url, content)) for url, content in contents.items())

    def _branches(self, folder: Folder) -> dict[str, Any]:
        folders = folder.folders[:_MOST_BRANCHES]
        notes = folder.notes[: _MOST_BRANCHES - len(folders)]
        return {
            "folders": [(urls.folder_url(path), note_name(path)) for path in folders],
            "notes": [self._named(path) for path in notes if path != self._catalog.front_note],
            "more": max(len(folder.folders) + len(folder.notes) - _MOST_BRANCHES, 0),
        }

    def _named(self, path: str) -> tuple[str, str, bool]:
        return urls.note_url(path), note_name(path), bool(self._notes[path].why_hidden)

    def _search(self, part: int, parts: int) -> dict[str, Any]:
        """For each page: its URL, title, folder, other names and text."""
        extras = self._library.extras
        pages = [
            (page.url, page.title, "", "", plain_text(page.html))
            for page in (extras.pages if part == 0 else ())
        ]
        for path in self._paths[part * _SEARCH_PART : (part + 1) * _SEARCH_PART]:
            note, text = self._notes[path].facts, self._articles[path].text
            names = " ".join([*note.aliases, *(f"#{tag.name}" for tag in note.tags)])
            if path in extras.sheets:
                text += f" {plain_text(extras.sheets[path])}"
            pages.append((urls.note_url(path), note_name(path), folder_of(path), names, text))
        return {"parts": parts, "pages": pages}

    def _glances(self, paths: list[str]) -> dict[str, Any]:
        return {urls.note_url(path): self._glance(path) for path in paths}

    def _glance(self, path: str) -> dict[str, Any]:
        html = self._articles.fresh(path).html
        if len(html) > _LONGEST_PREVIEW:
            # The browser closes whatever this leaves open.
            html = html[:_LONGEST_PREVIEW].rpartition("<")[0] or html[:_LONGEST_PREVIEW]
        near = self._neighbours(path)
        place = {other: number for number, other in enumerate(near)}
        edges = {
            (min(place[one], place[other]), max(place[one], place[other]))
            for one in near
            for other in self._articles[one].mentions.keys() & place.keys()
        }
        return {"html": html, "nodes": list(map(self._named, near)), "edges": sorted(edges)}

    def _neighbours(self, path: str) -> list[str]:
        """The note itself, then some that it links to and some that link to it."""
        out = list(islice(self._articles[path].mentions, _MOST_NEIGHBOURS))
        back = self._catalog.backlinks.get(path, [])[:_MOST_NEIGHBOURS]
        half = _MOST_NEIGHBOURS // 2
        near = dict.fromkeys(chain([path], out[:half], back, out))
        return list(near)[: _MOST_NEIGHBOURS + 1]


def _script(url: str, content: Callable[[], Any]) -> bytes:
    return b'vaultkit.receive("%b",%b);\n' % (url.encode(), msgspec.json.encode(content()))
