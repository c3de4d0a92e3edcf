"""Obsidian's Markdown, as the site shows it."""

import pytest

from tests.site.sites import Tags
from tests.vaults import note
from vaultkit.site.urls import attachment_url, note_url, tag_url

MILL = note_url("Mill.md")
OTHERS = {
    "Mill.md": "Rye.\n\n## Act 2: Floods\nRain.\n\n### Aftermath\nMud.\n\n## Later\nSun. ^sun\n\n"
    "- one\n- two ^two\n  - child\n- three\n\n| a |\n|-|\n| cell |\n\n^grid\n",
    "map.png": b"picture",
    "song.mp3": b"sound",
    "deed.pdf": b"paper",
}
MAP = attachment_url("map.png")


@pytest.fixture()
def shown(build):
    def shown(text, *options):
        site = build({"Page.md": text, **OTHERS}, *options)
        assert site.dead_links() == []
        return site.content("Page.md")

    return shown


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a\nb", "<p>a<br>b</p>"),
        ("==very **big**== ~~no~~", "<mark>very <strong>big</strong></mark> <s>no</s>"),
        ("a == b == c", "a == b == c"),
        ("[[Mill]]", f'<a class="internal-link" href="{MILL}">Mill</a>'),
        ("[[mill|the <mill>]]", f'href="{MILL}">the &lt;mill&gt;</a>'),
        ("[[Mill#act 2 floods]]", f'href="{MILL}#act-2-floods">Mill &gt; act 2 floods</a>'),
        ("[[Mill#^SUN|x]]", f'href="{MILL}#block:'),
        ("[[Mill#Gone]]", f'href="{MILL}">Mill &gt; Gone</a>'),
        ("[x](Mill.md#Act%202%20Floods)", f'href="{MILL}#act-2-floods">x</a>'),
        ("[x][m]\n\n[m]: Mill.md", f'href="{MILL}">x</a>'),
        ("| a |\n|:-:|\n| [[Mill\\|m]] |", f'href="{MILL}">m</a></td>'),
        ("To [[Nowhere|the fen]], [or](Else.md).", "<p>To the fen, or.</p>"),
        ("a ![[Nowhere]]![[gone.png]]![[Mill#Gone]] b", "<p>a  b</p>"),
        ("Stress [][][][][] after", "<p>Stress [][][][][] after</p>"),
        ("See https://example.org/a_(b).", 'href="https://example.org/a_(b)">'),
        ("![[map.png|Fen|100x145]]", f'<img src="{MAP}" alt="Fen" width="100" height="145"'),
        ("![fen|80](map.png)", f'<img src="{MAP}" alt="fen" width="80"'),
        ('<img src="map.png" width="80">', f'<img src="{MAP}" alt="map" width="80"'),
        ('<a href="Mill.md">m</a> <a href="gone">g</a>', f'href="{MILL}">m</a> <a>g</a>'),
        ("![[song.mp3]]", f'<audio controls preload="metadata" src="{attachment_url("song.mp3")}"'),
        ("![[deed.pdf#page=3]]", f'data="{attachment_url("deed.pdf")}#page=3"'),
        ("#Orc's #1984 a#b", f'<a class="tag" href="{tag_url("orc")}">#Orc</a>\'s #1984 a#b'),
        ("$5 and $10", "<p>$5 and $10</p>"),
        ("$x^2$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("$$\n\\frac{1}{2}\n$$", '<math display="block"><mrow><mfrac>'),
        ("$x^$", '<code class="math">x^</code>'),
        ("- [?] odd", 'data-task="?"><span class="task-box" role="img" aria-label="Done"'),
        ("3. c\n4. d", '<ol start="3">'),
        ("```python\nif x: pass\n```", '<span class="k">if</span>'),
        ("```nonesuch\n<b>\n```", "<pre><code>&lt;b&gt;\n</code></pre>"),
        ("```mermaid\nA-->B\n```", '<pre class="mermaid">A--&gt;B\n</pre>'),
        ("```leaflet\nimage: [[map.png]]\nmarker: 1, 2\n```", f'<img src="{MAP}"'),
        ("```dataviewjs\nrun()\n```", "only works in Obsidian"),
        ("`dice: 2d6|nodice`", '<span class="dice">2d6</span>'),
        ("[mood:: sour] (age:: 9)", 'mood</span> sour</span> <span class="field">9</span>'),
        ("size:: 4\n\nTwice is `= this.size * 2`.", "Twice is 8."),
        ("> [!tip]\n> Run", 'data-callout="tip"><div class="callout-title"><span>Tip</span>'),
        ("> [!faq]- *Why*\n> So", '<details class="callout" data-callout="faq"><summary'),
        ("> [!faq]+\n> So", 'data-callout="faq" open>'),
        ("```ad-note\ntitle: Hi\ncollapse: open\n[[Mill]]\n```", f'{MILL}">Mill</a></p>'),
        ("a<b and c>d\n\nPlain", "d</b></p>\n<p>Plain</p>"),
        ("<u>under **it**</u>", "<u>under <strong>it</strong></u>"),
    ],
)  # fmt: skip
def test_syntax(shown, text, html):
    assert html in shown(text)


