import re

from tests.site.game.games import built_in, duel, html_of, sheet_of, text_of, words_of
from tests.site.sites import BuiltSite, Tags
from tests.vaults import note

STATS = "grit: 3\npoise: 2\nfate: 7\noaths: [Never Kneel (2)]"


def test_a_players_sheet_has_dots_values_and_working(build):
    html = sheet_of(build(duel(Ash=note(f"type: pc\n{STATS}"))), "Ash.md")
    assert Tags(html).values("aria-label") == ["3 of 5", "2 of 5", "2 of 3"]
    assert html.count("vk-on") == 7
    assert "Guard: 3 = (Grit 3 + Poise 2) / 2, rounded up" in words_of(html)


def test_what_is_secret_or_unknown_is_left_out(build):
    text = words_of(sheet_of(build(duel(Ash=note("type: pc\ngrit: 3\nfate: 7"))), "Ash.md"))
    assert not any(word in text for word in ("Fate", "Doom", "Luck", "Charm", "?"))
    assert "Poise not found, taken as 0" in text


def test_the_sheet_stands_where_its_block_does(make_vault):
    vault = make_vault(duel(Ash=note("type: pc\ngrit: 3", "Before.\n")))
    vault.run("compile")
    vault.write("Ash.md", vault.read("Ash.md") + "\nAfter.\n")
    html = BuiltSite(vault, "--publish", ".").content("Ash.md")
    assert html.index("Before.") < html.index("vk-sheet") < html.index("After.")


def test_others_show_only_what_they_reveal(build):
    site = build(
        duel(
            Bo=note(f"type: npc\n{STATS}\nreveal: [guard, oaths]"),
            Cy=note(f"type: npc\n{STATS}", "A baker."),
        )
    )
    assert words_of(sheet_of(site, "Bo.md")) == "Guard 3 Oaths Never Kneel 2"
    assert "vk-sheet" not in site.content("Cy.md")


def test_the_gms_copy_shows_and_marks_everything(build):
    text = words_of(sheet_of(build(duel(Cy=note(f"type: npc\n{STATS}")), "--gm"), "Cy.md"))
    assert "Doom 10" in text
    assert text.startswith("Players see only")


def test_a_rulebooks_sections_are_shown(build):
    ash = note("type: pc\nwillpower: 6\nintegrity: 3\nprinciples:\n- Keep [[Inn]] | Open (4)")
    html = sheet_of(build(built_in("social-hack", Ash=ash)), "Ash.md")
    assert "Dodge MDV 5" in words_of(html)
    assert "Keep Inn | Open ●●●● 9 /" in words_of(html)
    assert 'class="internal-link"' in html


def test_the_graph_joins_public_sheets_only(build):
    site = build(
        duel(
            Ash=note('type: pc\ngrit: 1\nrivals: ["[[Bo]]", "[[Zed]]"]'),
            Bo=note('type: npc\ngrit: 1\nrivals: ["[[Cy]]"]', "A baker."),
            Cy=note('type: npc\ngrit: 1\nrivals: ["[[Ash]]"]\nreveal: [rivals]'),
            Zed=note("type: npc\ngrit: 1\npublish: false"),
        )
    )
    listing = words_of(html_of(site, "ties.html").partition("</svg></div>")[2])
    assert listing == "Ash → Bo hates Bo Cy → Ash hates Ash"
    assert html_of(site, "ties.html").count("<circle") == 3
    assert site.dead_links() == []


def test_a_crowd_is_listed_but_not_drawn(build):
    crowd = {f"P{n}": note(f'type: pc\ngrit: 1\nrivals: ["[[P{n + 1}]]"]') for n in range(70)}
    site = build(duel(**crowd))
    assert "P68 → P69" in text_of(site, "ties.html")
    assert "<circle" not in html_of(site, "ties.html")


def test_names_stay_text(build):
    tag = "<img src=x onerror=alert(1)>"
    files = duel(
        **{"A&B 'x'": note(f'type: pc\ngrit: 1\noaths: ["{tag} (2)"]\nrivals: ["[[Duel]]"]')}
    )
    for old in "Strike first.", "Catch your breath.", "hates":
        files["Duel.md"] = files["Duel.md"].replace(old, f"x {tag}")
    files["Duel.md"] = files["Duel.md"].replace("grit: {", f'grit: {{label: "{tag}", ')
    site = build(files)
    for start in "rules-duel", "quick-duel", "odds.html", "ties.html":
        assert tag in text_of(site, start)
    assert tag in words_of(sheet_of(site, "A&B 'x'.md"))
    assert "A&amp;B" in html_of(site, "ties.html")
    assert not any(re.search(b"<img", d) for url, d in site.files.items() if url.endswith(".html"))
