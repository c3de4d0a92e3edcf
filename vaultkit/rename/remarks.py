"""What a move changes besides links, which the GM should hear of."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from vaultkit.redact.attachments import may_name_files, named_files
from vaultkit.redact.notes import why_hidden
from vaultkit.rename.sources import Sources
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Lines
from vaultkit.vault.resolver import Resolver, fold, is_note
from vaultkit.wording import counted


def move_remarks(
    sources: Sources, old: str, moves: Mapping[str, str], gained: int
) -> Iterator[str]:
    vault, settings = sources.vault, sources.settings
    notes = ((vault.note(path), new) for path, new in moves.items() if is_note(path))
    uncovered = [
        cause
        for note, new in notes
        if (cause := why_hidden(note, settings))
        and not why_hidden(replace(note, path=new), settings)
    ]
    if uncovered:
        yield (
            f"No longer hidden from players: {counted(len(uncovered), 'note')} "
            f"(until now, {uncovered[0]})"
        )
    named = fold(old).removesuffix(".md")
    quoted = [f'"{named}{end}' for end in ('"', "/", ".md")]
    if any(each in fold(settings.text).replace("'", '"') for each in quoted):
        yield f'Not updated: vaultkit.toml, which names "{old}"'
    for path in sources.links:
        for script in vault.note(path).scripts:
            if script.language != "dataview" and any(each in fold(script.text) for each in quoted):
                yield f'Not updated: {path}:{script.span.line}, where a script names "{old}"'
    yield from _left_in_markup(sources, moves)
    if gained:
        yield f"{counted(gained, 'link')} that led nowhere will work from now on"


def _left_in_markup(sources: Sources, moves: Mapping[str, str]) -> Iterator[str]:
    """An HTML tag, or the `image:` of a fence, can name a file without linking it."""
    vault = sources.vault
    after = Resolver(moves.get(path, path) for path in vault.files())
    for path in filter(is_note, sources.links):
        if path in sources.unread or not may_name_files(text := vault.text(path)):
            continue
        lines = Lines(text)
        for at, target in named_files(Outline(text)):
            was = vault.resolve(target, path)
            now = after.best_matches(target, moves.get(path, path))[:1]
            if was and now != [moves.get(was, was)] and text[at - 2 : at] != "[[":
                yield f'Not updated: {path}:{lines.index(at) + 1}, where "{target}" is no link'
