"""The text of a list's item: a name, perhaps a rating, perhaps details."""

import re
from dataclasses import dataclass
from functools import lru_cache

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.amounts import AMOUNT, ANY_NUMBER, DOT, UNIT
from vaultkit.sheets.markup import LINE_BREAK, LONGEST_LINE, blank, unemphasised, unstruck
from vaultkit.source import Text
from vaultkit.syntax.facts import Link
from vaultkit.syntax.links import links_in
from vaultkit.wording import key_of

_LINK = "\ue000"
"""Stands for each character of a link, so that nothing in one is taken for a rating."""
_MARKED = rf"(?=[\[(]|{DOT})(?!•\ +[^\W\d])"
_MARKED_RATING = lazy_regex(
    rf"""(?:(?:[:=–—]:?|(?<=\s)-)\s{{0,9}}+)? {_MARKED} (?P<rating>{AMOUNT})
         (?= \s*+(?:$|[-–—:;,.(\[→]) | (?(bracket)|(?!)) )""",
    re.VERBOSE,
)
# Brackets that start with a number and hold more: `(3, was 4)` is 3, and `(2-3)` is a fault.
_RATING_IN_REMARK = lazy_regex(
    r"[\[(]\s*+(?P<rating>\d{1,2}+(?=[,;]\s*+[^\W\d])|\d[^\w()\[\]]{1,3}+\d?+(?=[\])]))"
)
_RATING_ENDING_REMARK = lazy_regex(
    rf"[\[(][^()\[\]\d:]{{1,80}}[,;]\s*+(?P<rating>\d\d?[ -]{UNIT}|\d)\s*+[\])]"
)
_PLAIN_RATING = lazy_regex(
    rf"""(?: (?!(?<=\d).\d)(?P<joint>[:=–—]:?|(?<=\s)-(?=\s))\s*+ | (?<={_LINK})\s++ )
         (?P<rating>{AMOUNT}) (?=\s*+(?:$|[-–—:;,.(\[→]))""",
    re.VERBOSE,
)
_RATING_FIRST = lazy_regex(
    rf"\s*+(?:{_MARKED}|(?P<plain>(?=\d\d?+(?:\s*+[:–—]|\s++-)\s*+\D)))(?P<rating>{AMOUNT})"
    r"[\s:–—-]*+",
    re.VERBOSE,
)
_SECOND_RATING = lazy_regex(rf"\s*+(?:(?:→|->|[-–])\s*+|{_MARKED}){AMOUNT}\s*+$", re.VERBOSE)
_LONE_NUMBER = lazy_regex(
    rf",?\s(?P<rating>[+−-]?(?P<digits>\d++)(?:\s*+/\s*+\d)?(?:\s{UNIT})?)"
    r"(?=\s*+(?:\([^\W\d][^()]*+\)\s*+)?$|\s++[-–—]\s++[^\W\d]|\s*+:\s++[a-z]|(?<=\d\d)\s*+:\s)"
)
_AFTER_REMARK = lazy_regex(r"(?<=\))\s++(?P<rating>\d\d?+)\s*+$")
_LAST_LABEL = lazy_regex(r"[,;]\s[a-z]{1,30}+$")
"""As in "[[Ash]], sister, age 9"."""
_DETAIL = lazy_regex(
    r"(?<!\w)(?P<label>[^\W\d][\w -]{0,30}+)::?"
    r"(?P<value>(?:(?!,\s*+[^\W\d][\w -]{0,30}+:)[^;()\[\]])*+)"
)
_NUMBER_DETAIL = lazy_regex(
    rf"(?<!\w)(?P<label>[^\W\d]{{1,30}}+)\s++(?P<value>\d++|{DOT}++)"
    r"(?=\s*+(?:$|[,;.()\]|·]|[-–—/]\s++[^\W\d]))"
)
_BRACKETED_DETAIL = lazy_regex(r"[\[(]\s*+[^\W\d][\w -]{0,30}+:[^()\[\]]*+[\])]")
_BRACKETED_NUMBER = lazy_regex(r"[\[(][^\W\d]{1,30}+ \d\d?(?:[,;][^()\[\]]*+)?[\])]\s*+$")
_LINK_AND_REMARK = lazy_regex(rf"\s*+{_LINK}++(?=\s*+[-–—:,;(])")
_JOINED_LINKS = lazy_regex(rf"{_LINK}(?:{_LINK}|[\s,&/]|and\b)*+")
_LAST_TAGS = lazy_regex(r"(?:\s#[^\W\d][\w/-]*+){1,9}+\s*+$")
_ESCAPE = lazy_regex(r"\\([!-/:-@\[-`{-~])")
_BRACKETS = lazy_regex(r"[\[(][^()\[\]]{0,200}+[\])]")
_WORD = lazy_regex(rf"[^\W_]|{_LINK}")
_STRUCK_FIRST = lazy_regex(r"(?:\[.\])?[ *_]*+(?:~~|<(?:s|del|strike)>)")
_NOTHING = frozenset(
    "none n/a tbd tba todo tobedecided nil noneyet notyet unknown nobody noone seebelow".split()
)
_LONGEST_ITEM = 2_000
"""The rest of a longer one is description."""

