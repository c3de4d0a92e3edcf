"""The site in a browser. `open_page` also fails a test on any error in the console."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.site.sites import BuiltSite
from vaultkit.site.urls import note_url

WIDE = "| " + "A long heading | " * 9 + "\n|" + "-|" * 9 + "\n\n```\n" + "code " * 60 + "\n```\n"
FILES = {
    "Places/Mill.md": "Grinds rye for [[Björk Vale]] and [[Inn#Cellar|the cellar]].\n\n"
    f"## Wheel\n> [!tip]- Ask\n> The miller knows.\n\n## Loft\n{WIDE}\n{'x' * 200}\n\n"
    '![far](https://example.org/a.png) <iframe src="https://example.org/"></iframe>',
    "Places/Björk Vale.md": "Birches, and a road to the mill. 龍門は東にある。",
    "People/Inn.md": "Warm <b>beds</b> &lt;img src=x&gt;.\n\n"
    + "Long.\n\n" * 30
    + "## Cellar\nCasks.",
    "Secrets/Cult.md": "Robes.",
}


@pytest.fixture()
def site(build):
    return build(FILES)


def found(page, words):
    page.get_by_role("combobox").fill(words)
    page.get_by_role("combobox").press("ArrowDown")
    page.get_by_role("combobox").press("ArrowUp")
    page.get_by_role("status").filter(has_not_text="Type a").wait_for()
    return page.locator("[role=option] > b").all_inner_texts()


def test_search(site, open_page):
    page = open_page(site.address())
    page.get_by_role("button", name="Search").click()
    assert found(page, "mill") == ["Mill", "Björk Vale"]
    assert found(page, "BJORK birch") == ["Björk Vale"]
    assert found(page, "東に") == ["Björk Vale"]
    assert found(page, '"rye grinds"') == found(page, "robes") == []
    assert found(page, "<img") == ["Inn"]
    assert page.locator("[role=option] mark").inner_text() == "<img"


def test_the_keyboard(site, open_page):
    page = open_page(site.address())
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "Skip to the page"
    page.keyboard.press("Control+k")
    page.keyboard.press("Escape")
    assert page.get_by_role("dialog").is_hidden()
    page.keyboard.press("/")
    page.keyboard.type("mill")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{note_url('Places/Björk Vale.md')}")


def test_previews(site, open_page):
    page = open_page(site.address("Places/Mill.md"))
    preview = page.get_by_role("tooltip")
    page.locator("article").get_by_text("Björk Vale").hover()
    assert "Birches" in preview.inner_text()
    page.keyboard.press("Escape")
    preview.wait_for(state="detached")
    page.locator("article").get_by_text("the cellar").focus()
    heading, box = preview.get_by_role("heading").bounding_box(), preview.bounding_box()
    assert box["y"] <= heading["y"] < box["y"] + box["height"]


def test_the_tree_and_the_graph(site, open_page):
    page = open_page(site.address("Places/Mill.md"))
    tree = page.locator(".vk-tree")
    assert tree.locator("[aria-current]").inner_text() == "Mill"
    tree.get_by_text("People").click()
    tree.get_by_text("Inn").click()
    page.locator(".vk-graph a", has_text="Mill").locator("circle").click()
    page.wait_for_url(f"**/{note_url('Places/Mill.md')}")


def test_the_theme_follows_the_system_until_one_is_chosen(site, open_page):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    page = open_page(site.address(), color_scheme="dark")
    assert is_dark()
    page.emulate_media(media="print")
    assert not is_dark()
    assert page.locator(".vk-sidebar").is_hidden()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    assert not is_dark()


def test_a_phone(site, open_page):
    page = open_page(site.address("Places/Mill.md"), phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.get_by_role("link", name="All pages").is_hidden()
    page.get_by_role("button", name="Menu").tap()
    page.locator(".vk-tree").get_by_text("Björk Vale").tap()
    page.get_by_role("button", name="Search").tap()
    assert found(page, "casks") == ["Inn"]


def test_every_page_of_the_sample_fits_a_phone(sample, open_page):
    site = BuiltSite(sample)
    page = open_page(site.address(), phone=True)
    for file in sorted(site.out.glob("*.html")):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360, file.name


def test_it_reads_without_scripts(site, open_page):
    page = open_page(site.address(), phone=True, java_script_enabled=False)
    assert page.get_by_role("button").count() == 0
    for name in ("All pages", "Places", "Mill"):
        page.get_by_role("link", name=name).click()
    assert page.get_by_text("The miller knows.").is_hidden()
    page.get_by_text("Ask").click()
    assert page.get_by_text("The miller knows.").is_visible()


def test_it_works_below_any_path(site, open_page, tmp_path):
    shutil.copytree(site.out, tmp_path / "www/our/game")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            page = open_page(f"http://127.0.0.1:{server.server_port}/our/game/")
            page.keyboard.press("/")
            assert found(page, "casks") == ["Inn"]
            page.close()
        finally:
            server.shutdown()
