import msgspec
import pytest

from tests.syntax.reading import faults, read, targets, typed_at
from vaultkit.source import Span, normalize
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.note import read_note


def block(yaml):
    return f"---\n{yaml}\n---\nSee [[Mill]]."


def test_keys_stay_as_written():
    note = read(block("20: a crown\n1402-03-09: the flood\nno: 7\ncontent: a\nhandler: b\n010: c"))
    assert list(note.properties) == ["20", "1402-03-09", "no", "content", "handler", "010"]


def test_a_bom_and_windows_line_ends():
    assert read(normalize("\ufeff---\r\na: 1\r\n---\r\n")).properties == {"a": 1}


@pytest.mark.parametrize("text", ["---\n---", "---\n\n---\n", "---\n# a comment\n--- \nText"])
def test_an_empty_block_is_fine(text):
    assert (read(text).properties, faults(text), read(text).headings) == ({}, [], ())
    assert parse_document(text).frontmatter.mapping is None


@pytest.mark.parametrize("text", ["---\nOnce upon a time.", "---", "A\n\n---\nb: c\n---"])
def test_a_divider_is_no_block(text):
    assert faults(text) == []
    assert parse_document(text).frontmatter is None


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("---\npublish: false\n--\n[[Mill]]", 1, "never closed"),
        ("---\npublish: false\n...\n[[Mill]]", 1, "never closed"),
        ("\n---\npublish: false\n---\n[[Mill]]", 2, "do not start the note"),
        ("\n---\n\ntags:\n- a\n\npublish: false\n---\n[[Mill]]", 2, "do not start the note"),
        ("----\npublish: false\n---\n[[Mill]]", 1, "first line is not exactly"),
        ("--- \npublish: false\n---\n[[Mill]]", 1, "first line is not exactly"),
        ("---\npublish: false\n----\n[[Mill]]", 1, "last line is not exactly"),
        (block("a: 1\nb: 2\na: 3"), 4, '"a" is given twice, here and on line 2'),
        (block("- a"), 2, "not a list of"),
        (block("a:1"), 2, "not a list of"),
        (block("a: 1\nb: Act 1: Go"), 3, "colon"),
        (block('a: "open\nb: 2'), 2, "quotation mark is never closed"),
        (block('a: "Red" Wen'), 2, "more text follows"),
        (block("a: [[Aoi]] (3)"), 2, "more text follows"),
        (block("a: [b, c\nd: 1"), 2, "brackets"),
        (block("a:\n\t- b"), 3, "tab"),
        (block("a: @b"), 2, "cannot start with @"),
        (block("a: *b*"), 2, "sign"),
        (block("a: *b"), 2, "starts with *"),
        (block('a: "C:\\maps"'), 2, "backslash"),
        (block("a: 1\nb\nc: 2"), 3, "neither a name"),
        (block("a:\n    b: 1\n  c: 2"), 4, "does not fit"),
    ],
)
def test_broken_properties_are_all_lost_and_the_body_is_still_read(text, line, cause):
    note = read(text)
    [finding] = note.findings
    assert (finding.path, finding.rule, finding.span.line) == ("Note.md", "bad-frontmatter", line)
    assert cause in finding.message
    assert (note.properties, note.sound, targets(text)) == ({}, False, ["Mill"])


def test_any_properties_fit_in_the_cache():
    yaml = f"a: {'9' * 5000}\nb: {2**64}\nc: 1492-02-30\nd: {{{{date}}}}\n~: 1\n[e]: 0x{'f' * 20}"
    properties = read(block(yaml)).properties
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(properties)) == properties
    assert (properties["b"], properties["d"]) == (str(2**64), {"{date}": None})


@pytest.mark.parametrize(
    ("yaml", "target", "typed"),
    [
        ('a: "[[X]]"', "X", "X"),
        ('a: {b: [{c: "[[X|y]]"}]}', "X", "X"),
        ('a: "[[Aoi]] (3)"', "Aoi", "Aoi"),
        ("a:\n  - Loyal to [[Ardo]]", "Ardo", "Ardo"),
        ("a: '[[Wen''s Inn]]'", "Wen's Inn", "Wen''s Inn"),
        ('a: "\\t[[Caf\\xe9]]"', "Café", "Caf\\xe9"),
        ("a: |\n  🎲\n  at [[X]]\n", "X", "X"),
        ('a: "[[Old\n  Mill]]"', "Old Mill", "Old\n  Mill"),
        ('a: &x "[[X]]"\nb: *x', "X", "X"),
        ('a:\n  "[[X]]": 3', "X", "X"),
    ],
)
def test_links_in_properties(yaml, target, typed):
    link, _ = read(block(yaml)).links
    assert (link.target, link.place) == (target, "property")
    assert typed_at(block(yaml), link.destination) == typed


def test_unquoted_brackets_are_a_list_and_no_link():
    text = block("a: [[X]] # [[Y]]")
    assert (read(text).properties, targets(text)) == ({"a": [["X"]]}, ["Mill"])


@pytest.mark.parametrize(
    ("yaml", "names"),
    [
        ("tags: [a, '#b/c', two words, null]", ["a", "b/c"]),
        ("Tags: a, b c", ["a", "b", "c"]),
        ("tag: a", ["a"]),
        ("tags: #a", []),
        ("other: '#a'", []),
    ],
)
def test_tags(yaml, names):
    tags = read(block(yaml)).tags
    assert [tag.name for tag in tags] == names
    assert [typed_at(block(yaml), tag.span) for tag in tags] == names


@pytest.mark.parametrize(
    ("yaml", "names"),
    [
        ("aliases: [Old Wen, 'Wen, Old', 007]", ("Old Wen", "Wen, Old", "007")),
        ("ALIAS: Old Wen, Wen", ("Old Wen", "Wen")),
        ("aliases:\n-", ()),
    ],
)
def test_aliases(yaml, names):
    assert read(block(yaml)).aliases == names


def test_the_tree_has_the_places_in_the_note():
    frontmatter = parse_document(block("a: 1\nbee: two")).frontmatter
    key, value = frontmatter.mapping.pairs[1]
    assert (frontmatter.end_line, key.span, value.span) == (4, Span.at(3, 1, 3), Span.at(3, 6, 3))


def test_a_drawing_is_never_prose():
    marked = block("excalidraw-plugin: parsed") + "\n# Text\n%%"
    for note in (read(marked), read_note("Map.Excalidraw.md", "# Text\n[[Mill]]\n%%")):
        assert (note.drawing, note.sound) == (True, False)
        assert note.links == note.headings == note.findings == ()
    assert parse_document(marked).body == ()
