"""The site as a whole: its addresses, lists and data."""

import os
import re
from xml.etree import ElementTree

import pytest

from tests.site.sites import BuiltSite, Tags
from tests.vaults import DiskVault, note
from vaultkit.compiler.in_memory import run_on
from vaultkit.site import site as site_module
from vaultkit.site.extras import ExtraPage, Extras
from vaultkit.site.library import Library
from vaultkit.site.urls import backlinks_url, folder_url, glance_url, note_url, tag_url


def test_the_sample_has_no_dead_link(sample):
    assert BuiltSite(sample).dead_links() == []
    assert BuiltSite(sample, "--gm", out=sample.root.parent / "gm").dead_links() == []


@pytest.mark.parametrize("options", [("--publish", "."), ("--gm",)])
def test_a_real_vault_has_no_dead_link(real_vault, options):
    site = BuiltSite(DiskVault(real_vault), *options)
    assert len(site.files) > 100
    assert "its page is empty" not in site.report
    assert site.dead_links() == []


def test_the_whole_vault_is_not_taken():
    with pytest.raises(TypeError, match="redacted"):
        Library(run_on({"A.md": "Text"}).vault)


def test_a_name_in_another_unicode_form_is_found(build):
    site = build({"Bjo\u0308rk Vale.md": "Trees.", "Map.md": "[[Bj\u00f6rk Vale]]"})
    [href] = Tags(site.content("Map.md")).values("href")
    assert b"Trees." in site.files[href]


def test_a_link_in_another_case_keeps_its_wording_and_makes_a_backlink(build):
    site = build({"Places/Salt Road.md": "Long.", "Log.md": "Took the [[salt road]] east."})
    assert site.text("Log.md") == "Took the salt road east."
    assert "Took the <b>salt road</b> east." in site.page("Places/Salt Road.md")


def test_an_embed_of_a_heading_without_its_punctuation(build):
    site = build({"Saga.md": "## Act 2: Floods\nRain.", "Recap.md": "![[Saga#Act 2 Floods]]"})
    assert "Rain." in site.text("Recap.md")


def test_every_note_has_a_plain_address_of_its_own(build):
    names = ["龍門", "Топь", "Old Keep", "Old-Keep", "A/Old Keep", "index", "404", "tags", "browse"]
    names += ["CON", "aux.x", "🔮", "x" * 240, "x" * 239, "Old Keep.html", "assets/site.css"]
    files = {f"{name}.md": f"Note {number}." for number, name in enumerate(names)}
    site = build({**files, "Tower.md": note("aliases: [Old-Keep]", "Tall.")})
    assert [site.text(path) for path in files] == list(files.values())
    assert all(re.fullmatch(r"[a-z0-9./-]{1,80}", url) for url in site.files)
    assert site.dead_links() == []


def test_addresses_differ_where_names_differ_only_in_case():
    assert len({note_url(path).lower() for path in ("Inn.md", "inn.md", "Inn.MD")}) == 3


def test_an_address_is_the_same_in_either_unicode_form():
    assert note_url("Bjo\u0308rk.md") == note_url("Bj\u00f6rk.md")


def test_of_two_names_that_differ_only_in_form_one_is_withheld(make_vault):
    vault = make_vault({"Bjo\u0308rk/A.md": "One.", "Bj\u00f6rk/B.md": "Two.", "C.md": "[[B]]"})
    if len(os.listdir(vault.root)) < 3:
        pytest.skip("this file system takes the two names for one")
    site = BuiltSite(vault, "--publish", ".")
    assert "accents encoded differently" in site.report
    assert site.dead_links() == []


def test_an_address_never_changes():
    """Players keep bookmarks."""
    assert note_url("Places/Salt Road.md") == "salt-road-io6xznpyeq.html"


def test_a_table_is_in_the_order_asked_for(build):
    site = build({
        "S/A.md": "played:: 2024-02-03", "S/B.md": "Not run.", "S/C.md": "played:: 2024-04-06",
        "List.md": '~~~dataview\nTABLE played FROM "S" SORT played DESC\n~~~',
    })  # fmt: skip
    order = [note_url(f"S/{name}.md") for name in "CAB"]
    assert Tags(site.content("List.md")).values("href") == order
    assert "Mentioned in" not in site.page("S/A.md")


def test_no_page_grows_with_the_vault(tmp_path):
    def largest(count):
        notes = {f"Folk/N{n:04}.md": "Of [[Hub]]. #folk" for n in range(count)}
        vault = DiskVault(tmp_path / f"vault{count}", {"Hub.md": "Centre.", **notes})
        site = BuiltSite(vault, "--publish", ".", out=tmp_path / f"site{count}")
        for first in (backlinks_url("Hub.md"), folder_url("Folk"), tag_url("folk")):
            pages = [data for url, data in site.files.items() if url.startswith(first[:-4])]
            listed = set(Tags(b"".join(pages).decode()).values("href"))
            assert listed >= set(map(note_url, notes))
        sizes = [len(data) for url, data in site.files.items() if re.search("html|tree", url)]
        return len(site.page("Hub.md")), max(sizes)

    (hub, most), (later_hub, later_most) = largest(210), largest(630)
    assert later_hub == hub
    assert later_most < most + 300


