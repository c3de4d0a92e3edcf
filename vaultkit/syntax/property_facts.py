"""The tags, aliases and links that a note's properties give."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from vaultkit.syntax.facts import Link, Named
from vaultkit.syntax.inline.scan import FoundLink, Scan
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.links import scan_alone, to_link
from vaultkit.syntax.positions import Lines
from vaultkit.syntax.tree import Mapping, Node, Scalar, Sequence

_TAG_IN_TEXT = re.compile(r"[^\s,#][^\s,]*")
_OPENER = re.compile(r"""(?:[&!]\S* +)*["']""")
_ONE_TAG = re.compile(r"\s*#?([^\s#]\S*)\s*")


def aliases_of(mapping: Mapping) -> list[str]:
    names: list[str] = []
    for value in _values(mapping, ("aliases", "alias")):
        if isinstance(value, Scalar):
            names += value.text.split(",") if value.value is not None else ()
        else:
            names += [item.text for item in _entries(value)]
    return [name.strip() for name in names if name.strip()]


def tags_of(mapping: Mapping, lines: Lines, budget: Budget) -> Iterator[Named]:
    for value in _values(mapping, ("tags", "tag")):
        if not isinstance(value, Scalar):
            for item in _entries(value):
                if match := _ONE_TAG.fullmatch(item.text):
                    yield from _located([match[1]], item, lines)
        elif value.value is not None:
            names = _TAG_IN_TEXT.findall(value.text)
            budget.spend(4 * len(names), value.span.line)
            yield from _located(names, value, lines)


def links_of(mapping: Mapping, lines: Lines, budget: Budget) -> Iterator[Link]:
    """Wikilinks in text at any depth, also where they are only part of it."""
    if lines.text.find("[[", 0, lines.begins[mapping.span.end_line]) < 0:
        return
    # An alias repeats its anchor's scalar, which is typed only once.
    for span, scalar in {scalar.span: scalar for scalar in _linking(mapping)}.items():
        start, end = lines.offsets(span)
        typed = lines.text[start:end].replace("\n", " ")
        found = _wikilinks(scan_alone(typed, budget))
        quote = typed[-1] if typed[-1] in "'\"" and _OPENER.match(typed) else ""
        meant = found
        if scalar.text not in typed:
            meant = _wikilinks(scan_alone(scalar.text, budget))
        # Places come from the text as typed, and names from it less its escapes.
        for place, name in zip(found, meant if len(meant) == len(found) else found, strict=True):
            link = replace(place, target=name.target, subpath=name.subpath, display=name.display)
            yield to_link(link, "property", lines.span, start, quote)
        budget.spend(0, span.line)


def _wikilinks(scan: Scan) -> list[FoundLink]:
    return [link for link in scan.links if link.style == "wiki"]


def _values(mapping: Mapping, names: tuple[str, ...]) -> list[Node]:
    return [value for key, value in mapping.pairs if key.text.lower() in names]


def _entries(node: Node) -> list[Scalar]:
    items = node.items if isinstance(node, Sequence) else ()
    return [item for item in items if isinstance(item, Scalar) and item.value is not None]


def _located(names: list[str], scalar: Scalar, lines: Lines) -> Iterator[Named]:
    start, end = lines.offsets(scalar.span)
    for name in names:
        found = lines.text.find(name, start, end)
        if found < 0:
            start = end
            yield Named(name, scalar.span)
        else:
            start = found + len(name)
            yield Named(name, lines.span(found, start))


def _linking(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        if "[[" in node.text:
            yield node
    else:
        for child in node.items if isinstance(node, Sequence) else chain(*node.pairs):
            yield from _linking(child)
