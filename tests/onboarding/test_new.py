from datetime import datetime

import pytest

from tests.vaults import note
from vaultkit.checks.rule import rulebook
from vaultkit.setup.filling import Blanks, filled
from vaultkit.syntax.note import read_note

NOW = datetime(2024, 6, 2, 15, 4)


@pytest.mark.parametrize(
    ("kind", "folder"),
    [("npc", "People"), ("pc", "Party"), ("extra", "People/Extras"), ("Contact", "People/Contacts"),
     ("group", "Factions"), ("rules", "Rules")],
)  # fmt: skip
@pytest.mark.parametrize("options", [[], ["--starter"]])
def test_a_note_goes_among_its_kind_with_no_findings(sample, kind, folder, options):
    before, findings = sample.snapshot(), sample.findings()
    assert sample.run("new", kind, "Old Wen", *options).exit_code == 0
    path = f"{folder}/Old Wen.md"
    assert read_note(path, sample.read(path)).property("type") == kind.lower()
    assert sample.findings() == findings
    sample.run("undo")
    assert sample.snapshot() == before


def test_the_starter_takes_its_traits_from_the_rulebook(make_vault):
    fields = "character:\n  fields:\n    grit: {max: 5}\n    doom: {secret: true}"
    vault = make_vault(rulebook(fields) | {"vaultkit.toml": 'system = "ours"'})
    vault.run("new", "npc", "Ash")
    vault.run("new", "pc", "Bo")
    assert list(read_note("", vault.read("Ash.md")).properties) == ["type", "grit", "doom"]
    assert list(read_note("", vault.read("Bo.md")).properties) == ["type", "grit"]


def test_a_filled_starter_is_a_sheet_even_with_rival_systems(sample):
    sample.run("new", "pc", "Wen")
    sample.edit("Party/Wen.md", "willpower:\nessence", "willpower: 6\nessence")
    assert sample.values("Wen")["dodge_mdv"] == 3


def test_the_vaults_template_is_filled_as_text(make_vault):
    template = "# {{title}} {{ 7 * 7 }} {% raw %}\r\n<% tp.file.title %> {{date:[Day] YYYY}}"
    vault = make_vault({"Templates/Character Template.md": template, "PCs/Ash.md": ""})
    vault.run("new", "pc", "Bo")
    body = f"# Bo {{{{ 7 * 7 }}}} {{% raw %}}\nBo Day {datetime.now().year}"
    assert vault.read("PCs/Bo.md") == note("type: pc", body)


@pytest.mark.parametrize("template", ["<%* await x() %>", "---\na: [\n---\n", ""])
def test_a_template_that_cannot_be_used_gives_way(make_vault, template):
    vault = make_vault({"Templates/NPC.md": template})
    assert "Not using Templates/NPC.md" in vault.run("new", "npc", "Ash").stderr
    assert vault.read("Ash.md").startswith("---\ntype: npc\n")


def test_any_template_names_a_kind(make_vault):
    town = note("type: town", "{{title}}")
    vault = make_vault({"Templates/Town.md": town, "Atlas/Ely.md": town})
    vault.run("new", "town", "Rye")
    assert vault.read("Atlas/Rye.md") == note("type: town", "Rye")
    assert 'did you mean "town"?' in vault.run("new", "twon", "Deal").stderr


@pytest.mark.parametrize(
    "title", ["Ash", "'Tis, I", "true", "007", "@home", "{x}", "- a", "Я & Ты"]
)
def test_a_title_stays_text_in_properties(title):
    properties = [
        "a: {{title}}",
        'b: "{{title}}"',
        "c: '{{title}}'",
        "d: [{{title}}, x]",
        "e:\n  - {{title}}",
        "f: <% tp.file.title %>",
    ]
    read = read_note("", filled(note("\n".join(properties)), Blanks(title, NOW)))
    assert list(read.properties.values()) == [title, title, title, [title, "x"], [title], title]


def test_dates_follow_obsidians_formats():
    blanks = Blanks("", NOW, "DD.MM.YY")
    text = "{{date}} {{time}} {{date:dddd, MMMM Do YYYY}} {{time:h:mm a}}"
    assert filled(text, blanks) == "02.06.24 15:04 Sunday, June 2nd 2024 3:04 pm"


@pytest.mark.parametrize(
    "name", ["nib", "people/contacts/NIB.md", "../Out", ".hidden", "a#b", "a|b", "", "x" * 300]
)
def test_a_name_that_is_taken_or_unsafe_is_refused(sample, name):
    before = sample.snapshot()
    assert sample.run("new", "npc", name).exit_code == 2
    assert sample.snapshot() == before


def test_a_name_may_give_its_folder(sample):
    sample.run("new", "npc", "people/Guards/Tam")
    assert "People/Guards/Tam.md" in sample.snapshot()


def test_an_error_that_the_template_brings_is_told(make_vault):
    vault = make_vault({"Templates/NPC.md": "![[portrait.png]]"})
    output = vault.run("new", "npc", "Ash").stdout
    assert "mend them in Templates/NPC.md" in output
    assert "error missing-attachment" in output
