"""Who is tied to whom, by the sheets that may be shown: drawn, and then spelled out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from vaultkit.blocks.placed_block import Arrow, arrows_of
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.tree import free_names
from vaultkit.sheets.campaign import Campaign
from vaultkit.site.extras import ExtraPage
from vaultkit.site.game.layout import arranged, steps_from
from vaultkit.site.library import Library
from vaultkit.site.templates import render
from vaultkit.site.urls import note_url
from vaultkit.vault.resolver import note_name

_MOST_DRAWN = 60
"""Notes in one drawing. A larger circle is only spelled out."""
_MOST_ARROWS = 1_000
_STEP = 150
_MARGIN = complex(80, 36)
_CLEARANCE, _PAST_NAME = 14, 33
_BEND = 26
_LONGEST_NAME = 22


@dataclass(frozen=True)
class Node:
    path: str
    at: complex
    is_player: bool
    label_above: bool
    """Its lines mostly lead downwards."""

    @property
    def label(self) -> str:
        name = note_name(self.path)
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rstrip()}…"

    def edge(self, facing: complex) -> complex:
        """Where a line ends, clear of the dot and of the name."""
        way = _towards(self.at, facing)
        crosses_name = (-way.imag if self.label_above else way.imag) > 0.7
        return self.at + way * (_PAST_NAME / abs(way.imag) if crosses_name else _CLEARANCE)


@dataclass(frozen=True)
class Curve:
    arrow: Arrow
    start: complex
    bend: complex
    end: complex

    @property
    def middle(self) -> complex:
        return (self.start + 2 * self.bend + self.end) / 4


@dataclass(frozen=True)
class Circle:
    """Notes that are tied together."""

    arrows: list[Arrow]
    nodes: list[Node]
    curves: list[Curve]
    size: complex = 0


def graph_page(library: Library, campaign: Campaign, any_sheet: str) -> ExtraPage | None:
    notes = library.redacted.notes
    with campaign.memo.assumptions as assumed:
        arrows = [a for a in _arrows(campaign, any_sheet) if a.start in notes and a.end in notes]
    if not arrows:
        return None
    circles = sorted(_circles(campaign, arrows[:_MOST_ARROWS]), key=lambda c: -len(c.arrows))
    html = render(
        "game/graph",
        circles=circles,
        left_out=len(arrows[_MOST_ARROWS:]),
        assumed=[each for each in sorted(assumed) if each.path in notes],
        name_of=note_name,
        url_of=note_url,
    )
    return ExtraPage(
        "ties.html", "Who knows whom", html, "How the characters are tied together.", wide=True
    )


def _arrows(campaign: Campaign, path: str) -> list[Arrow]:
    """Of the blocks that draw everyone, and so are the same in any note."""
    names = dict.fromkeys(
        name
        for system in campaign.rules.systems
        for name, block in campaign.rules.book(system).blocks.items()
        for section in block.show.values()
        if section.arrow and section.rows and "everyone" in free_names(section.rows.expression)
    )
    try:
        return list(dict.fromkeys(a for name in names for a in arrows_of(campaign, path, name)))
    except UnknownError:
        return []


def _circles(campaign: Campaign, arrows: list[Arrow]) -> Iterator[Circle]:
    neighbours: dict[str, list[str]] = {}
    for arrow in arrows:
        neighbours.setdefault(arrow.start, []).append(arrow.end)
        neighbours.setdefault(arrow.end, []).append(arrow.start)
    placed: set[str] = set()
    for first in neighbours:
        if first not in placed:
            notes = steps_from(first, neighbours)
            placed.update(notes)
            own = [arrow for arrow in arrows if arrow.start in notes]
            is_drawn = len(notes) <= _MOST_DRAWN
            yield (
                _drawn(campaign, own, arranged(list(notes), neighbours))
                if is_drawn
                else Circle(own, [], [])
            )


def _drawn(campaign: Campaign, arrows: list[Arrow], places: dict[str, complex]) -> Circle:
    corner = complex(min(p.real for p in places.values()), min(p.imag for p in places.values()))
    at = {path: (place - corner) * _STEP + _MARGIN for path, place in places.items()}
    size = complex(max(p.real for p in at.values()), max(p.imag for p in at.values())) + _MARGIN
    downwards: dict[str, float] = dict.fromkeys(at, 0)
    for arrow in arrows:
        slope = _towards(at[arrow.start], at[arrow.end]).imag ** 3
        downwards[arrow.start] += slope
        downwards[arrow.end] -= slope
    nodes = [Node(path, at[path], campaign.is_player(path), downwards[path] > 0) for path in at]
    return Circle(arrows, nodes, list(_curves(arrows, nodes)), size)


def _curves(arrows: list[Arrow], nodes: list[Node]) -> Iterator[Curve]:
    """Those between the same two notes fan out."""
    by_path = {node.path: node for node in nodes}
    pairs = [(min(arrow.start, arrow.end), max(arrow.start, arrow.end)) for arrow in arrows]
    counts, drawn = Counter(pairs), Counter[tuple[str, str]]()
    for arrow, pair in zip(arrows, pairs, strict=True):
        one, other = (by_path[path].at for path in pair)
        aside = _towards(one, other) * 1j * (drawn[pair] - (counts[pair] - 1) / 2)
        bend = (one + other) / 2 + aside * 2 * _BEND
        drawn[pair] += 1
        yield Curve(arrow, by_path[arrow.start].edge(bend), bend, by_path[arrow.end].edge(bend))


def _towards(start: complex, end: complex) -> complex:
    return (end - start) / (abs(end - start) or 1)
