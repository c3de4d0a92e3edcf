"""The notes that a query starts from. An index gives those that may fit, to be tested."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from vaultkit.formula.tree import Expression
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.names import destination_of
from vaultkit.query.pages import Page, Pages
from vaultkit.query.reading import WHOLES, chain_of
from vaultkit.query.tree import Query, Source
from vaultkit.vault.resolver import name_key, note_name


class _Selection(NamedTuple):
    candidates: Sequence[str] | None
    """None for every note."""
    holds: Callable[[Page], bool]


def starting_pages(query: Query, pages: Pages, here: str) -> list[Page]:
    """In the order of their paths, which Dataview leaves open."""
    selection = _selected(query.source, pages, here)
    candidates = selection.candidates
    if query.kind != "task" and query.steps and query.steps[0].kind == "WHERE" and pages.get(here):
        tests = _conjuncts(query.steps[0].terms[0].expression)
        narrowings = (_may_pass(test, pages, here) for test in tests)
        candidates = next((paths for paths in narrowings if paths is not None), candidates)
    paths = pages.library.paths() if candidates is None else sorted(set(candidates))
    return [page for page in map(pages.get, paths) if page and selection.holds(page)]


def _fewest(choices: list[Sequence[str] | None]) -> Sequence[str] | None:
    lists = [choice for choice in choices if choice is not None]
    return min(lists, key=len) if lists else None


def _selected(source: Source, pages: Pages, here: str) -> _Selection:
    if source.kind == "folder":
        return _folder(source.text.strip("/"), pages)
    if source.kind == "tag":
        pages.require_tag(source.text)
        tag = source.text.lower()
        return _Selection(pages.library.notes_on("tag", tag), lambda page: tag in page.tag_names)
    if source.kind in ("linking", "outgoing"):
        path = pages.link(destination_of(source.text), here).path
        return _linking(path, pages) if source.kind == "linking" else _outgoing(path, pages)
    parts = [_selected(part, pages, here) for part in source.parts]
    lists = [part.candidates for part in parts]
    if source.kind == "not":
        return _Selection(None, lambda page: not parts[0].holds(page))
    if source.kind == "and":
        return _Selection(_fewest(lists), lambda page: all(part.holds(page) for part in parts))
    either = None if None in lists else [path for paths in lists for path in paths or ()]
    return _Selection(either, lambda page: any(part.holds(page) for part in parts))


def _folder(folder: str, pages: Pages) -> _Selection:
    """Or else the one note with that path. Letter case counts, as in Dataview."""
    if not folder:
        return _Selection(None, lambda _: True)
    paths = pages.library.paths()
    # "0" is the character after "/".
    inside = paths[bisect_left(paths, f"{folder}/") : bisect_left(paths, f"{folder}0")]
    if any(map(pages.get, inside)):
        return _Selection(inside, lambda page: page.path.startswith(f"{folder}/"))
    named = (folder, f"{folder}.md")
    return _Selection(named, lambda page: page.path in named)


def _linking(path: str, pages: Pages) -> _Selection:
    return _Selection(pages.library.notes_on("link", name_key(path)), lambda p: p.links_to(path))


def _outgoing(path: str, pages: Pages) -> _Selection:
    origin = pages.get(path)
    if origin is None:
        raise UnsupportedError("outgoing() names a note that is not there")
    return _Selection([link.path for link in origin.outlinks], lambda p: origin.links_to(p.path))


def _conjuncts(test: Expression) -> Iterator[Expression]:
    if (test.kind, test.text) == ("logic", "and"):
        for part in test.parts:
            yield from _conjuncts(part)
    else:
        yield test


def _may_pass(test: Expression, pages: Pages, here: str) -> Sequence[str] | None:
    """Many notes ask for themselves, or for what links them, with a WHERE and no FROM."""
    if (test.kind, test.text) not in (("binary", "="), ("call", "contains"), ("call", "econtains")):
        return None
    whole, part = map(chain_of, test.parts)
    if whole in (("file", "path"), ("file", "name")) and part == ("this", *whole):
        text = here if whole[1] == "path" else note_name(here)
        return [path for path in pages.library.paths() if text in path]
    if whole == ("file", "outlinks") or (len(whole) == 1 and whole[0] not in WHOLES):
        if part == ("this", "file", "link"):
            return pages.library.notes_on("link", name_key(here))
        if test.parts[1].kind == "link":
            link = pages.link(destination_of(f"[[{test.parts[1].text}]]"), here)
            return pages.library.notes_on("link", name_key(link.path))
    return None
