"""The text of a list's item: a name, perhaps a rating, perhaps details."""

import re
from dataclasses import dataclass
from functools import lru_cache

from vaultkit.sheets.amounts import AMOUNT, EMPTY_DOTS, FILLED_DOTS
from vaultkit.sheets.markup import blank, unemphasised, unstruck
from vaultkit.source import Text
from vaultkit.syntax.facts import Link
from vaultkit.syntax.links import links_in
from vaultkit.wording import key_of

_LINK = "\ue000"
"""Stands for each character of a link, so that nothing in one is taken for a rating."""
_MARKED = rf"(?=[\[({FILLED_DOTS}{EMPTY_DOTS}])(?!•\ +[^\W\d])"
_RATING_AFTER = re.compile(
    rf"""(?: (?P<joint>[:=–—]:?|\s-(?=\s))\s*+ | {_MARKED} | (?<={_LINK})\s++ ) (?P<rating>{AMOUNT})
         (?= \s*+(?:$|[-–—:;,.(\[]) | (?(bracket)|(?!)) )""",
    re.VERBOSE,
)
_RATING_FIRST = re.compile(
    rf"\s*+(?:{_MARKED}|(?=[0-9]{{1,2}}\s*+[:–—]|[0-9]{{1,2}}\s++-))(?P<rating>{AMOUNT})[\s:–—-]*+",
    re.VERBOSE,
)
_LONE_DIGIT = re.compile(r"\s(?P<rating>[0-9])\s*+$")
_DETAIL = re.compile(r"(?P<label>[^\W\d][\w -]{0,30}+)::?(?P<value>[^;()\[\]]*+)")
_BRACKETED_DETAIL = re.compile(r"[\[(]\s*+[^\W\d][\w -]{0,30}+:[^()\[\]]*+[\])]")
_BRACKETS = re.compile(r"[\[(][^()\[\]]{0,200}+[\])]")
_NOTHING = {"none", "n/a", "tbd", "nil"}


@dataclass(frozen=True, slots=True)
class ItemText:
    name: Text
    pieces: tuple[str | Link, ...]
    """The name as words and links."""
    links: tuple[Link, ...]
    rating: Text | None
    details: tuple[tuple[str, Text], ...]


def link_words(link: Link) -> str:
    return link.display or link.target.rpartition("/")[2].removesuffix(".md") or link.subpath


def _masked(text: Text) -> tuple[str, list[Link]]:
    standing = unstruck(text.text)
    links = links_in(Text(standing, text.line, text.column)) if "[" in standing else []
    characters = list(standing)
    for link in links:
        start, end = link.span.column - text.column, link.span.end_column - text.column
        characters[start:end] = _LINK * (end - start)
    return "".join(characters), links


@lru_cache(maxsize=4096)
def read_item(text: Text, rated: bool = False) -> ItemText | None:
    """None for an item that is struck out or empty. `rated` lets a bare last digit be a rating."""
    standing, links = _masked(text)
    masked = unemphasised(standing)
    plain = _BRACKETED_DETAIL.sub(blank, masked)
    start, end = 0, len(plain.rstrip())
    if match := _RATING_FIRST.match(plain):
        start = match.end()
    elif match := _RATING_AFTER.search(plain) or (_LONE_DIGIT.search(plain) if rated else None):
        end = match.start()
    name = Text(plain, text.line, text.column).cut(start, end)
    struck_first = text.text.lstrip(" *_").startswith("~~") and not name.text[:1].isalnum()
    if not re.search(rf"[\w{_LINK}]", name.text) or (struck_first and name.text[0] != _LINK):
        return None
    if key_of(name.text).strip(".()") in _NOTHING and not match:
        return None
    start = name.column - text.column
    end = start + len(name.text)
    details = tuple(
        (key_of(detail["label"]), text.cut(*detail.span("value")))
        for detail in _DETAIL.finditer(masked, end)
    )
    named = [link for link in links if start <= link.span.column - text.column < end]
    rating = text.cut(*match.span("rating")) if match else None
    pieces = _pieces(_without_pairs(standing, masked, start, end), named)
    return ItemText(text.cut(start, end), pieces, tuple(named), rating, details)


def _without_pairs(standing: str, masked: str, start: int, end: int) -> str:
    """The name less its emphasis. A lone `*` or a `<word>` is part of it."""
    marks = re.sub(r"[^*_=<>/]", "", standing)
    is_emphasis = marks.count("*") % 2 == 0 and marks.count("<") == 2 * standing.count("</")
    if not is_emphasis:
        return standing[start:end]
    pairs = zip(masked[start:end], standing[start:end], strict=True)
    return "".join(seen for seen, typed in pairs if seen == typed)


def _pieces(name: str, links: list[Link]) -> tuple[str | Link, ...]:
    pieces: list[str | Link] = []
    for link in links:
        start = name.index(_LINK)
        pieces += [name[:start], link]
        name = name[start + link.span.end_column - link.span.column :]
    pieces.append(name)
    spaced = (re.sub(r"\s+", " ", p) if isinstance(p, str) else p for p in pieces)
    return tuple(piece for piece in spaced if piece != "")


def plain_name(item: ItemText) -> str:
    return "".join(p if isinstance(p, str) else link_words(p) for p in item.pieces)


def split_items(text: Text) -> list[Text]:
    """Several items on one line. Where they are rated, a comma within a name does not part it."""
    masked = unemphasised(_masked(text)[0])
    outside = _BRACKETS.sub(lambda match: ")" * len(match[0]), masked)
    separator = ","
    if ";" in outside:
        separator = ";"
    elif _RATING_AFTER.search(masked):
        separator = rf"(?<=[)0-9{FILLED_DOTS}{EMPTY_DOTS}])\s*+,|(?<={_LINK}),(?=\s*+{_LINK})"
    between_links = rf"(?<={_LINK})\s++(?:and\s++)?(?={_LINK})"
    cuts = [match.span() for match in re.finditer(f"{separator}|{between_links}", outside)]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), None]
    return [part for span in zip(starts, ends, strict=True) if (part := text.cut(*span)).text]