Stretch = tuple[int, int]


@dataclass(frozen=True, slots=True)
class ItemText:
    name: Text
    pieces: tuple[str | Link, ...]
    """The name as words and links."""
    links: tuple[Link, ...]
    rating: Text | None
    details: tuple[tuple[str, Text], ...]
    subjects: int = 0
    """How many of the links it is about. Any others belong to a remark on those."""


def link_words(link: Link) -> str:
    return link.display or link.target.rpartition("/")[2].removesuffix(".md") or link.subpath


def _masked(text: Text) -> tuple[str, list[Link]]:
    standing = unstruck(text.text).replace(_LINK, " ")
    if "[[" not in standing and "](" not in standing:
        return standing, []
    links = _outermost(links_in(Text(standing, text.line, text.column)))
    pieces, done = [], 0
    for link in links:
        start, end = link.span.column - text.column, link.span.end_column - text.column
        pieces += [standing[done:start], _LINK * (end - start)]
        done = end
    return "".join([*pieces, standing[done:]]), links


def _outermost(links: list[Link]) -> list[Link]:
    """An image may stand within a link's words."""
    kept: list[Link] = []
    for link in sorted(links, key=lambda link: link.span):
        if not kept or link.span.column >= kept[-1].span.end_column:
            kept.append(link)
    return kept


@lru_cache(maxsize=4096)
def read_item(text: Text, rated: int = 0) -> ItemText | None:
    """None if it is struck out or empty. A bare last number of up to `rated` digits rates it."""
    if len(text.text) > _LONGEST_ITEM:
        text = text.cut(0, _LONGEST_ITEM)
    standing, links = _masked(text)
    masked = _unemphasised_but_escapes(standing)
    masked = _LAST_TAGS.sub(blank, masked) if "#" in masked else masked
    plain = _BRACKETED_DETAIL.sub(blank, masked) if ":" in masked else masked
    lead = None if rated or not links else _LINK_AND_REMARK.match(plain)
    (start, end), rating = _name_and_rating(plain, rated, lead)
    name = Text(plain, text.line, text.column).cut(start, end)
    if not _WORD.search(name.text) or (key_of(name.text).strip(".()") in _NOTHING and not rating):
        return None
    # After a struck name comes a new name with a rating or a link, or else a remark on the old.
    if _STRUCK_FIRST.match(text.text) and not (
        name.text[0] == _LINK or (rating and name.text[0].isalnum() and not name.text[0].islower())
    ):
        return None
    start = name.column - text.column
    end = start + len(name.text)
    joined = _JOINED_LINKS.search(masked, start, end) if links else None
    rest = lead.end() if lead else joined.end() if joined and not rating else end
    details = tuple(
        (key_of(detail["label"]), text.cut(*detail.span("value")))
        for pattern in (_DETAIL, _NUMBER_DETAIL)
        for detail in pattern.finditer(masked, rest)
    )
    named = [link for link in links if start <= link.span.column - text.column < end]
    pieces = _pieces(_without_pairs(standing, masked, start, end), named)
    subjects = sum(link.span.column - text.column < joined.end() for link in named) if joined else 0
    return ItemText(
        text.cut(start, end), pieces, tuple(named), rating and text.cut(*rating), details, subjects
    )


def _unemphasised_but_escapes(text: str) -> str:
    if "\\" not in text:
        return unemphasised(text)
    seen = list(unemphasised(_ESCAPE.sub("xx", text)))
    for escape in _ESCAPE.finditer(text):
        seen[escape.start() : escape.end()] = escape[0]
    return "".join(seen)


