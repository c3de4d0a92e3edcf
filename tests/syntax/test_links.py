import pytest

from tests.syntax.reading import read, targets, typed_at
from vaultkit.source import Span, Text
from vaultkit.syntax.links import links_in


@pytest.mark.parametrize(
    ("text", "target", "subpath", "display", "destination"),
    [
        ("[[N]]", "N", "", None, "N"),
        ("[[ A/N | the text ]]", "A/N", "", "the text", "A/N"),
        ("[[N#A#B]]", "N", "A#B", None, "N#A#B"),
        ("[[#A]]", "", "A", None, "#A"),
        ("[[N#^id]]", "N", "^id", None, "N#^id"),
        ("[[N|a#b|c]]", "N", "", "a#b|c", "N"),
        ("[[N\\|a]]", "N", "", "a", "N"),
        ("[[N [old] 2]]", "N [old] 2", "", None, "N [old] 2"),
        ("![[a.png|alt|100x145]]", "a.png", "", "alt|100x145", "a.png"),
        ("![[a.pdf#page=3]]", "a.pdf", "page=3", None, "a.pdf#page=3"),
        ("[[Bjo\u0308rk\xa0Vale]]", "Bj\xf6rk Vale", "", None, "Bjo\u0308rk\xa0Vale"),
        ("[t](My%20Note.md)", "My Note.md", "", "t", "My%20Note.md"),
        ("[t](<My Note.md>)", "My Note.md", "", "t", "My Note.md"),
        ('[t](N#Act%201 "title")', "N", "Act 1", "t", "N#Act%201"),
        ("[t](A%23%26%2C%C3%A9)", "A%23%26%2Cé", "", "t", "A%23%26%2C%C3%A9"),
        ("[t](50%ff)", "50%ff", "", "t", "50%ff"),
        ("[a [b] c](N(1).md)", "N(1).md", "", "a [b] c", "N(1).md"),
        ("[t](a\\_b)", "a_b", "", "t", "a\\_b"),
        ("![alt|100](a.png)", "a.png", "", "alt|100", "a.png"),
    ],
)
def test_the_parts_of_a_link(text, target, subpath, display, destination):
    note = f"# 🎲\n\n> - 龍 {text} end"
    [link] = read(note).links
    assert (link.target, link.subpath, link.display) == (target, subpath, display)
    assert link.embed == text.startswith("!")
    assert link.style == ("wiki" if text.endswith("]]") else "markdown")
    assert link.span == Span.at(3, 7, len(text))
    assert typed_at(note, link.destination) == destination


@pytest.mark.parametrize(
    "text",
    [
        "[[A\nB]]",
        "[[]] [[ ]] [[|a]]",
        "\\[[A]]",
        "`[[A]]` ``a ` [[B]]``",
        "`a\n[[A]]`",
        "```\n[[A]]\n```",
        "```ad-note\n[[A]]\n```",
        "    [[A]]",
        "$[[A]]$ $$ [[B]] $$",
        "$$\n[[A]]\n\n[[B]]\n$$",
        "<div>\n[[A]]\n</div>",
        "a <!-- [[A]] -->",
        "<!--\n\n[[A]]\n\n-->",
        '<a title="[[A]]">b</a>',
        "[t](My Note.md)",
        "[t]() [t](https://example.org/a_(b)) [t](mailto:a@example.org) [t](//example.org)",
        "[t](obsidian://open?vault=V&file=N)",
        "[t][web]\n\n[web]: https://example.org",
        "[unused]: N.md",
        "| [[A|b]] | c |\n|-|-|-|",
    ],
)
def test_what_is_no_link(text):
    assert targets(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Stress [][][][][] after [[Mill]]",
        "[[a [[Mill]] b]]",
        "[[[Mill]]]",
        "$5 for [[Mill]] and $10",
        "$ [[Mill]] $",
        "$a [[Mill]]$5",
        "` [[Mill]]\n\n`",
        "<div>\n\n[[Mill]]\n\n</div>",
        "a <u>[[Mill]]</u>",
        "a[^1]\n\n[^1]: [[Mill]]",
        "a[^1]\n\n[^1]: One.\n\n    [[Mill]]",
        "a^[see [[Mill]]]",
        "## The [[Mill]] ##",
        "> [!note] [[Mill]]",
        "| a | ` |\n|-|-|\n| ` | [[Mill\\|m]] ` |",
        "[![badge](https://example.org/a.png)](Mill)",
        "[a [b](Mill) c](Other)",
        "$$\nx\n$$ [[Mill]]",
        "- a\n\t- b\n\t\t- [[Mill]]",
    ],
)
def test_exactly_one_link(text):
    assert targets(text) == ["Mill"]


def test_an_image_in_a_link_is_a_link_too():
    assert targets("[![a](map.png)](Mill)") == ["Mill", "map.png"]


def test_an_escaped_exclamation_mark_embeds_nothing():
    assert not read("Run\\![[A]]").links[0].embed


@pytest.mark.parametrize("use", ["[the mill][M]", "[m][]", "[m]", "[m] and [M]"])
def test_a_definition_is_one_link_however_it_is_used(use):
    [link] = read(f"{use}\n\n[m]: <Old Mill.md> 'title'\n[m]: Other.md").links
    assert (link.target, link.destination) == ("Old Mill.md", Span.at(3, 7, 11))


def test_links_in_a_piece_of_a_line():
    [link] = links_in(Text("Loyal to [[Prince Ardo]] (3) `[[B]]`", 7, 5))
    assert (link.target, link.span) == ("Prince Ardo", Span.at(7, 14, 15))
    assert link.destination == Span.at(7, 16, 11)
