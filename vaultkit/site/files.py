"""Every file of a site, by URL. Its bytes are made only when they are asked for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from vaultkit.diagnostics import CannotRunError
from vaultkit.site import urls
from vaultkit.site.articles import Articles
from vaultkit.site.assets import assets
from vaultkit.site.catalog import Catalog
from vaultkit.site.data import Data
from vaultkit.site.feeds import feeds
from vaultkit.site.library import Library
from vaultkit.site.look import Look
from vaultkit.site.pages import Pages


class Files:
    def __init__(self, look: Look, library: Library, articles: Articles) -> None:
        self._sources = look, library, articles
        self.for_gm = library.redacted.for_gm
        catalog = Catalog(articles)
        pages = Pages(look, library, catalog, articles)
        made = list(pages.every())
        if look.url and not self.for_gm:
            made += feeds(look, [url for url, _ in made], articles)
        made += [(urls.NOT_FOUND, pages.not_found), *assets(look)]
        made += Data(library, catalog, articles).every()
        made += [(url, partial(bytes, data)) for url, data in library.extras.files.items()]
        self.made: dict[str, Callable[[], bytes]] = dict(made)
        self.copied = {urls.attachment_url(path): path for path in library.attachments}
        """The path of each attachment."""
        if len(self.made) < len(made) or len(self.copied) < len(library.attachments):
            raise CannotRunError("two files of the site would share a name; please report this")

    def __reduce__(self) -> tuple[Any, ...]:
        """For a worker that is not forked."""
        return Files, self._sources
