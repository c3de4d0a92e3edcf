"""Whatever a note holds, its page runs nothing, fetches nothing and keeps its frame."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.site.sites import Tags
from vaultkit.redact.redacted import RedactedNote, RedactedVault
from vaultkit.site.article import render_article
from vaultkit.site.library import Library
from vaultkit.site.urls import attachment_url
from vaultkit.syntax.note import read_note

PIECES = [
    "<script>run()</script>", "<script>", "<style>p{}</style>", '<img src=x onerror="run()">',
    '<span onclick="run()">', "</span>", "<b>", "</b>", "</div>", "<div>", '<div title="', '">',
    "<div title='", "</article>", "[a](javascript:run())", '<a href="javascript:run()">',
    '<a href=" java&#9;script:run()">', "![far](https://example.org/a.png)",
    '<iframe src="https://example.org/"></iframe>', '<img srcset="//example.org/a.png">',
    '<p style="background:url(//example.org/a)">', '<i style="background:\\75rl(//example.org)">',
    '<link rel="stylesheet" href="//example.org/a.css">', '<meta http-equiv="refresh">',
    '<svg><image href="//example.org/a"/></svg>', '<video poster="//example.org/a">',
    '<slot name="0"></slot>', '![[map.png|" onload="run()]]', "![[map.png]]", "![[A]]", "![[B]]",
    "$\\text{<img src=x onerror=run()>}$", "$\\href{javascript:run()}{x}$", "[^1]", "[^1]: ", "^[",
    '> [!x" onclick="run()|" onclick="run()] ', '- ["] ', "<textarea>", "<!--", "-->", "%%", "==",
    "**", "[", "]", "(", ")", "`", "```", "ad-note", "statblock", "\n", "\n\n", "> ", "- ", "# ",
    " ^id", "![[#^id]]", "[[#^id]]", "|a|\n|-|\n|", "[k:: ", "word", "\0", "$$", "#tag",
]  # fmt: skip
FORBIDDEN = {"script", "style", "iframe", "link", "meta", "image", "slot", "textarea", "article"}


def assert_harmless(text, for_gm):
    texts = {"A.md": text, "B.md": f"# B\n{text}"}
    notes = {path: RedactedNote(t, read_note(path, t)) for path, t in texts.items()}
    library = Library(RedactedVault(notes, frozenset({"map.png"}), for_gm))
    article = render_article(library, "A.md")
    assert not any("failed" in warning for warning in article.warnings), article.warnings
    tags = Tags(article.html)
    for tag, attributes in tags.found:
        assert tag not in FORBIDDEN
        assert not any(name.startswith("on") or name in ("srcset", "poster") for name in attributes)
    assert set(tags.values("src", "data")) <= {attachment_url("map.png")}
    assert not any("script" in href.partition(":")[0] for href in tags.values("href"))
    assert not any("example.org" in style for style in tags.values("style"))
    assert "</article>" not in article.html or "title=" in article.html
    if "title=" not in article.html:
        assert article.html.count("<div") == article.html.count("</div>")


@pytest.mark.parametrize("piece", PIECES[:36])
def test_each_piece(piece):
    for text in (piece, f"word {piece} word", f"<div>\n{piece}\n\n![[map.png]]"):
        assert_harmless(text, for_gm=False)


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14), max_size=12), st.booleans())
def test_any_mix(texts, for_gm):
    for pieces in texts:
        assert_harmless("".join(pieces), for_gm)


def test_remote_media_become_links(build):
    text = '![Map](https://example.org/m.png)\n\n<iframe src="https://example.org/v"></iframe>'
    site = build({"A.md": text})
    assert Tags(site.content("A.md")).values("href") == [
        "https://example.org/m.png", "https://example.org/v",
    ]  # fmt: skip
    assert site.text("A.md") == "Map example.org"


def test_names_stay_text(build):
    name = "<img src=x onerror=run()>&'\""
    site = build({f"{name}/{name}.md": "[[B]]", "B.md": f"[[{name}]]"})
    for url, data in site.files.items():
        if url.endswith(".html"):
            assert "img" not in [tag for tag, _ in Tags(data.decode()).found], url


def test_a_drawing_with_a_script_is_withheld(build):
    drawings = {"a.svg": "<svg><script>run()</script></svg>", "b.svg": '<svg onload="run()"/>'}
    site = build({"A.md": "![[a.svg]] ![[b.svg]] ![[c.svg]]", "c.svg": "<svg/>", **drawings})
    assert [url for url in site.files if url.startswith("files/")] == [attachment_url("c.svg")]
    assert "holds a script" in site.report
