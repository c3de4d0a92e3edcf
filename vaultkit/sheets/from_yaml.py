"""Entries from frontmatter, and from a `statblock` fence."""

from collections.abc import Iterable, Iterator

from vaultkit.sheets.amounts import read_amount
from vaultkit.sheets.entries import Entries, Entry, Listing, Source, TypedItem
from vaultkit.sheets.labels import labelled_values
from vaultkit.source import Text
from vaultkit.syntax.tree import Mapping, Node, Scalar, Sequence
from vaultkit.wording import key_of

Pairs = Iterable[tuple[Scalar, Node]]


def read_pairs(pairs: Pairs, source: Source, entries: Entries) -> None:
    vocabulary = entries.vocabulary
    for key, node in pairs:
        label = key_of(key.text)
        if label in vocabulary.groups:
            _read_group(node, source, entries)
        if label in vocabulary.lists and not isinstance(node, Scalar):
            entries.listings.append(Listing(label, key.span, source, list(_items(node, source))))
        elif label in vocabulary:
            entries.add(Entry(label, key.span, _one_value(node), source))
        elif not isinstance(node, Scalar):
            entries.other_text += _flattened(key, node)


def _read_group(node: Node, source: Source, entries: Entries) -> None:
    if isinstance(node, Scalar):
        for found in labelled_values(text_of(node), entries.vocabulary):
            entries.add(Entry(found.key, found.label.span, found.value, source))
    elif isinstance(node, Sequence):
        for item in node.items:
            _read_group(item, source, entries)
    elif (named := _name_and_rest(node)) and len(named[1]) == 1:
        name, [(_, value)] = named
        read_pairs([(name, value)], source, entries)
    else:
        read_pairs(node.pairs, source, entries)


def text_of(node: Scalar) -> Text:
    """Its columns are true when it stands on one line and holds no escapes."""
    quoted = node.span.end_column - node.span.column > len(node.text)
    text = "" if node.value is None else node.text.replace("\n", " ")
    return Text(text, node.span.line, node.span.column + quoted).cut(0)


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
        Entry(key_of(key.text), key.span, value, source)
        for key, node in pairs
        for value in _values(node)
        if value.text
    )


def _items(node: Node, source: Source) -> Iterator[TypedItem]:
    if link := _unquoted_link(node):
        yield TypedItem(link, (), source, node.span)
    elif isinstance(node, Mapping) and not _name_and_rest(node):
        for key, value in node.pairs:
            yield _item(Mapping(((key, value),), key.span, flow=False), source, keyed=True)
    else:
        for item in node.items if isinstance(node, Sequence) else [node]:
            yield _item(item, source)


def _item(node: Node, source: Source, keyed: bool = False) -> TypedItem:
    if not isinstance(node, Mapping) or not node.pairs:
        return TypedItem(_one_value(node), (), source, node.span)
    if not keyed and (named := _name_and_rest(node)):
        return TypedItem(text_of(named[0]), _details(named[1], source), source, node.span)
    (key, value), *rest = node.pairs
    name, details = text_of(key), _details(rest, source)
    typed = _one_value(value)
    if isinstance(value, Mapping):
        details += _details(value.pairs, source)
    elif (rest or "[[" in typed.text) and not read_amount(typed):
        name = typed  # The first key only says what the item is: `friend: "[[Ash]]"`.
    elif len(typed.text.split()) > 1 and not read_amount(typed):
        # YAML took a colon within the name for its own.
        gap = max(typed.column - name.column - len(name.text) - 1, 1)
        name = Text(f"{name.text}:{' ' * gap}{typed.text}", name.line, name.column)
    elif typed.text:
        details += (Entry("", key.span, typed, source),)
    return TypedItem(name, details, source, node.span)


def _flattened(key: Scalar, node: Node) -> Iterator[Text]:
    if isinstance(node, Scalar):
        yield Text(f"{key.text}: {node.text}", node.span.line, 1)
    elif isinstance(node, Sequence):
        yield from (line for item in node.items for line in _flattened(key, item))
    else:
        yield from (line for pair in node.pairs for line in _flattened(*pair))