@pytest.mark.parametrize(
    ("subpath", "words"),
    [
        ("#Act 2 Floods", "Act 2: Floods Rain. Aftermath Mud. Mill > Act 2 Floods"),
        ("#Act 2 Floods#Aftermath", "Aftermath Mud. Mill > Act 2 Floods > Aftermath"),
        ("#^sun", "Sun. Mill"),
        ("#^two", "two child Mill"),
        ("#^grid", "a cell Mill"),
    ],
)
def test_an_embed_takes_just_its_part(build, subpath, words):
    assert build({"Page.md": f"![[Mill{subpath}]]", **OTHERS}).text("Page.md") == words


def test_an_embed_links_from_its_own_folder(build):
    site = build(
        {"A/Page.md": "![[B/Part]]", "B/Part.md": "[[Inn]]", "A/Inn.md": "", "B/Inn.md": ""}
    )
    assert note_url("B/Inn.md") in site.content("A/Page.md")


def test_a_cycle_of_embeds_ends_in_a_link(build):
    site = build({"A.md": "Ash ![[B]]", "B.md": "Birch ![[A]]", "C.md": "# Top\nCedar ![[#Top]]"})
    assert site.text("A.md") == "Ash Birch A B"
    assert site.text("C.md").count("Cedar") == 2


def test_footnotes_are_numbered_by_use_and_apart_from_an_embeds(build):
    text = "One[^z] two^[aside] three[^a] again[^z] ![[B]]\n\n[^a]: Last\n[^z]: First\n[^n]: Unused"
    site = build({"A.md": text, "B.md": "Bee[^a]\n\n[^a]: Own"})
    assert site.text("A.md") == "One1 two2 three3 again1 Bee1 Own B First aside Last"
    ids = Tags(site.page("A.md")).values("id")
    assert len(ids) == len(set(ids))
    assert site.dead_links() == []


def test_repeated_headings_get_ids_of_their_own(shown):
    assert Tags(shown("## A\n## A\n## A 2\n## 龍\n## !")).values("id") == [
        "a", "a.2", "a-2", "龍", "section",
    ]  # fmt: skip


def test_a_first_heading_that_repeats_the_name_is_shown_once(build):
    site = build({"Inn.md": "# Inn\nBeds. [[#Inn]]"})
    assert site.page("Inn.md").count("<h1") == 1
    assert site.dead_links() == []


