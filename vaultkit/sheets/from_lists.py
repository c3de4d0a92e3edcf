"""The items of a list in a note's body: bullets, or lines that have none."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.amounts import DOT, read_amount
from vaultkit.sheets.entries import Entry, Source, TypedItem
from vaultkit.sheets.item_text import read_item, split_items
from vaultkit.sheets.markup import bare
from vaultkit.sheets.titles import is_bygone, is_division, is_subtitle
from vaultkit.source import Span, Text
from vaultkit.syntax.tree import Element
from vaultkit.wording import key_of

SecretWord = Callable[[str], str | None]

_DETAIL = lazy_regex(
    rf"\s*+(?:([^\W\d][\w -]{{0,30}}+)::?(?:\s(?=\s))*+|([^\W\d]++)\s++(?=(?:\d++|{DOT}++)\s*+$))"
)
_NUMBER = rf"([^\W\d_]{{1,30}}+)\s*+:?:?\s*+(\d++|{DOT}++)"
_LABELLED_NUMBER = lazy_regex(_NUMBER)
_ROW_OF_NUMBERS = lazy_regex(rf"(?:\s*+{_NUMBER}\s*+[,;/|·]?){{2,9}}+")
_LEADING_LINK = lazy_regex(r"[*_]{0,3}+\[\[")
_LEADING_LABEL = lazy_regex(r"([^:]{1,20}+):\s*+")
_DRAWN_BULLET = lazy_regex(r"[-–—•‣▪]\s*+(?=[^\W\d]|\[\[)")


def without_run_on(item: Element) -> tuple[Element, tuple[Text, ...]]:
    """A bullet, and the unindented lines below it. Markdown joins them; their writer did not."""
    if not item.children or item.end_line == item.line:
        return item, ()
    first = item.children[0]
    indent = first.lines[0].column if first.kind == "paragraph" else 0
    return _cut_off(item, indent)


def _cut_off(element: Element, indent: int) -> tuple[Element, tuple[Text, ...]]:
    if element.kind == "paragraph":
        outside = (n for n, line in enumerate(element.lines) if n and _is_apart(line, indent))
        if (cut := next(outside, None)) is None:
            return element, ()
        kept = element.lines[:cut]
        return Element("paragraph", element.line, kept[-1].line, kept), element.lines[cut:]
    if element.kind not in ("list", "item") or not element.children:
        return element, ()
    last, lines = _cut_off(element.children[-1], indent)
    children = (*element.children[:-1], last)
    return Element(element.kind, element.line, last.end_line, children=children), lines


def _is_apart(line: Text, indent: int) -> bool:
    is_wrapped = line.text[0].islower() and ":" not in line.text and line.text.count(" ") > 1
    return line.column < indent and not is_wrapped


def bullet_items(item: Element, source: Source, secret_word: SecretWord) -> Iterator[TypedItem]:
    """One item, or several where the bullet is only a title for those nested in it."""
    lines = _lines_within(item)
    if not lines:
        return
    if secret_word(lines[0].text):
        source = replace(source, secret=True)
    nested = [each for child in item.children if child.kind == "list" for each in child.children]
    if nested and _is_title(lines[0], nested):
        for each in () if is_bygone(lines[0].text) else nested:
            yield from bullet_items(each, source, secret_word)
    elif len(lines) == 1 and (several := _several(lines[0], source)):
        yield from several
    else:
        extent = Span(item.line, 1, item.end_line + 1, 1)
        details = details_in(lines[1:], source)
        details += () if item.lines else _wrapped_rating(item.children[0], source)
        yield TypedItem(lines[0], details, source, extent, tuple(lines[1:]))


def _several(line: Text, source: Source) -> list[TypedItem]:
    has_links = line.text.count("[[") > 1 and ("," in line.text or ";" in line.text)
    parts = split_items(line) if has_links or line.text.count(")") > 1 else []
    if len(parts) > 1 and (
        all(is_marked_item(p) and ":" not in p.text for p in parts)
        or all(starts_with_link(p) and is_item_alone(p) for p in parts)
    ):
        return [TypedItem.alone(part, source) for part in parts]
    return division_items(line, source)


def division_items(line: Text, source: Source) -> list[TypedItem]:
    """Those after a label that divides their list, as in "Minor: Rum" or "2 dots: Rum, Rats"."""
    label = _LEADING_LABEL.match(bare(line.text))
    if label is None:
        return []
    title = line.cut(*label.span(1))
    details: tuple[Entry, ...] = ()
    if not title.text.strip("*_ ").isdecimal() and read_amount(title):
        # The items share it, so it cannot be changed for one.
        details = (Entry("", title.span, title, replace(source, exact=False)),)
    elif not is_division(label[1]):
        return []
    rest = line.cut(label.end())
    parts = split_items(rest)
    is_sentence = len(parts) > 1 and parts[0].text.count(" ") > 1 and parts[-1].text.islower()
    parts = [rest] if is_sentence else parts
    return [TypedItem(part, details, source, part.span) for part in parts]


def _wrapped_rating(paragraph: Element, source: Source) -> tuple[Entry, ...]:
    """The rating at the end of a name that runs over two lines."""
    if len(paragraph.lines) != 2 or ":" in paragraph.lines[1].text:
        return ()
    first, second = map(read_item, paragraph.lines)
    if first and not first.rating and second and second.rating:
        return (Entry("", second.rating.span, second.rating, source),)
    return ()


def _lines_within(element: Element) -> list[Text]:
    return [*element.lines, *(line for child in element.children for line in _lines_within(child))]


def _is_title(line: Text, nested: list[Element]) -> bool:
    own = read_item(line)
    if own is None or own.rating or own.links:
        return False
    if is_division(line.text):
        return True
    firsts = [lines[0] for each in nested if (lines := _lines_within(each))]
    if any(_DETAIL.match(bare(first.text)) or read_amount(first) for first in firsts):
        return False
    return bare(line.text).rstrip().endswith(":") or all(map(is_item_alone, firsts))


def details_in(lines: list[Text], source: Source) -> tuple[Entry, ...]:
    details = []
    for line in lines:
        seen = bare(line.text)
        if _ROW_OF_NUMBERS.fullmatch(seen):
            for pair in _LABELLED_NUMBER.finditer(seen):
                details.append(Entry(key_of(pair[1]), line.span, line.cut(*pair.span(2)), source))
        elif match := _DETAIL.match(seen):
            label = key_of(match[1] or match[2])
            details.append(Entry(label, line.span, line.cut(match.end()), source))
        elif read_amount(line):
            details.append(Entry("", line.span, line, source))
    return tuple(details)


def starts_with_link(line: Text) -> bool:
    return bool(_LEADING_LINK.match(line.text))


def rating_lines(lines: Sequence[Text], labels: Container[str], source: Source) -> list[Text]:
    """The labelled lines that these start with, if one is a rating of what stands above them."""
    labelled = list(
        takewhile(lambda line: not starts_with_link(line) and details_in([line], source), lines)
    )
    details = details_in(labelled, source)
    return labelled if any(d.label in labels and read_amount(d.value) for d in details) else []


def is_item_alone(line: Text) -> bool:
    """Whether it would be known for an item anywhere: it is rated, or is only a link."""
    item = read_item(line) if len(line.text) <= 300 else None
    if item is None or not item.rating:
        return bool(item and item.links and item.pieces == item.links)
    after = bare(line.text)[item.rating.span.end_column - line.column :].lstrip()
    return len(item.name.text) <= 100 and not after[:1].isalnum()


def is_marked_item(line: Text) -> bool:
    """Whether it starts a phrase, and is rated in brackets or dots, as no other number is."""
    item = read_item(line) if is_item_alone(line) else None
    if not (item and item.rating) or item.name.text[0].islower():
        return False
    return not item.rating.text[0].isdigit()


def line_items(line: Text, source: Source, among_others: bool) -> list[TypedItem]:
    """The items on a line with no bullet. A short phrase is one `among_others` like it."""
    whole = Span(line.line, 1, line.line + 1, 1) if line.column == 1 else line.span
    if bullet := _DRAWN_BULLET.match(line.text):
        return [TypedItem(line.cut(bullet.end()), (), source, whole)]
    parts = split_items(line)
    are_short = len(parts) > 2 and all(part.text.count(" ") < 4 for part in parts)
    if len(parts) > 1 and (all(map(is_item_alone, parts)) or (are_short and _is_phrase(line))):
        return [TypedItem.alone(part, source) for part in parts]
    return [TypedItem(line, (), source, whole)] if among_others or is_item_alone(line) else []


def among_phrases(lines: Sequence[Text], n: int) -> bool:
    """Whether a line and one beside it are short phrases."""
    return _is_phrase(lines[n]) and sum(map(_is_phrase, lines[max(n - 1, 0) : n + 2])) > 1


def wrapped_items(above: Text, line: Text, source: Source) -> list[TypedItem]:
    """Those that carry on a list which began beside its label."""
    parts = split_items(line)
    goes_on = above.text.endswith((",", ";")) or all(map(is_marked_item, parts))
    is_item = goes_on and ":" not in line.text
    return [TypedItem.alone(part, source) for part in parts if is_item]


def names_alone(line: Text, source: Source) -> list[TypedItem]:
    """For the only line under a list's heading, which then introduces nothing."""
    parts = split_items(line) if _is_phrase(line) else []
    are_short = all(part.text.count(" ") < 3 for part in parts)
    return [TypedItem.alone(part, source) for part in parts if are_short]


def _is_phrase(line: Text) -> bool:
    seen = bare(line.text).strip()
    is_short = len(seen) <= 60 and ":" not in seen and not is_subtitle(line.text)
    return is_short and not seen.endswith((".", "!", "?", ",", '"', "”"))
