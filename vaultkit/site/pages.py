"""Whole pages: an article or a list in the site's frame."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from vaultkit.site import urls
from vaultkit.site.article import Article, Context, table_of_contents
from vaultkit.site.articles import Articles
from vaultkit.site.catalog import Catalog, by_name, folders_above
from vaultkit.site.extras import ExtraPage
from vaultkit.site.library import Library, tags_of
from vaultkit.site.look import Look
from vaultkit.site.templates import render
from vaultkit.vault.resolver import folder_of, note_name
from vaultkit.wording import counted

MOST_BACKLINKS = 12
"""Below a note. The rest are on pages of their own, so that no page grows with the vault."""
PER_PAGE = 100
_MOST_CARDS = 24
_MOST_TAGS = 30
_HEADING = re.compile(r'<h([23]) id="([^"]+)"[^>]*>(.*?)</h\1>')

Make = Callable[[], bytes]


class Entry(NamedTuple):
    url: str
    title: str
    kind: str = "note"
    detail: str = ""
    context: Context = ("", "", "")
    secret: bool = False


class Pages:
    def __init__(self, look: Look, library: Library, catalog: Catalog, articles: Articles) -> None:
        self._library, self._catalog, self._articles = library, catalog, articles
        self._notes, self._look = library.redacted.notes, look
        self._listed = [page for page in library.extras.pages if page.listed]
        for_gm = library.redacted.for_gm
        site = {
            "title": look.title,
            "for_gm": for_gm,
            "styles": [*library.extras.styles, *(["assets/vault.css"] if look.css else [])],
            "has_feed": bool(look.url) and not for_gm,
            "has_tags": bool(library.tagged),
            "pages": self._listed,
        }
        # The same on every page, and so rendered once.
        self._frame = {part: render(part, site=site) for part in ("head", "sidebar")}

    def every(self) -> Iterator[tuple[str, Make]]:
        yield urls.HOME, self._home
        yield from ((urls.note_url(path), partial(self._note, path)) for path in self._notes)
        yield from ((page.url, partial(self._extra, page)) for page in self._library.extras.pages)
        for path, folder in self._catalog.folders.items():
            paths, title = [*folder.folders, *folder.notes], note_name(path) or "All pages"
            yield from self._list(urls.folder_url(path), title, paths, self._entry, _trail(path))
        for tag, tagged in self._library.tagged.items():
            trail = [(urls.ALL_TAGS, "Tags")]
            yield from self._list(urls.tag_url(tag), f"#{tag}", by_name(tagged), self._entry, trail)
        if tags := sorted(self._library.tagged):
            yield from self._list(urls.ALL_TAGS, "Tags", tags, self._tag_entry, [])
        for path, sources in self._catalog.backlinks.items():
            if len(sources) > MOST_BACKLINKS:
                name, entry = note_name(path), partial(self._backlink, path)
                trail = [*_trail(path), (urls.note_url(path), name)]
                title = f"Links to {name}"
                yield from self._list(urls.backlinks_url(path), title, sources, entry, trail)

    def not_found(self) -> bytes:
        """It stands alone, since a server shows it at any depth."""
        home = self._look.url or urls.HOME
        for_gm = self._library.redacted.for_gm
        return render("404", title=self._look.title, home=home, for_gm=for_gm).encode()

    def _page(self, template: str, **context: Any) -> bytes:
        return render(template, frame=self._frame, site_title=self._look.title, **context).encode()

    def _scripts(self, article: Article | None) -> list[str]:
        drawn = article and article.has_diagram and self._look.mermaid
        return ["assets/mermaid.js", "assets/diagrams.js"] if drawn else []

    def _note(self, path: str) -> bytes:
        article, note = self._articles.fresh(path), self._notes[path]
        sources = self._catalog.backlinks.get(path, [])
        tags = tags_of(note.facts)[:_MOST_TAGS]
        return self._page(
            "note",
            title=note_name(path),
            path=path,
            url=urls.note_url(path),
            trail=_trail(path),
            description=article.summary,
            article=article,
            contents=article.contents,
            scripts=self._scripts(article),
            aliases=note.facts.aliases,
            tags=[(urls.tag_url(tag), tag) for tag in tags if tag],
            why_hidden=note.why_hidden,
            backlinks=[self._backlink(path, source) for source in sources[:MOST_BACKLINKS]],
            backlink_count=len(sources),
            all_backlinks=urls.backlinks_url(path) if len(sources) > MOST_BACKLINKS else "",
            graph=urls.note_url(path) if sources or article.mentions else "",
        )

    def _extra(self, page: ExtraPage) -> bytes:
        headings = [(int(rank), name, html) for rank, name, html in _HEADING.findall(page.html)]
        return self._page(
            "extra",
            page=page,
            title=page.title,
            url=page.url,
            trail=[],
            description=page.summary,
            contents=[] if page.wide else table_of_contents(headings),
            scripts=page.scripts,
        )

    def _home(self) -> bytes:
        folders, front = self._catalog.folders, self._catalog.front_note
        article = self._articles.fresh(front) if front else None
        root, cards = folders[""], []
        for path in root.folders[:_MOST_CARDS]:
            inside = [*folders[path].folders[:3], *folders[path].notes[:5]][:5]
            cards.append((self._entry(path), list(map(self._entry, inside))))
        return self._page(
            "home",
            title="",
            url=urls.HOME,
            description=article.summary if article else "",
            article=article,
            contents=article.contents if article else [],
            graph=urls.note_url(front) if front and article and article.mentions else "",
            scripts=self._scripts(article),
            pages=self._listed,
            cards=cards,
            loose=[self._entry(path) for path in root.notes[:_MOST_CARDS] if path != front],
            total=root.total,
        )

    def _list(
        self,
        first_url: str,
        title: str,
        items: Sequence[str],
        entry: Callable[[str], Entry],
        trail: list[tuple[str, str]],
    ) -> Iterator[tuple[str, Make]]:
        last = (max(len(items), 1) - 1) // PER_PAGE + 1

        def page(number: int) -> bytes:
            near = {1, last, *range(max(number - 2, 1), min(number + 2, last) + 1)}
            return self._page(
                "list",
                title=title,
                url=first_url,
                trail=trail,
                description="",
                contents=[],
                scripts=[],
                entries=list(map(entry, items[(number - 1) * PER_PAGE : number * PER_PAGE])),
                count=len(items),
                number=number,
                pager=[(n, urls.later_page_url(first_url, n)) for n in sorted(near)],
            )

        for number in range(1, last + 1):
            yield urls.later_page_url(first_url, number), partial(page, number)

    def _entry(self, path: str) -> Entry:
        """For a note or a folder."""
        if path not in self._notes:
            pages = counted(self._catalog.folders[path].total, "page")
            return Entry(urls.folder_url(path), note_name(path), "folder", pages)
        opening = self._articles[path].summary
        secret = bool(self._notes[path].why_hidden)
        return Entry(urls.note_url(path), note_name(path), "note", "", (opening, "", ""), secret)

    def _tag_entry(self, tag: str) -> Entry:
        pages = counted(len(self._library.tagged[tag]), "page")
        return Entry(urls.tag_url(tag), f"#{tag}", "tag", pages)

    def _backlink(self, target: str, source: str) -> Entry:
        context = self._articles[source].mentions[target]
        return Entry(
            urls.note_url(source),
            note_name(source),
            "note",
            note_name(folder_of(source)),
            context if context[0] or context[2] else ("", "", ""),
            bool(self._notes[source].why_hidden),
        )


def _trail(path: str) -> list[tuple[str, str]]:
    return [(urls.folder_url(folder), note_name(folder)) for folder in folders_above(path)]