def test_a_statblock_shows_its_keys(build):
    block = "name: Eel\nsize: Huge\nlayout: x\nhit_dice: 3d8\nactions:\n- name: Bite\n  desc: Ow"
    site = build(
        {"Eel.md": f"```statblock\n{block}\n```\n```statblock\nbite: [[Mill|a]] b\n```"}, "--gm"
    )
    assert site.text("Eel.md") == "Eel Huge Hit dice 3d8 Actions Bite Ow Bite a b"


def test_only_listed_properties_are_shown_and_they_stay_text(build):
    site = build({
        "vaultkit.toml": '[site]\nproperties = ["home", "motto"]',
        "A.md": note('home: "[[Mill]]"\nmotto: <b>*Up*</b>\nprice: ZZHIDDEN'),
        **OTHERS,
    })  # fmt: skip
    assert site.text("A.md") == "Home Mill Motto <b>*Up*</b>"
    assert note_url("A.md") in site.page("Mill.md")
    assert not site.has("ZZHIDDEN")


def test_rule_blocks_are_not_shown_as_yaml(build):
    block = "```vaultkit\ncharacter:\n  fields:\n    grit: {min: 0, max: 5}\n```"
    site = build({"Rules.md": note("type: rules\nsystem: ours", f"Be brave.\n\n{block}")})
    assert "Be brave." in site.text("Rules.md")
    assert "min:" not in site.text("Rules.md")


def test_the_gms_copy_marks_what_players_do_not_get(build):
    text = "Open %%aside%% air <!-- secret -->sly<!-- /secret --> end\n\n"
    text += "## GM notes\nPlot.\n\n## Inn\nAle."
    site = build({"A.md": text, "Secrets/B.md": "Cult."}, "--gm")
    html = site.content("A.md")
    assert '<span class="vk-comment">aside</span></ins> air <ins' in html
    assert "sly" in html.split(" air ")[1].split("</ins> end")[0]
    assert '<div class="vk-secret"><p>Plot.</p>' in html
    assert "vk-secret" not in html.split("Plot.")[1]
    assert "Players do not get this page" in site.page("Secrets/B.md")
    assert all(b"vk-banner" in data for url, data in site.files.items() if url.endswith(".html"))


@pytest.mark.parametrize(
    "text",
    [
        "```mermaid\ngraph LR\n  %% ZZHIDDEN\nA-->B\n```",
        '```dataview\nLIST zzhidden(1) FROM "ZZHIDDEN"\n```\n`= zzhidden(1)`',
        "```dataviewjs\ndv.page('ZZHIDDEN')\n```\n`$= ZZHIDDEN`",
        "```leaflet\nimage: [[map.png]]\nmarker: default, 1, 2, [[ZZHIDDEN]]\n```",
        "[[ZZHIDDEN|someone]] [else](ZZHIDDEN.md) ![[ZZHIDDEN]] [[Mill#ZZHIDDEN|mill]]",
        "## About [[ZZHIDDEN|someone]] [y](ZZHIDDEN.md) [z][ZZHIDDEN]\n\n[ZZHIDDEN]: Mill.md",
        "[someone](obsidian://open?vault=V&file=ZZHIDDEN)",
        "[someone](file:///C:/Vault/ZZHIDDEN.md) ![a](file:///ZZHIDDEN.png)",
        "Text ^ZZHIDDEN\n\n## Title ^ZZHIDDEN2",
        "```statblock\ndesc: [[ZZHIDDEN|someone]] x # ZZHIDDEN\n```",
        "<script>ZZHIDDEN</script>\n\nText <style>ZZHIDDEN</style>",
        '<span hidden>ZZHIDDEN</span> <span style="display: none">ZZHIDDEN</span>',
    ],
)
def test_what_obsidian_does_not_show_is_not_published(build, text):
    assert not build({"Page.md": text, **OTHERS}).has("ZZHIDDEN")


def test_a_link_alone_in_a_list_is_given_its_heading_as_context(build):
    site = build({"Page.md": "## Owns\n- [[Mill]]", **OTHERS})
    assert "Owns: <b>Mill</b>" in site.page("Mill.md")
