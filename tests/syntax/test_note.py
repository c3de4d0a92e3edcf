"""Headings, block ids, tags, inline fields, fences and math."""

import pytest

from tests.syntax.reading import faults, read, targets, typed_at
from vaultkit.source import Span
from vaultkit.syntax.facts import Heading


def test_headings_keep_their_raw_source():
    assert read("---\na: 1\n---\n## **Act 1:** Go! ##\n\nTwo\n===").headings == (
        Heading("**Act 1:** Go!", 2, Span.at(4, 1, 20)),
        Heading("Two", 1, Span(6, 1, 7, 4)),
    )


@pytest.mark.parametrize(
    "text", ["> # A", "> [!note] # A", "- # A", "```\n# A\n```", "%%\n# A\n%%", "#A", "$$\n# A\n$$"]
)
def test_headings_that_are_no_targets(text):
    assert read(text).headings == ()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Text ^a-1", ["a-1"]),
        ("Text\n^a  ", ["a"]),
        ("- One ^a\n  - Two ^b", ["a", "b"]),
        ("> Quote\n\n^a\n\nText", ["a"]),
        ("| a |\n|-|\n| b |\n^a", ["a"]),
        ("> One ^a\n>\n> Two ^b", ["b"]),
        ("## Title ^a", ["a"]),
        ("| a ^a |\n|-|\n| b ^b |", []),
        ("Text ^a\nmore", []),
        ("![[map.png]]^a", ["a"]),
        ("2^a", []),
        ("Text ^a_b", []),
        ("`code ^a`", []),
    ],
)
def test_block_ids(text, names):
    assert [block.name for block in read(text).block_ids] == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("#a #B/c_d-e #龍 #🎲", ["a", "B/c_d-e", "龍", "🎲"]),
        ("#1984 #y1984 #ff0000", ["y1984", "ff0000"]),
        ("#orc's #elf, #imp’s", ["orc", "elf", "imp"]),
        ("a#b (#c) \\#d &#35; https://example.org/#e [[N #f]]", []),
        ("`#a` $x #b$ <i style='color: #c00'>", []),
        ("**#a** b**#c**", ["a"]),
        (">text\n>#a", ["a"]),
        ("# Title #a", ["a"]),
        ("|#a|\n|-|", ["a"]),
        ("%%#a%% <!-- #b -->", ["a"]),
    ],
)
def test_tags(text, names):
    tags = read(text).tags
    assert [tag.name for tag in tags] == names
    assert [typed_at(text, tag.span) for tag in tags] == [f"#{name}" for name in names]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Key:: a:: b ", [("Key", "a:: b")]),
        ("**Hit Points**:: 7", [("Hit Points", "7")]),
        ("> - 🎲 roll::", [("🎲 roll", "")]),
        ("Has [hp:: [[A]]] and (ac:: 3 (or 4)).", [("hp", "[[A]]"), ("ac", "3 (or 4)")]),
        ("%%\na:: 1\n%%\n```\nb:: 2\n```", [("a", "1"), ("b", "2")]),
        ("- [ ] Go [due:: soon]", []),
        ("So, then. a:: b", []),
        ("---\na:: b\n---", []),
    ],
)
def test_inline_fields(text, fields):
    assert [(field.key, field.value) for field in read(text).fields] == fields


@pytest.mark.parametrize("opener", ["```", "~~~js", "$$"])
def test_a_block_left_open_at_the_end(opener):
    text = f"Text\n\n{opener}\n[[A]]"
    assert (faults(text), read(text).sound) == ([("unclosed-fence", 3, 1)], False)


def test_a_fence_that_its_list_item_ends_is_reported_but_safe():
    text = "- ```\n  a\n- [[A]]"
    assert (faults(text), read(text).sound) == ([("unclosed-fence", 1, 3)], True)


@pytest.mark.parametrize(
    "text",
    [
        "```\n```\n[[A]]",
        "````\n```\n````\n[[A]]",
        "> [!note]\n> ```dataview\n> LIST\n\n[[A]]",
        "[[A]]\n> [!note]\n> > ```dataview\n> LIST\nFROM [[B]]",
        "> ```\n[[B]]\n> ```\n> [[A]]",
    ],
)
def test_fences_that_are_no_fault(text):
    assert (faults(text), read(text).sound, targets(text)) == ([], True, ["A"])


def test_a_quoted_table_without_a_last_line_end():
    assert targets("> [[A]]|b\n> -|-\n>") == ["A"]