def test_a_preview_is_loaded_and_not_inlined(build):
    site = build({"A.md": "See [[B]].", "B.md": "Deep water."})
    assert "Deep water" not in site.page("A.md")
    glance = site.data(glance_url(note_url("B.md")))[note_url("B.md")]
    assert "Deep water." in glance["html"]
    assert [name for _, name, _ in glance["nodes"]] == ["B", "A"]


def test_notes_are_listed_in_natural_order(build):
    site = build({"S/Part 10.md": "", "S/part 2.md": "", "S/Part 1.md": ""})
    page = site.files[folder_url("S")].decode()
    assert re.findall(r">[Pp]art (\d+)<", page) == ["1", "2", "10"]


def test_a_home_note_is_the_front_page(build):
    assert b"Welcome aboard." in build({"Home.md": "Welcome aboard."}).files["index.html"]


def test_file_times_change_no_byte(make_vault):
    query = "```dataview\nTABLE file.mtime, file.size SORT file.mtime DESC\n```"
    settings = '[site]\nurl = "https://example.org"\npublish = ["."]'
    vault = make_vault(
        {"A.md": query, "B.md": "![[m.png]]", "m.png": b"x", "vaultkit.toml": settings}
    )
    before = BuiltSite(vault)
    for name in ("B.md", "m.png"):
        os.utime(vault.root / name, (1e9, 1e9))
    after = BuiltSite(vault, out=vault.root.parent / "again")
    assert after.files == before.files
    assert all(file.stat().st_mtime != 1e9 for file in after.out.rglob("*"))


def test_a_sitemap_and_a_feed_need_the_url(build):
    assert not {"sitemap.xml", "feed.xml"} & build({"A&B.md": "x \x01 <y"}).files.keys()
    site = build({"vaultkit.toml": '[site]\nurl = "https://example.org/isles"'})
    address = f"https://example.org/isles/{note_url('A&B.md')}"
    sitemap = ElementTree.fromstring(site.files["sitemap.xml"])
    assert address in [entry[0].text for entry in sitemap]
    [item] = ElementTree.fromstring(site.files["feed.xml"]).iter("item")
    assert (item.findtext("title"), item.findtext("link")) == ("A&B", address)


def test_a_vault_adds_its_own_styles(build):
    site = build(
        {"A.md": "", "my.css": "p { color: red }", "vaultkit.toml": '[site]\ncss = "my.css"'}
    )
    sheets = [href for href in Tags(site.page("A.md")).values("href") if href.endswith(".css")]
    assert site.files[sheets[-1]] == b"p { color: red }"


@pytest.mark.parametrize("setting", ['css = "gone.css"', 'css = "A.md"', 'url = "example.org"'])
def test_a_bad_setting_is_named_with_its_line(make_vault, setting):
    result = make_vault({"A.md": "", "vaultkit.toml": f"[site]\n{setting}"}).run(
        "site", "--out", "o"
    )
    assert (result.exit_code, "vaultkit.toml:2:" in result.stderr) == (2, True)


def test_only_media_and_documents_are_copied(build):
    files = dict.fromkeys(["a.png", "b.docx", "c.html", "d.js", "unused.png"], b"x")
    site = build({"A.md": "[[a.png]] [[b.docx]] [[c.html]] [[d.js]]", **files})
    assert [url[:7] for url in sorted(site.files) if "files/" in url] == ["files/a", "files/b"]
    assert site.dead_links() == []


def test_a_file_that_links_out_of_the_vault_is_not_copied(make_vault, tmp_path):
    (tmp_path / "elsewhere").write_text("ZZHIDDEN")
    vault = make_vault({"A.md": "![[map.png]]"})
    (vault.root / "map.png").symlink_to(tmp_path / "elsewhere")
    site = BuiltSite(vault, "--publish", ".")
    assert not site.has("ZZHIDDEN")
    assert "map.png" in site.report


def test_the_game_adds_pages_and_sheets(build, monkeypatch):
    extras = Extras(
        pages=(ExtraPage("odds.html", "Odds", "<p>Long shots</p>", scripts=("assets/odds.js",)),),
        sheets={"A.md": "<p>Dots</p>"},
        rule_blocks={"A.md": {"a: 1": "<p>Rule</p>"}},
        files={"assets/odds.js": b""},
    )
    monkeypatch.setattr(site_module, "extras_of", lambda library, campaign: extras)
    site = build({"A.md": "Prose.\n```vaultkit\na: 1\n```"})
    assert site.text("A.md") == "Dots Prose. Rule"
    assert 'href="odds.html"' in site.page("A.md")
    assert ["odds.html", "Odds", "", "", "Long shots"] in site.data("data/search-0.js")["pages"]
    assert site.dead_links() == []
