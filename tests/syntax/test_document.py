import pytest

from vaultkit.source import Text
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.tree import Element


def only(text):
    [element] = parse_document(text).body
    return element


def test_kinds_and_lines():
    text = "# A\nb\nc\n\n- d\n\n> e\n\n***\n<div>\nf\n\n    g\n\n$$\nh\n$$\n[^1]: i"
    assert [(e.kind, e.line, e.end_line) for e in parse_document(text).body] == [
        ("heading", 1, 1),
        ("paragraph", 2, 3),
        ("list", 5, 5),
        ("quote", 7, 7),
        ("rule", 9, 9),
        ("html", 10, 11),
        ("fence", 13, 13),
        ("paragraph", 18, 18),
    ]


@pytest.mark.parametrize(
    ("text", "title"),
    [("##  A #b ##", Text("A #b", 1, 5)), ("## #", Text("", 1, 4)), ("#a\n--", Text("#a", 1, 1))],
)
def test_a_heading(text, title):
    assert (only(text).lines, only(text).level) == ((title,), 2)


def test_an_items_text_is_in_its_paragraph():
    [item] = only("1. [x] Go\n\t- ~~Stay~~").children
    paragraph, inner = item.children
    assert paragraph.lines == (Text("[x] Go", 1, 4),)
    assert inner.children[0].children[0].lines == (Text("~~Stay~~", 2, 4),)


@pytest.mark.parametrize(
    ("text", "kind", "title"),
    [
        (">[!note]-", "note", ()),
        ("> [!infobox|no-t right]", "infobox", ()),
        ("> [!Author's Note]+ **Hi**", "author's-note", (Text("**Hi**", 1, 21),)),
        ("> [!tip] ## Stats", "tip", (Text("## Stats", 1, 10),)),
    ],
)
def test_a_callouts_type_and_title(text, kind, title):
    assert only(text) == Element("callout", 1, 1, title, info=kind)


@pytest.mark.parametrize("text", ["> [!note]x", "> a\n> [!note]"])
def test_what_is_only_a_quote(text):
    assert only(text).kind == "quote"


def test_callouts_nest():
    [inner] = only("> [!a]\n>> [!b] T\n>> **Wits** [4]").children
    assert (inner.info, inner.children[0].lines) == ("b", (Text("**Wits** [4]", 3, 4),))


@pytest.mark.parametrize("above", ["> [!a]", "> [!a]\n> b", "> [!a]\n> # B", "> [!a]\n>"])
def test_a_line_of_text_continues_a_callout_and_a_blank_line_ends_it(above):
    callout, after = parse_document(f"{above}\nlazy\n\nafter").body
    assert callout.children[-1].lines[-1].text == "lazy"
    assert after.kind == "paragraph"


def test_a_fences_body_may_have_fewer_marks():
    [inner] = only("> [!a]\n> > ```dataview\n> > LIST\n>   FROM x\nSORT y").children
    lines = (Text("LIST", 3, 5), Text("  FROM x", 4, 3), Text("SORT y", 5, 1))
    assert inner.children == (Element("fence", 2, 5, lines, info="dataview"),)


def test_a_fence_keeps_its_indents_and_comment_signs():
    [fence] = only("- ``` vaultkit\n  a: %%b%%\n\n    c\n  ```").children[0].children
    assert fence.info == "vaultkit"
    assert fence.lines == (Text("a: %%b%%", 2, 3), Text("", 3, 1), Text("  c", 4, 3))


def test_a_fenced_callout():
    text = "> ````ad-Note\n> title: Stats\n> collapse: open\n"
    text += "> ```ad-tip\n> Wits 3 %%x%%\n> ```\n> ````"
    [outer] = only(text).children
    assert (outer.kind, outer.info, outer.lines) == ("callout", "note", (Text("Stats", 2, 10),))
    paragraph = Element("paragraph", 5, 5, (Text("Wits 3", 5, 3),))
    assert outer.children == (Element("callout", 4, 6, info="tip", children=(paragraph,)),)


def test_table_cells_are_as_typed():
    _, table = parse_document("Stats\n| a | b |\n|-|-|\n|[[N\\|n]] | 2 | extra |\nshort").body
    assert table.rows == (
        (Text("a", 2, 3), Text("b", 2, 7)),
        (Text("[[N\\|n]]", 4, 2), Text("2", 4, 13)),
        (Text("short", 5, 1), Text("", 5, 6)),
    )
