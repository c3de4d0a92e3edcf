"""Keeps Dataview queries with a folder or a note that they name by its path."""

import re
from collections.abc import Iterator

from vaultkit.rename.sources import Sources
from vaultkit.source import Edit
from vaultkit.syntax.facts import Script
from vaultkit.syntax.positions import Lines

_STRING_OR_CLAUSE = re.compile(
    r'"(?P<string>(?:[^"\\\n]|\\.)*+)"|\[\[[^\[\]\n]*+\]\]'
    r"|(?<![\w.-])(?P<clause>from|where|sort|group|flatten|limit)(?![\w.-])",
    re.IGNORECASE,
)


def query_edits(sources: Sources, old: str, new: str) -> Iterator[tuple[str, Edit]]:
    vault = sources.vault
    files = vault.files()
    is_folder = old not in files
    if not is_folder:
        old, new = old.removesuffix(".md"), new.removesuffix(".md")
        if any(file.startswith(f"{old}/") for file in files):
            return  # A query takes the folder of that name, not the note.
    for path in sources.links:
        for script in vault.note(path).scripts:
            if script.language == "dataview" and f'"{old}' in script.text:
                lines = Lines(vault.text(path))
                for start in _paths(script, lines, old, is_folder):
                    yield path, Edit(lines.span(start, start + len(old)), new)


def _paths(script: Script, lines: Lines, old: str, is_folder: bool) -> Iterator[int]:
    """Outside FROM, a single word in quotes may be any text, and only one with a / is a path."""
    first = script.span.line
    last = min(first + script.text.count("\n"), len(lines.begins) - 1)
    clause = ""
    for token in _STRING_OR_CLAUSE.finditer(lines.text, lines.begins[first], lines.begins[last]):
        clause, string = (token["clause"] or clause).lower(), token["string"] or ""
        names_it = f"{string}/".startswith(f"{old}/") if is_folder else string in (old, f"{old}.md")
        if names_it and (clause == "from" or "/" in string):
            yield token.start("string")
