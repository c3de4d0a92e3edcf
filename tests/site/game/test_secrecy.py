import pytest

from tests.site.game.games import duel, rules
from tests.site.sites import BuiltSite
from tests.vaults import DiskVault, note

PUBLIC = duel(
    Ash=note('type: pc\ngrit: 3\nfate: 7\nrivals: ["[[Bo]]", "[[Zed]]"]'),
    Bo=note("type: npc\ngrit: 2\npoise: 1\nreveal: [grit]", "A baker."),
    Cy=note("type: npc\ngrit: 2\nfate: 1\nreveal: all"),
    Ours=rules("character: {fields: {flair: {min: 0, max: 3}}}"),
)
CHANGE = """character: {values: {flourish: grit + 4}}
rolls: {feint: {dice: {d: {faces: 4}}, success: d > 1}}"""
HIDDEN = {
    "a player's secret field": {"Ash.md": PUBLIC["Ash.md"].replace("fate: 7", "fate: 2")},
    "a secret field that is not given": {"Ash.md": PUBLIC["Ash.md"].replace("fate: 7\n", "")},
    "a revealed sheet's secret field": {"Cy.md": PUBLIC["Cy.md"].replace("fate: 1", "fate: 5")},
    "what is not revealed": {
        "Bo.md": PUBLIC["Bo.md"].replace("poise: 1", 'poise: 5\nrivals: ["[[Ash]]"]')
    },
    "a hidden character": {"Zed.md": note('type: pc\ngrit: 5\nrivals: ["[[Ash]]"]\ndraft: true')},
    "a hidden sheet's system": {"Secrets/Io.md": note("type: npc\nsystem: kannagara\npoints: 2")},
    "a public character's hidden system": {
        "Bo.md": PUBLIC["Bo.md"].replace("poise: 1", "drama_points: 3\nwillpower: 2")
    },
    "a hidden page of rules": {"Secrets/More.md": rules(CHANGE)},
    "a hidden game": {"Secrets/Other.md": rules(CHANGE, "other")},
    "a hidden section of rules": {
        "Ours.md": f"{PUBLIC['Ours.md']}## GM only\nPsst.\n\n```vaultkit\n{CHANGE}\n```\n"
    },
}


@pytest.mark.parametrize("change", HIDDEN)
def test_what_is_hidden_changes_no_byte(tmp_path, change):
    def files(name, texts):
        (tmp_path / name).mkdir()
        return BuiltSite(DiskVault(tmp_path / name / "vault", texts), "--publish", ".").files

    before = files("before", PUBLIC)
    assert {"odds.html", "ties.html"} <= before.keys()
    assert files("after", PUBLIC | HIDDEN[change]) == before
