import tomllib

import pytest

from tests.vaults import DiskVault, note
from vaultkit.resources import SAMPLE_VAULT

TRAITS = "**Willpower: 6**\nIntegrity: 3\nCharisma: 2\nManipulation: 2\nPresence: 1\n"
SHEET = f"{TRAITS}\n## Principles\n- Mercy for All (3)\n"
OTHER_GAME = "Strength: 12\nCharisma: 16\n"


def settings_of(vault):
    result = vault.run("init")
    assert result.exit_code == 0
    return tomllib.loads(vault.read("vaultkit.toml")), result.stdout


def test_it_finds_characters_by_type_name_and_traits(make_vault):
    vault = make_vault(
        {
            "World/Ash.md": note("type: npc", SHEET),
            "02 - Player Characters/Bo.md": SHEET,
            "Non-player characters/Cy.md": "A baker.",
            'The "Circle"/Di.md': SHEET,
            "Places/Mill.md": "Its appearance has presence.",
            "Places/Inn.md": "",
            "Places/Ghost.md": SHEET,
            "Templates/NPC.md": SHEET,
            "DM Only/Plot.md": "",
        }
    )
    before = vault.snapshot()
    settings, output = settings_of(vault)
    assert settings["system"] == ["social-hack"]
    assert settings["kinds"] == {
        "02 - Player Characters": "pc",
        "Non-player characters": "npc",
        'The "Circle"': "character",
    }
    for words in ("by their type", "Places/Ghost.md", "Templates (1 note)", "folder DM Only"):
        assert words in output
    assert vault.values("Di")["dodge_mdv"] == 5
    vault.run("undo")
    assert vault.snapshot() == before


@pytest.mark.parametrize("others", [{}, {"NPCs/Guest.md": SHEET}])
@pytest.mark.parametrize("stats", [OTHER_GAME, "Wits: 2\nIron: 3\n"])
def test_another_game_stays_quiet(make_vault, others, stats):
    vault = make_vault({f"NPCs/Orc {n}.md": stats for n in range(3)} | others)
    assert "system" not in settings_of(vault)[0]
    assert [f for f in vault.findings() if "Orc" in f["path"]] == []
    assert "Orc" not in vault.run("compile", "--check").stdout


def test_shared_traits_are_only_a_suggestion(make_vault):
    vault = make_vault({"Circle/Ash.md": TRAITS})
    settings, output = settings_of(vault)
    assert "system" not in settings
    assert settings["kinds"] == {"Circle": "character"}
    assert "social-hack may fit 1 note" in output


def test_templates_under_another_name_are_excluded(make_vault):
    template = note("day: {{date}}: {{title}}: x")
    vault = make_vault({"[z] My Templates/Day.md": template, "Log.md": "![[a.png]]"})
    assert "bad-frontmatter" in vault.rules()
    settings_of(vault)
    assert [finding["path"] for finding in vault.findings()] == ["Log.md"]


def test_existing_settings_are_left_alone(sample):
    before = sample.snapshot()
    assert "left as it is" in sample.run("init").stdout
    assert sample.snapshot() == before


def test_the_hook_is_offered_until_it_is_there(make_vault):
    vault = make_vault({".git/HEAD": "", "A/Log.md": "", "B/vaultkit.toml": ""})
    output = vault.run("init", "A").stdout
    assert "- id: vaultkit-check" in output
    assert 'args: ["A"]' in output
    vault.write(".pre-commit-config.yaml", "- id: vaultkit-check")
    assert "vaultkit-check" not in vault.run("init", "A").stdout


def test_a_folder_above_the_vault_is_not_taken_for_it(make_vault):
    vault = make_vault({"Game/.obsidian/app.json": "{}"})
    result = vault.run("init")
    assert result.exit_code == 2
    assert "vaultkit init Game" in result.stderr


def test_the_sample_goes_only_into_an_empty_folder(make_vault):
    vault = make_vault({"Mine/.keep": ""})
    assert vault.run("init", "--sample", "Mine").exit_code == 2
    assert list(vault.snapshot()) == ["Mine/.keep"]
    assert vault.run("init", "--sample", "a/Try").exit_code == 0
    assert DiskVault(vault.root / "a/Try").snapshot() == DiskVault(SAMPLE_VAULT).snapshot()


def test_real_vaults_get_no_noisier(real_vault):
    vault = DiskVault(real_vault)
    before, findings = vault.snapshot(), vault.findings()
    settings_of(vault)
    assert [finding for finding in vault.findings() if finding not in findings] == []
    assert vault.snapshot() == before | {"vaultkit.toml": vault.read("vaultkit.toml").encode()}


def test_the_properties_that_queries_read_are_proposed_but_not_shown(make_vault):
    query = '```dataview\nTABLE job FROM "NPCs"\n```\n'
    vault = make_vault({"Cast.md": query, "NPCs/Orla.md": note("job: baker\nage: 40")})
    assert settings_of(vault)[0]["site"] == {}
    assert '# properties = ["job"]' in vault.read("vaultkit.toml")
