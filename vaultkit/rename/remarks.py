"""What a rename changes besides links, which the GM should hear of."""

from collections.abc import Iterable, Iterator, Mapping

from vaultkit.redact.attachments import may_name_files, named_files
from vaultkit.rename.queries import doubtful_names
from vaultkit.rename.query_strings import is_query
from vaultkit.rename.sources import Sources
from vaultkit.rename.uncovering import Uncovered
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Lines
from vaultkit.vault.resolver import Resolver, fold, is_note, name_key, note_name
from vaultkit.wording import counted

_MOST_PLACES = 3


def secrecy_remarks(uncovered: Iterable[Uncovered]) -> Iterator[str]:
    """One for each reason that no longer holds."""
    groups: dict[tuple[str, str], list[str]] = {}
    for each in uncovered:
        place = f"{each.path}:{each.line}" if each.line else each.path
        groups.setdefault((each.what, each.why), []).append(place)
    for (what, why), places in groups.items():
        named = ", ".join(places[:_MOST_PLACES]) + ", …" * (len(places) > _MOST_PLACES)
        amount = counted(len(places), what)
        yield f"No longer hidden from players: {amount} (until now, {why}): {named}"


def move_remarks(
    sources: Sources, old: str, new: str, moves: Mapping[str, str], gained: int
) -> Iterator[str]:
    vault, named = sources.vault, fold(old).removesuffix(".md")
    quoted = [f'"{named}{end}' for end in ('"', "/", ".md")]
    if _has_any(sources.settings.text, quoted):
        yield f'Not updated: vaultkit.toml, which names "{old}"'
    if old in moves and name_key(old) != name_key(new):
        quoted.append(f'"{name_key(old)}"')
    for path in sources.links:
        for script in vault.note(path).scripts:
            if not is_query(script) and _has_any(script.text, quoted):
                yield f'Not updated: {path}:{script.span.line}, where a script names "{old}"'
    for path, line in dict.fromkeys(doubtful_names(sources, old, new)):
        yield f'Not updated: {path}:{line}, where a query has the text "{note_name(old)}"'
    yield from _left_in_markup(sources, moves)
    if gained:
        yield f"{counted(gained, 'link')} that led nowhere will work from now on"


def _has_any(text: str, quoted: list[str]) -> bool:
    text = fold(text).replace("'", '"')
    return any(each in text for each in quoted)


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
