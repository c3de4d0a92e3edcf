"""What a move changes besides links, which the GM should hear of."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from vaultkit.redact.notes import why_hidden
from vaultkit.rename.sources import Sources
from vaultkit.vault.resolver import fold, is_note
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
    if gained:
        yield f"{counted(gained, 'link')} that led nowhere will work from now on"
