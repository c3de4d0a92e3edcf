"""The notes that a query starts from."""

from bisect import bisect_left

from vaultkit.formula.tree import Expression
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.names import destination_of
from vaultkit.query.pages import Page, Pages
from vaultkit.query.reading import chain_of
from vaultkit.query.tree import EVERY_NOTE, Query, Source
from vaultkit.vault.resolver import note_name


def starting_pages(query: Query, pages: Pages, here: str) -> list[Page]:
    """In the order of their paths, which Dataview leaves open."""
    paths = _matching(query.source, pages, here) if query.source != EVERY_NOTE else None
    ordered = pages.library.paths() if paths is None else sorted(paths)
    if query.steps and query.steps[0].kind == "WHERE" and pages.get(here):
        ordered = _narrowed(ordered, query.steps[0].terms[0].expression, here)
    return [page for page in map(pages.get, ordered) if page]


def _narrowed(paths: list[str], test: Expression, here: str) -> list[str]:
    """Many notes ask for themselves alone, with a WHERE that would read every other note."""
    sides = [chain_of(part) for part in test.parts]
    is_equality = (test.kind, test.text) == ("binary", "=")
    if is_equality or (test.kind, test.text) == ("call", "contains"):
        if sides in ([("file", part), ("this", "file", part)] for part in ("path", "link")):
            return [path for path in paths if here in path]
        if sides == [("file", "name"), ("this", "file", "name")]:
            name = note_name(here)
            return [path for path in paths if name in path]
    return paths


def _matching(source: Source, pages: Pages, here: str) -> set[str]:
    match source.kind:
        case "folder":
            return _in_folder(source.text, pages)
        case "tag":
            pages.require_tag(source.text)
            return set(pages.tagged(source.text))
        case "linking":
            return set(pages.linking(pages.link(destination_of(source.text), here).path))
        case "outgoing":
            page = pages.get(pages.link(destination_of(source.text), here).path)
            if page is None:
                raise UnsupportedError("outgoing() names a note that is not there")
            return {link.path for link in page.outlinks}
        case "not":
            return set(pages.library.paths()) - _matching(source.parts[0], pages, here)
        case "or":
            return set().union(*(_matching(part, pages, here) for part in source.parts))
    return _in_all(source.parts, pages, here)


def _in_all(parts: tuple[Source, ...], pages: Pages, here: str) -> set[str]:
    """A negation only takes away, and so need not list the rest of the vault."""
    first, *others = sorted(parts, key=lambda part: part.kind == "not")
    paths = _matching(first, pages, here)
    for part in others:
        if part.kind == "not":
            paths -= _matching(part.parts[0], pages, here)
        else:
            paths &= _matching(part, pages, here)
    return paths


def _in_folder(folder: str, pages: Pages) -> set[str]:
    """Or else the one note with that path. Letter case counts, as in Dataview."""
    paths, folder = pages.library.paths(), folder.strip("/")
    if not folder:
        return set(paths)
    # "0" is the character after "/".
    inside = paths[bisect_left(paths, f"{folder}/") : bisect_left(paths, f"{folder}0")]
    if any(map(pages.get, inside)):
        return set(inside)
    named = (folder, f"{folder}.md")
    return {path for path in named if paths[bisect_left(paths, path) :][:1] == [path]}
