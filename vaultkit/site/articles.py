"""Every note's article, rendered again only when a change touches a question that it asked."""

from functools import partial

from vaultkit.redact.redacted import MapTasks
from vaultkit.site.article import Article, render_article
from vaultkit.site.library import EVERYTHING, Library


class Articles(dict[str, Article]):
    """By path. An article's HTML may hold old answers to queries until `fresh` is asked for it."""

    def __init__(self) -> None:
        self._old_answers: set[str] = set()

    def follow(self, library: Library, touched: set[str], map_tasks: MapTasks) -> None:
        notes = library.redacted.notes
        self._library = library
        for path, article in list(self.items()):
            if path not in notes or not touched.isdisjoint(article.questions):
                del self[path]
            elif touched and EVERYTHING in article.questions:
                self._old_answers.add(path)
        due = [path for path in notes if path not in self]
        self._old_answers.difference_update(due)
        self.update(zip(due, map_tasks(partial(render_article, library), due), strict=True))

    def fresh(self, path: str) -> Article:
        if path in self._old_answers:
            self[path] = render_article(self._library, path)
            self._old_answers.remove(path)
        return self[path]
