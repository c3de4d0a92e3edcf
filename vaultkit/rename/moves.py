"""The edits that keep every link leading to the same file when files move."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vaultkit.diagnostics import CannotRunError
from vaultkit.rename.headings import Edits, with_anchors_followed
from vaultkit.rename.sources import Sources
from vaultkit.syntax.facts import Link
from vaultkit.vault.index import TextStore, Vault
from vaultkit.vault.link_edits import can_hold
from vaultkit.vault.link_forms import form_of, respelt
from vaultkit.vault.resolver import Resolver, fold, name_key, note_name


@dataclass
class Followed:
    edits: Edits = field(default_factory=dict)
    """By each file's path before the move."""
    gained: int = 0
    """Links that led nowhere, and will lead to a moved file."""


def moved_files(vault: Vault, old: str, new: str) -> dict[str, str]:
    """The new path of a file, or of each file in a folder."""
    moved = (path for path in vault.files() if path == old or path.startswith(f"{old}/"))
    return {path: new + path[len(old) :] for path in moved}


def follow_moves(sources: Sources, moves: Mapping[str, str]) -> Followed:
    """Raises `CannotRunError` if some link could not be kept."""
    before = sources.vault
    after = Vault(Resolver(moves.get(path, path) for path in before.files()), TextStore({}))
    names = {name_key(path) for move in moves.items() for path in move}
    followed = Followed()
    for source, links in sources.links.items():
        for link in links:
            concerned = source in moves or name_key(link.target) in names
            if not (concerned and link.target) or link.style == "card-anchor":
                continue
            if before.resolve(link.target, source) is None:
                followed.gained += bool(after.resolve(link.target, moves.get(source, source)))
            elif target := _new_target(sources, after, moves, link, source):
                edits = sources.editor(source).target(link, target, _words(link, target))
                followed.edits.setdefault(source, []).extend(edits)
    followed.edits = with_anchors_followed(sources, followed.edits)
    return followed


def _new_target(
    sources: Sources, after: Vault, moves: Mapping[str, str], link: Link, source: str
) -> str | None:
    """None where the link can stay as it is."""
    was = sources.vault.best_matches(link.target, source)
    path, new_source = moves.get(was[0], was[0]), moves.get(source, source)
    form = form_of(link, was[0], source, sources.settings.link_format)
    now = after.best_matches(link.target, new_source)
    holds = now[:1] == [path] and set(now) <= {moves.get(each, each) for each in was}
    holds = holds and note_name(path) == note_name(was[0])
    spells_whole_way = form in ("full", "rooted", "relative") and was[0] in moves
    if holds and not spells_whole_way and not (form == "relative" and source in moves):
        return None
    target = respelt(after, link, form, path, new_source)
    if holds and (target is None or (form == "relative" and fold(target) == fold(link.target))):
        return None
    if target is None or not can_hold(link, target):
        raise CannotRunError(
            f'nothing was renamed: the link at {source}:{link.span.line} could not lead to "{path}"'
        )
    return None if target == link.target else target


def _words(link: Link, target: str) -> str:
    """A bare name that needs its folder from now on should still read as a name."""
    gains_folder = "/" in target and "/" not in link.target and not link.subpath
    if not gains_folder or link.place == "data":
        return ""
    return link.target if name_key(target) == name_key(link.target) else note_name(target)
