import pytest

from tests.syntax.reading import faults, read
from vaultkit.syntax.document import parse_document


def words(elements):
    return [
        word
        for element in elements
        for word in [*" ".join(t.text for t in element.lines).split(), *words(element.children)]
    ]


@pytest.mark.parametrize(
    ("text", "shown", "line", "sound"),
    [
        ("a %%x%% b", "a b", None, True),
        ("%%x%% a", "a", None, True),
        ("a\n%% x\n\n# x\n```\n%% b", "a b", None, True),
        ("a %% ` %% b `", "a b `", None, True),
        ("`%%` a\n\n```\n%%\n```", "`%%` a %%", None, True),
        ("a <!-- x\nx %% --> b", "a b", None, True),
        ("<!--\n\nx\n-->\na", "a", None, True),
        ("<p>a %%x%% <!-- x --></p>", "<p>a </p>", None, True),
        ("%%\n<!--\n%%\na", "a", None, True),
        ("- %%\n  x\n  %%\n- a", "a", None, True),
        # Never closed.
        ("a\n\n%%\nx\n\nx", "a", 3, False),
        ("a %% x\n\nx", "a", 1, False),
        ("a\n<!-- x\n\nx", "a", 2, False),
        ("> %%\n> x\n\na", "a", 1, True),
        ("- %% x\n- a", "a", 1, True),
        # Reading view and the editor differ.
        ("a %%x\n\n# x\nx%% b", "a b", 1, True),
        ("%% 50% off\nx %% a", "a", 1, True),
        ("a <!-- x\n\nx --> b", "a b", 1, True),
        ("> %%\n\nx %% a", "a", 1, True),
    ],
)
def test_what_either_reading_hides_is_hidden(text, shown, line, sound):
    assert words(parse_document(text).body) == shown.split()
    expected = [("unclosed-comment", line)] if line else []
    assert [fault[:2] for fault in faults(text)] == expected
    assert read(text).sound == sound


def test_a_closer_that_starts_its_line_opens_a_new_comment():
    text = "a %%x\n%%\nx"
    assert words(parse_document(text).body) == ["a"]
    assert faults(text) == [("unclosed-comment", 1, 3), ("unclosed-comment", 2, 1)]
    assert not read(text).sound


def test_links_in_comments_are_indexed_and_marked():
    note = read("[[A]] %%[[B]]%%\n%%\n[[C]] `[[D]]`\n%% [[E]] %% [[F]]\n[[G]] %%")
    assert [link.target for link in note.links if link.place == "body"] == ["A", "E"]
    assert [link.target for link in note.links if link.place == "comment"] == ["B", "C", "F", "G"]


def test_blanking_keeps_the_columns():
    [paragraph] = parse_document("%%x%% a <!--x--> b").body
    assert [(t.text, t.column) for t in paragraph.lines] == [("a          b", 7)]


def test_containers_that_are_commented_out_are_left_out():
    [paragraph] = parse_document("a %%\n\n- x\n\n> [!note] x\n\n| x |\n|-|\n\n---\nx %%").body
    assert paragraph.line == 1
