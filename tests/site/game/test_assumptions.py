from tests.redact.redacting import built
from tests.vaults import note


def test_the_odds_page_says_what_was_taken_as_0(make_vault):
    head = "type: pc\nsystem: social-hack\nwillpower: 5\ncharisma: 3\nmanipulation: 3"
    files = built(make_vault({"Ash.md": note(head, "## GM\nPresence: 4\nIntegrity: 2")}))
    assert b"not found, taken as 0" in files["data/odds.js"]