def _name_and_rating(
    plain: str, rated: int, lead: re.Match[str] | None
) -> tuple[Stretch, Stretch | None]:
    """`lead` is a link that a remark follows."""
    end = len(plain.rstrip())
    if not ANY_NUMBER.search(plain):
        return (0, end), None
    first = _RATING_FIRST.match(plain)
    after = _marked_rating(plain, first.end() if first else 0)
    if first and not (after and first["plain"] is not None):
        return (first.end(), end), first.span("rating")
    after = after or _RATING_IN_REMARK.search(plain) or _RATING_ENDING_REMARK.search(plain)
    if not after:
        after = _PLAIN_RATING.search(plain)
        if after and lead and _has_own_label(plain[lead.end() : after.start()], after["joint"]):
            after = None
    if not after and lead:
        after = _AFTER_REMARK.search(plain)
    if not after and (remark := _BRACKETED_NUMBER.search(plain)):
        return (0, remark.start()), None
    if not after and rated and (lone := _LONE_NUMBER.search(plain)):
        is_remark = _LINK in plain and _LAST_LABEL.search(plain, 0, lone.start())
        after = lone if len(lone["digits"]) <= rated and not is_remark else None
    if not after:
        return (0, end), None
    second = _SECOND_RATING.match(plain, after.end())
    return (0, after.start()), (after.start("rating"), end if second else after.end("rating"))


def _has_own_label(remark: str, joint: str | None) -> bool:
    """The number in "[[Ash]], age: 40" has; that in "[[Ash]] - fence - 3" has not."""
    remark = _BRACKETS.sub("", remark).strip()
    is_column = joint in ("-", "–", "—") and remark.startswith(joint)
    return bool(_WORD.search(remark)) and not is_column


def _marked_rating(plain: str, start: int) -> re.Match[str] | None:
    """The first rating in brackets or dots. A year in brackets gives way to a later one."""
    found = list(_MARKED_RATING.finditer(plain, start))
    small = (match for match in found if len(match["digits"] or "") < 3)
    return next(small, found[-1] if found else None)


def _without_pairs(standing: str, masked: str, start: int, end: int) -> str:
    """The name less its emphasis. A lone `*` or a `<word>` is part of it."""
    if standing == masked:
        return standing[start:end]
    marks = re.sub(r"[^*_=<>/]", "", _ESCAPE.sub("", standing))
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
    pieces = [_as_shown(piece) if isinstance(piece, str) else piece for piece in pieces]
    return tuple(piece for piece in pieces if piece != "")


def _as_shown(words: str) -> str:
    words = re.sub(r"\s+", " ", words)
    return _ESCAPE.sub(r"\1", words) if "\\" in words else words


def plain_name(item: ItemText) -> str:
    return "".join(p if isinstance(p, str) else link_words(p) for p in item.pieces)


def split_items(text: Text, some_unrated: bool = False) -> list[Text]:
    """Several items on one line. Where all are rated, a comma within a name does not part it."""
    if len(text.text) > LONGEST_LINE:
        return [text]
    masked = unemphasised(LINE_BREAK.sub(lambda br: ";" * len(br[0]), _masked(text)[0]))
    outside = _BRACKETS.sub(lambda match: ")" * len(match[0]), masked)
    separator = rf"[,，、·]|(?<=\s)(?:•\s(?=[^\W\d])|[|/]\s(?=[^\W\da-z]|{_LINK}))"
    if ";" in outside:
        separator = ";+"
    elif _MARKED_RATING.search(masked) or _PLAIN_RATING.search(masked):
        after_link = rf"(?<={_LINK}),(?=\s*+{_LINK})"
        separator = rf"(?:(?<=[)\d])|(?<={DOT}))\s*+(?:{separator}|(?<=\s)and\s)|{after_link}"
        separator += rf"|,(?=\s++(?:[^\W\da-z]|{_LINK}))" if some_unrated else ""
    elif _LONE_NUMBER.search(masked):
        separator += r"|(?<=\s\d)\s++and\s(?=\D)"
    between_links = rf"(?<={_LINK})\s++(?:(?:and|&)\s++)?(?={_LINK})"
    cuts = [match.span() for match in re.finditer(f"{separator}|{between_links}", outside)]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), None]
    parts = (text.cut(*span) for span in zip(starts, ends, strict=True))
    return [part.cut(3) if part.text.startswith("and ") else part for part in parts if part.text]
