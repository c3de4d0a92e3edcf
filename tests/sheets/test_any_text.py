"""Whatever is typed, the readers end, and what they find stands where they say."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.sheets.reading import UNKNOWN, Read
from vaultkit.sheets.amounts import read_amount
from vaultkit.sheets.item_text import plain_name, read_item, split_items
from vaultkit.sheets.labels import labelled_values
from vaultkit.sheets.markup import bare
from vaultkit.sheets.near_numbers import mentions_in
from vaultkit.source import Text

WORDS = ["Integrity", "Principles", "Familiar", "Mercy", "Stats", "3", "4/7", "●●○", "•", "é", "仁"]
MARKS = [*" \t:,;|()[]*_-.`#!\\", "::", "**", "~~", "[[", "]]", "[[Bo]]", "](x)", "<u>", "<br>"]
LINES = st.lists(st.sampled_from(WORDS + MARKS), max_size=14).map("".join)
STARTS = st.sampled_from(["", "- ", "  - ", "## ", "### ", "> ", "> [!a] ", "|-|-|\n| ", "```\n"])


@pytest.fixture(scope="module")
def vocabulary():
    return Read().sheet.campaign.vocabulary("npc")


@given(LINES)
@example("[![[Bo]]](x) (3)")
def test_every_part_of_a_line_is_where_it_says(vocabulary, typed):
    line = Text(typed, 1, 5)
    parts = split_items(line)
    for found in labelled_values(line, vocabulary):
        parts += [found.label, found.value]
    for item in filter(None, [read_item(line), read_item(line, rated=True)]):
        assert plain_name(item) is not None
        parts += filter(None, [item.name, item.rating, *(value for _, value in item.details)])
    parts += [amount.typed for part in parts if (amount := read_amount(part))]
    parts += [mention.name for mention in mentions_in(line, None, vocabulary)]
    assert len(bare(typed)) == len(typed)
    for part in parts:
        there = typed[part.column - 5 :][: len(part.text)]
        assert len(there) == len(part.text)
        assert all(ours in (theirs, " ") for ours, theirs in zip(part.text, there, strict=True))


@given(st.lists(st.tuples(STARTS, LINES).map("".join), max_size=10))
def test_no_body_takes_away_what_the_frontmatter_gives(lines):
    assert Read("\n".join(lines), "willpower: 6\nintegrity: 3")["dodge_mdv"] == 5


@pytest.mark.parametrize("run", [*"[(*●_ .<,1", "[[", "~~", "(a", "a:", "a 1 ", "a;", "[a::", "- "])
def test_long_runs_of_marks_end(run):
    long = run * (5_000 // len(run))
    body = f"x{long}x\n\nWits {long}x\n\nWits: {long}x\n\n| Wits | {long}x |\n|-|-|\n\n"
    body += f"Principles: {long}x\n\n## Principles\n- x{long}x\n\nx{long * 20}x\n\nWillpower: 6"
    assert Read(body)["willpower"] == 6


def test_a_huge_table_or_list_is_refused_and_the_rest_is_read():
    table = "| Roll | Find |\n|-|-|\n" + "| 1 | A coin |\n" * 3_000
    ash = Read(f"{table}\n## Principles\n" + "- Mercy (3)\n" * 3_000 + "\nWillpower: 6")
    assert ash.values("willpower", "principles") == (6, UNKNOWN)
    assert ash.lines("too-large") == ["## Principles"]
