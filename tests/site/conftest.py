import os
import shutil

import pytest

from tests.site.sites import BuiltSite

BROWSER = "VAULTKIT_BROWSER"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture()
def build(make_vault):
    """The site of a vault of these files, with all of it chosen."""
    return lambda files, *options: BuiltSite(make_vault(files), "--publish", ".", *options)


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get(BROWSER), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, filter(None, names))), None)
    if program is None:
        pytest.skip(f"put Chromium on PATH, or its path in {BROWSER}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture()
def open_page(browser):
    """Opens an address, with options for Playwright's context.

    The test fails on any error in the console, and on a request that leaves the page's own folder,
    which is stopped.
    """
    faults, contexts = [], []

    def open_page(address, phone=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1400, "height": 900}
        context = browser.new_context(viewport=size, has_touch=phone, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        folder = address.rpartition("/")[0] + "/"

        def refuse(route):
            faults.append(f"asked for {route.request.url}")
            route.abort()

        context.route(lambda url: not url.startswith(folder), refuse)
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
