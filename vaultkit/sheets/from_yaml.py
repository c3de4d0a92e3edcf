"""Entries from frontmatter, and from a `statblock` fence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from string import digits

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.amounts import ANY_NUMBER, read_amount
from vaultkit.sheets.entries import MOST_ITEMS, Entries, Entry, Listing, Source, TypedItem
from vaultkit.sheets.labels import labelled_values
from vaultkit.sheets.titles import Standing, nearly_a_list, standing_of
from vaultkit.source import Span, Text
from vaultkit.syntax.tree import Mapping, Node, Scalar, Sequence
from vaultkit.wording import key_of

Pairs = Iterable[tuple[Scalar, Node]]
_BULLET = lazy_regex(r"^\s*+(?:(?:[-*+•]|\d++[.)])\s++)?")
_WORD = lazy_regex(r"(?:\[\[[^\[\]]*+\]\]|[^\s(])++")


def read_pairs(pairs: Pairs, source: Source, entries: Entries) -> None:
    vocabulary = entries.vocabulary
    for key, node in pairs:
        label = key_of(key.text)
        if label not in vocabulary and label.rstrip(digits) in vocabulary.lists:
            label = label.rstrip(digits)
        if label in vocabulary.groups:
            _read_group(node, source, entries)
        is_listed = label in vocabulary.lists and (
            not isinstance(node, Scalar) or "\n" in node.text.strip()
        )
        if is_listed and not (label in vocabulary.numbers and read_amount(_one_value(node))):
            if not source.standing:
                entries.listings.append(_listing(label, key, node, source))
        elif label in vocabulary:
            entries.add(Entry(label, key.span, _one_value(node), _placed(source, node)))
        elif label not in vocabulary.groups:
            _read_unknown(key, node, source, entries)


def _listing(label: str, key: Scalar, node: Node, source: Source) -> Listing:
    return Listing(label, key.span, source, list(islice(_items(node, source), MOST_ITEMS)))


def _read_unknown(key: Scalar, node: Node, source: Source, entries: Entries) -> None:
    """Nothing here counts, but it may show that a trait was meant."""
    vocabulary = entries.vocabulary
    if isinstance(node, Scalar):
        if not ANY_NUMBER.search(node.text):
            return
        value = text_of(node)
        if read_amount(value) and (meant := vocabulary.slip_for(key_of(key.text))):
            entries.add(Entry(meant, key.span, value, source, misspelt=key.text))
    elif near := nearly_a_list(key.text, vocabulary):
        entries.near_listings.append(_listing(near, key, node, source))
    nested = Standing.OWN if isinstance(node, Scalar) else Standing.LOOSE
    source = source.within(max(nested, standing_of(key.text, vocabulary)))
    entries.other_text += [(line, source) for line in _flattened(key, node)]


def _read_group(node: Node, source: Source, entries: Entries) -> None:
    if isinstance(node, Scalar):
        entries.other_text.append((text_of(node), source))
        for found in labelled_values(text_of(node), entries.vocabulary):
            entries.add_labelled(found, _placed(source, node))
    elif isinstance(node, Sequence):
        for item in node.items:
            _read_group(item, source, entries)
    elif (named := _name_and_rest(node)) and len(named[1]) == 1:
        name, [(_, value)] = named
        read_pairs([(name, value)], source, entries)
    else:
        read_pairs(node.pairs, source, entries)
        if named:
            numbers = [value for _, value in named[1] if read_amount(_one_value(value))]
            beside = (line for value in numbers for line in _flattened(named[0], value))
            entries.other_text += [(line, source) for line in beside]


def text_of(node: Scalar) -> Text:
    text = "" if node.value is None else _as_typed(node) or node.text.replace("\n", " ")
    quoted = node.span.end_column - node.span.column > len(text)
    return Text(text, node.span.line, node.span.column + quoted).cut(0)


def _as_typed(node: Scalar) -> str | None:
    """Its text with true columns: a space after a word makes up for each quote escaped in it."""
    text, span = node.text, node.span
    extra = span.end_column - span.column - len(text)
    if span.line != span.end_line or "\n" in text:
        return None
    if extra in (0, 2):
        return text
    quotes = [quote for quote in "'\"" if extra == 2 + text.count(quote)]
    if len(quotes) != 1:
        return None
    return _WORD.sub(lambda word: word[0] + " " * word[0].count(quotes[0]), text)


def _placed(source: Source, node: Node) -> Source:
    while isinstance(node, Sequence) and len(node.items) == 1:
        node = node.items[0]
    exact = isinstance(node, Scalar) and _as_typed(node) is not None
    return source if exact else replace(source, exact=False)


def _unquoted_link(node: Node) -> Text | None:
    """`[[Name]]` without quotes, which YAML reads as a list in a list."""
    if isinstance(node, Sequence) and node.flow and len(node.items) == 1:
        inner = node.items[0]
        if isinstance(inner, Sequence) and all(isinstance(item, Scalar) for item in inner.items):
            name = ", ".join(item.text for item in inner.items if isinstance(item, Scalar))
            return Text(f"[[{name}]]", node.span.line, node.span.column)
    return None


def _one_value(node: Node) -> Text:
    if isinstance(node, Scalar):
        return text_of(node)
    parts = _values(node) if isinstance(node, Sequence) else [Text("{…}", 0, 0)]
    if len(parts) == 1 and parts[0].line:
        return parts[0]
    return Text(", ".join(part.text for part in parts), node.span.line, node.span.column)


def _values(node: Node) -> list[Text]:
    if link := _unquoted_link(node):
        return [link]
    return list(map(_one_value, node.items if isinstance(node, Sequence) else [node]))


def _name_and_rest(node: Mapping) -> tuple[Scalar, list[tuple[Scalar, Node]]] | None:
    for key, value in node.pairs:
        if key_of(key.text) == "name" and isinstance(value, Scalar):
            return value, [pair for pair in node.pairs if pair[0] is not key]
    return None


def _details(pairs: Pairs, source: Source) -> tuple[Entry, ...]:
    return tuple(
        Entry(key_of(key.text), key.span, value, _placed(source, node))
        for key, node in pairs
        for value in _values(node)
        if value.text
    )


def _items(node: Node, source: Source) -> Iterator[TypedItem]:
    if link := _unquoted_link(node):
        yield TypedItem(link, (), source, node.span)
    elif isinstance(node, Scalar):
        yield from _lines_as_items(node, replace(source, exact=False))
    elif isinstance(node, Mapping) and not _name_and_rest(node):
        for key, value in node.pairs:
            both = Span(key.span.line, key.span.column, value.span.end_line, value.span.end_column)
            yield _item(Mapping(((key, value),), both, flow=False), source, keyed=True)
    else:
        for item in node.items if isinstance(node, Sequence) else [node]:
            yield _item(item, source)


def _lines_as_items(node: Scalar, source: Source) -> Iterator[TypedItem]:
    for number, line in enumerate(node.text.split("\n"), node.span.line + 1):
        text = Text(_BULLET.sub("", line), min(number, node.span.end_line), 1)
        yield TypedItem(text, (), source, node.span)


def _item(node: Node, source: Source, keyed: bool = False) -> TypedItem:
    if not isinstance(node, Mapping) or not node.pairs:
        return TypedItem(_one_value(node), (), _placed(source, node), node.span)
    if not keyed and (named := _name_and_rest(node)):
        details = _details(named[1], source)
        return TypedItem(text_of(named[0]), details, _placed(source, named[0]), node.span)
    (key, value), *rest = node.pairs
    name, details = text_of(key), _details(rest, source)
    typed = _one_value(value)
    if isinstance(value, Mapping):
        details += _details(value.pairs, source)
    elif (rest or "[[" in typed.text) and not read_amount(typed):
        source = _placed(source, value)
        name = typed  # The first key only says what the item is: `friend: "[[Ash]]"`.
    elif not read_amount(typed) and (" " in typed.text or "(" in typed.text):
        # YAML took a colon within the name for its own.
        source = _placed(source, value) if typed.line == name.line else replace(source, exact=False)
        gap = max(typed.column - name.column - len(name.text) - 1, 1)
        name = Text(f"{name.text}:{' ' * gap}{typed.text}", name.line, name.column)
    elif typed.text:
        details += (Entry("", key.span, typed, _placed(source, value)),)
    return TypedItem(name, details, source, node.span)


def _flattened(key: Scalar, node: Node) -> Iterator[Text]:
    if isinstance(node, Scalar):
        name, value = text_of(key), text_of(node)
        gap = value.column - name.column - len(name.text)
        if value.line == name.line and gap > 0:
            yield Text(f"{name.text}{':'.ljust(gap)}{value.text}", name.line, name.column)
        else:
            yield from (name, value)
    elif isinstance(node, Sequence):
        yield from (line for item in node.items for line in _flattened(key, item))
    else:
        yield from (line for pair in node.pairs for line in _flattened(*pair))
