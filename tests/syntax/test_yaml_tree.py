import pytest

from vaultkit.source import Span, Text
from vaultkit.syntax.tree import Scalar
from vaultkit.syntax.yaml_tree import YamlError, parse_yaml, plain


def parse(source):
    """As if it stood in a callout, from line 10."""
    return parse_yaml([Text(line, n, 3) for n, line in enumerate(source.split("\n"), 10)])


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[(text, text) for text in ("no", "Yes", "on", "1:30", "2024-14-02", "1_000", "0b1", "٣")],
        ("010", 10),
        ("-3", -3),
        ("0o17", 15),
        ("0x1F", 31),
        ("1e3", 1000.0),
        (".5", 0.5),
        ("-.inf", float("-inf")),
        ("TRUE", True),
        ("~", None),
        ("'5'", "5"),
        ("!!str 5", "5"),
        ("!!python/name:len x", "x"),
        ("a\x01b\x85c\u2028d", "a\x01b\x85c\u2028d"),
    ],
)
def test_scalars_follow_yaml_1_2(typed, value):
    found = plain(parse(f"a: {typed}"))["a"]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("source", ["", "# a comment"])
def test_nothing(source):
    assert parse(source) is None
    assert parse_yaml([]) is None


def test_places():
    root = parse('🎲: "010"\nempty:\nflow: [a, b]\nlist:\n  - 010 # c\n\ntext: |\n  a\n\nlast:')
    quoted, empty, flow, items, text, last = (value for _, value in root.pairs)
    assert quoted == Scalar("010", "010", Span.at(10, 6, 5))
    assert empty == Scalar(None, "", Span.at(11, 9))
    assert (flow.span, flow.flow) == (Span.at(12, 9, 6), True)
    assert (items.span, items.flow) == (Span.at(14, 5, 5), False)
    assert items.items == (Scalar(10, "010", Span.at(14, 7, 3)),)
    assert text.span == Span(16, 9, 17, 6)
    assert last.span == Span.at(19, 8)
    assert root.span == Span(10, 3, 19, 8)


def test_aliases_repeat_a_value():
    assert plain(parse("a: &x [1]\nb: *x")) == {"a": [1], "b": [1]}


@pytest.mark.parametrize(
    ("source", "line", "column"),
    [("a: 1\nb: c: d", 11, 7), ("a: &x [*x]", 10, 10), ("a: 1\n---\nb: 2", 11, 3), ("a: [", 10, 7)],
)
def test_an_error_has_its_place_in_the_note(source, line, column):
    with pytest.raises(YamlError) as caught:
        parse(source)
    assert (caught.value.span.line, caught.value.span.column) == (line, column)
