import pytest

from tests.syntax.reading import faults, read, targets
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.facts import Region

OPEN, CLOSE = "<!-- vaultkit:sheet -->", "<!-- /vaultkit:sheet -->"


def test_generated_text_is_never_an_input():
    body = "\n## Sheet\n- [[A]] #tag ^id\n\nhp:: 3\n> [!note] a\n\n| a |\n|-|\n\n```\nb\n```\n"
    text = f"Top\n{OPEN}\n{body}\n<!-- /vaultkit:sheet 3f9a1c2e mdv=5 -->\nEnd"
    note = read(text)
    assert note.regions == (Region("sheet", 2, 17, "", "3f9a1c2e", {"mdv": "5"}, body),)
    assert note.links == note.headings == note.tags == note.fields == note.block_ids == ()
    assert [element.line for element in parse_document(text).body] == [1, 18]
    assert note.sound


def test_in_a_callout():
    text = f"> [!info]\n> {OPEN}\n>\n> - [[A]]\n>b\n> {CLOSE}\n> c"
    [region] = read(text).regions
    assert (region.prefix, region.body, targets(text)) == ("> ", "\n- [[A]]\nb", [])
    [callout] = parse_document(text).body
    assert [child.line for child in callout.children] == [7]


def test_directly_under_a_table():
    text = f"| a |\n|-|\n| 1 |\n{OPEN}\n| b |\n|-|\n{CLOSE}"
    assert len(read(text).regions) == 1
    [table] = parse_document(text).body
    assert (len(table.rows), table.end_line) == (2, 3)


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{OPEN}\n```",
        f"> ```\n> {OPEN}\n> ```",
        f"    {OPEN}",
        f"---\na: |\n  {OPEN}\n---",
        f"%%\n{OPEN}\n%%",
        f"Type {OPEN}",
    ],
)
def test_what_is_no_marker(text):
    assert (read(text).regions, faults(text)) == ((), [])


@pytest.mark.parametrize(
    ("markers", "lines"),
    [
        ([OPEN], [1]),
        ([CLOSE], [1]),
        ([OPEN, OPEN, CLOSE], [1]),
        ([OPEN, OPEN, CLOSE, CLOSE], [1, 4]),
        ([OPEN, "<!-- /vaultkit:odds -->"], [1, 2]),
    ],
)
def test_markers_that_do_not_pair(markers, lines):
    text = "\n".join(markers)
    assert faults(text) == [("unclosed-marker", line, 1) for line in lines]
    assert not read(text).sound


def test_an_unclosed_opener_hides_the_text_up_to_the_next_heading():
    text = f"{OPEN}\n[[A]]\n## Past\n[[B]]"
    assert (targets(text), len(read(text).headings)) == (["B"], 1)
    assert [element.line for element in parse_document(text).body] == [3, 4]
