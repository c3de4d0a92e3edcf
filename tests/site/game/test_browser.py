import shutil

import pytest

from tests.site.sites import BuiltSite
from tests.vaults import DiskVault
from vaultkit.resources import TEMPLATES


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("game") / "vault"
    shutil.copytree(TEMPLATES.parent / "sample-vault", root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(root.parent / "cache"))
        patch.setenv("XDG_STATE_HOME", str(root.parent / "state"))
        return BuiltSite(DiskVault(root))


def address(site, start):
    return (site.out / min(url for url in site.files if url.startswith(start))).as_uri()


def choose(page, **numbers):
    panel = page.locator(".vk-calculator:visible")
    for title, value in numbers.items():
        panel.get_by_label(title, exact=True).select_option(str(value))
    return panel.locator("output").inner_text()


def test_the_calculator_gives_the_rules_numbers(site, open_page):
    page = open_page(address(site, "odds.html"))
    page.wait_for_selector(".vk-odds > .vk-controls")
    assert choose(page, **{"Dice": 7, "MDV to beat": 4}) == "27.4%"
    assert page.locator(".vk-wins:visible span").first.inner_text() == "5"
    page.get_by_role("button", name="MDV to beat: less").press("Enter")
    assert choose(page) == "47.4%"
    page.locator(".vk-odds > .vk-controls select").select_option(label="Keep test")
    assert choose(page, **{"Dice to roll": 7, "Keep": 4, "Difficulty": 18}) == "64.6%"


def test_a_rule_leads_to_its_calculator_and_a_player_fills_it_in(site, open_page):
    page = open_page(address(site, "rules-social-hack"), phone=True)
    page.locator(".vk-move", has_text="Work out one of").get_by_role("link", name="Odds").click()
    page.wait_for_selector(".vk-odds > .vk-controls")
    page.locator(".vk-calculator:visible label select").select_option("Teodra Vask")
    assert choose(page, Difficulty=5) == "27.4%"
    assert "7 = Wits 4 + Investigation 3" in page.locator(".vk-filled:visible").inner_text()


def test_the_tables_can_be_read_without_scripts(site, open_page):
    page = open_page(address(site, "odds.html"), java_script_enabled=False)
    page.locator(".vk-calculator summary").first.click()
    assert page.locator(".vk-grid tbody tr:has(th:text-is('7')) td").nth(4).inner_text() == "27.4%"


def test_nothing_is_wider_than_a_phone(site, open_page):
    page = open_page(site.address(), phone=True)
    for start in "odds.html", "ties", "rules.html", "rules-exalted", "quick-social", "teodra":
        page.goto(address(site, start))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), start


def test_each_quick_reference_prints_on_one_sheet(site, open_page):
    page = open_page(site.address())
    for url in (url for url in site.files if url.startswith("quick-")):
        page.goto(address(site, url))
        assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1, url
