"""HTML elements that are marked as secret, or that Obsidian does not show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from vaultkit.redact.cuts import Cut
from vaultkit.redact.labels import MOST_WORDS, count_words, without_tags
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.positions import Range

UNSHOWN_HINT = re.compile(r"<(?:script|style|template)|(?:display:\s*+none)", re.IGNORECASE)
_TAG = re.compile(
    r"""<(?P<closing>/?)(?P<name>[a-zA-Z][\w-]*+)(?P<attributes>\s(?:[^<>"]|"[^"<]*+")*+)?/?>"""
)
_ADDRESSES_AND_WORDS = re.compile(
    r"""\b(?:href|src|alt|title|style|aria-hidden)\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S++)""", re.I
)
_UNSHOWN_STYLE = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden", re.IGNORECASE)
_UNSHOWN = ("script", "style", "template")
_EMPTY = ("img", "br", "hr", "input", "source", "embed", "wbr", "col", "track", "area")
_TITLED = {
    "summary": "details",
    "legend": "fieldset",
    "caption": "table",
    "figcaption": "figure",
    "th": "table",
    "td": "tr",
    "dt": "dl",
}
"""Elements that title another."""
_BOXES = ("details", "div", "section", "article", "aside", "blockquote", "fieldset", "center")


@dataclass(slots=True)
class _Element:
    start: int
    why: str = ""


def html_cuts(prose: str, words: SecretWords) -> Iterator[Cut]:
    """An element that is never closed runs to the end of the note."""
    opened: dict[str, list[_Element]] = {}
    for tag in _TAG.finditer(prose):
        name = tag["name"].lower()
        if tag["closing"]:
            if opened.get(name) and (element := opened[name].pop()).why:
                yield Cut(element.start, tag.end(), element.why)
            continue
        element = _Element(tag.start(), _why_hidden(name, tag["attributes"] or "", words))
        if name not in _EMPTY:
            opened.setdefault(name, []).append(element)
        elif element.why:
            yield Cut(*tag.span(), element.why)
        if name in _TITLED and (word := _title_word(prose, tag, words)):
            why = f'an HTML element titled with "{word}"'
            if around := opened.get(_TITLED[name]):
                around[-1].why = why
            else:
                yield Cut(tag.start(), len(prose) - 1, why)
    for elements in opened.values():
        yield from (Cut(each.start, len(prose) - 1, each.why) for each in elements if each.why)


def html_boxes(prose: str) -> list[Range]:
    """The elements that may hold headings, in order. An unclosed `<details>` holds all the rest."""
    opened: dict[str, list[int]] = {name: [] for name in _BOXES}
    boxes = []
    for tag in _TAG.finditer(prose):
        starts = opened.get(tag["name"].lower())
        if starts is not None and not tag["closing"]:
            starts.append(tag.start())
        elif starts:
            boxes.append((starts.pop(), tag.end()))
    return sorted(boxes + [(start, len(prose)) for start in opened["details"]])


def _why_hidden(name: str, attributes: str, words: SecretWords) -> str:
    if name in _UNSHOWN or _UNSHOWN_STYLE.search(attributes):
        return "an HTML element that is not shown"
    word = words.find(name)
    if not word and ("=" in attributes or words.is_mark(attributes)):
        word = words.find(_ADDRESSES_AND_WORDS.sub("", attributes))
    return f'an HTML element marked with "{word}"' if word else ""


def _title_word(prose: str, tag: re.Match[str], words: SecretWords) -> str | None:
    name = tag["name"].lower()
    title = without_tags(re.split(f"(?i)</?{name}", prose[tag.end() : tag.end() + 1000])[0])
    return None if name == "td" and count_words(title) > MOST_WORDS else words.find(title)
