"""Keeps Dataview queries with a folder or a note that they name by its path."""

from collections.abc import Iterator

from vaultkit.rename.query_strings import QueryString, query_strings
from vaultkit.rename.sources import Sources
from vaultkit.source import Edit
from vaultkit.syntax.positions import Lines
from vaultkit.vault.resolver import name_key


def query_edits(sources: Sources, old: str, new: str) -> Iterator[tuple[str, Edit]]:
    files = sources.vault.files()
    is_folder = old not in files
    if not is_folder:
        old, new = old.removesuffix(".md"), new.removesuffix(".md")
        if any(file.startswith(f"{old}/") for file in files):
            return  # A query takes the folder of that name, not the note.
    for path, string in _strings(sources):
        text = string.text
        names_it = f"{text}/".startswith(f"{old}/") if is_folder else text in (old, f"{old}.md")
        if names_it and _is_path(string):
            lines = Lines(sources.vault.text(path))
            yield path, Edit(lines.span(string.start, string.start + len(old)), new)


def doubtful_names(sources: Sources, old: str, new: str) -> Iterator[tuple[str, int]]:
    """The note and line of each text that may mean a renamed file, as `file.name = "Mill"` does."""
    name = name_key(old)
    if old in sources.vault.files() and name != name_key(new):
        for path, string in _strings(sources):
            if not _is_path(string) and name_key(string.text.partition("#")[0]) == name:
                yield path, sources.vault.text(path).count("\n", 0, string.start) + 1


def _is_path(string: QueryString) -> bool:
    """Outside FROM, a single word in quotes may be any text, and only one with a / is a path."""
    return string.clause == "from" or "/" in string.text


def _strings(sources: Sources) -> Iterator[tuple[str, QueryString]]:
    """Less those in `link()`, which are followed as links."""
    for path in sources.links:
        if (note := sources.vault.note(path)).scripts:
            strings = query_strings(note, sources.vault.text(path))
            yield from ((path, string) for string in strings if not string.is_link)
