from tests.site.game.games import built_in, duel, html_of, rules, text_of, words_of
from tests.site.sites import BuiltSite, Tags
from tests.vaults import note
from vaultkit.site.urls import note_url

RESOLVE = """character:
  fields: {resolve: {min: 0, max: 5}}
  values: {dodge_mdv: "ceil((willpower + integrity + resolve) / 2)"}
  checks: {principle-cap: {remove: true}}"""


def test_a_vault_with_no_system_gets_nothing(build):
    site = build({"Ash.md": note("type: npc", "A baker.")})
    assert not [url for url in site.files if "game" in url or url.startswith(("odds", "rules"))]


def test_a_built_in_system_reads_as_prose_and_formulas(build):
    site = build(built_in("social-hack"))
    text = text_of(site, "rules-social-hack")
    assert "A Principle is a short statement" in text
    assert "Dodge MDV (Willpower + Integrity) / 2, rounded up" in text
    assert "Charisma 1 to 10" in text  # From the system that it builds on.
    assert "7–9 count 1, 10 counts 2" in text
    assert "Influence creates only one-dot Principles." in text
    assert "Dodge MDV (Willpower + Integrity) / 2" in text_of(site, "quick-social-hack")


def test_a_published_page_shows_its_blocks_without_code(build):
    site = build(duel())
    for text in words_of(site.content("Duel.md")), text_of(site, "rules-duel"):
        assert "Poise 0 to 5 (0 if not listed)" in text
        assert "Guard (Grit + Poise) / 2, rounded up" in text
        assert "Bonus Grit + Poise" in text
        assert "die + bonus + 1 > defence" in text
        assert "Catch your breath. Only if Grit < 5." in text
        assert not any(word in text for word in ("Inner", "Kept", "=>", "min:", "House rule"))


def test_a_house_rule_is_merged_in_marked_and_linked(build):
    site = build(built_in("social-hack", Ours=rules(RESOLVE, "social-hack", "## Resolve\nGrit.")))
    for page in "rules-social-hack", "quick-social-hack":
        text = text_of(site, page)
        assert "(Willpower + Integrity + Resolve) / 2, rounded up House rule" in text
        assert "(Willpower + Integrity) / 2" not in text
        assert "(Manipulation + Presence) / 2, rounded up House rule" not in text
        assert "≤ Principle cap" not in text
        assert f"{note_url('Ours.md')}#resolve" in Tags(html_of(site, page)).values("href")
    assert "Principle cap does not apply House rule" in text_of(site, "rules-social-hack")
    assert site.dead_links() == []


def test_a_changed_constant_marks_the_roll_that_reads_it(build):
    site = build(built_in("unisystem", Ours=rules("constants: {penalty_cap: 7}", "unisystem")))
    text = text_of(site, "quick-unisystem")
    assert "Talk someone into something. House rule" in text
    assert "the lower of Margin and 7" in text


def test_exported_pages_take_the_built_ins_place(make_vault):
    vault = make_vault(built_in("kannagara"))
    assert vault.run("rules", "export", "kannagara").exit_code == 0
    vault.edit("Rules/Kannagara.md", "## Tests", "## Trials")
    text = text_of(BuiltSite(vault), "rules-kannagara")
    assert "Trials" in text
    assert "Roll dice, keep some" in text
    assert "House rule" not in text


def test_functions_that_nest_without_end_are_left_out(build):
    nested = "f(" * 15 + "grit" + ")" * 15
    block = f"functions: {{f: (x) => x + x + x + x}}\ncharacter: {{values: {{vast: '{nested}'}}}}"
    assert "Vast" not in text_of(build(duel(More=rules(block))), "rules-duel")


def test_the_sample_has_every_game_and_no_dead_link_or_code(sample):
    site = BuiltSite(sample)
    assert site.dead_links() == []
    cards = text_of(site, "rules.html")
    for name in "Social Hack", "Exalted Social Combat", "Contacts", "Kannagara", "Four Color":
        assert name in cards
    quick = [url for url in site.files if url.startswith("quick-")]
    assert len(quick) == 6
    for url in *quick, *(url.replace("quick", "rules", 1) for url in quick):
        assert not any(code in text_of(site, url) for code in ("=>", "{", "null", "choice("))
