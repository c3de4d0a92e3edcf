import pytest

from vaultkit.config import read_settings
from vaultkit.diagnostics import CannotRunError


def settings(text):
    return read_settings({"vaultkit.toml": text})


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ('# exlude\nexlude = ["Old"]', 2, 'did you mean "exclude"'),
        ('[site]\ntitle = "Curly Urls"\nurls = "x"', 3, 'did you mean "url"'),
        ('[site]\ntitle = "Curly"\nurl = 3', 3, "url must be text in quotes"),
        ("zzz = 1", 1, "the settings here are system, exclude"),
        ('system = "a"\npublish = ["Lore"]', 2, "put it below a line [site]"),
        ('[site]\ntitle = "x"\nexclude = ["Plots"]', 3, "move it to the top"),
        ('[kinds]\nPeople = "npc"\nexclude = ["Plots"]', 3, "move it to the top"),
        ('[lint]\nexclude = "Plots"', 2, "move it to the top"),
        ('[site]\ncleared = ["Hidden Valley"]', 2, "put it below a line [secrets]"),
        ('exclude = ["A"]\nExclude = ["B"]', 1, "given twice"),
        ('\nexclude = ["Places\\notes"]', 2, "write / between folders"),
        ("\nsystem = 3", 2, "or a list such as"),
        ('[site]\npublish = ["A", 2]', 2, "publish must be text in quotes, or a list"),
        ('site = "x"', 1, "written [site]"),
        ('kinds = "npc"', 1, "written [kinds]"),
        ('[kinds]\n"A" = "npc"\n"Act #2" = 1', 3, "one kind, in quotes"),
        ('[lint]\nbroken-link = "off"\nunwritten-note = "loud"', 3, '"off", "info"'),
        ("[lint]\nunwritten-note = false", 2, '"off", "info"'),
        ("\n\nsystem = ours", 3, "straight double quotes"),
        ("\nsystem = “ours”", 2, "straight double quotes"),
        ('exclude = ["Old\\Notes"]', 1, "with / between folders"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(text, line, says):
    with pytest.raises(CannotRunError) as error:
        settings(text)
    assert str(error.value).startswith(f"vaultkit.toml:{line}: ")
    assert says in str(error.value)


def test_a_bad_pattern_is_named_with_its_line():
    with pytest.raises(CannotRunError, match="vaultkit.toml:2: exclude has a bad pattern"):
        settings('\nexclude = ["[z-a]"]').is_excluded("Town.md")


@pytest.mark.parametrize(
    "text",
    [
        'system = ["a", "b"]\n[secrets]\nmore_words = ["sealed"]\n[lint]\nx = "off"\n',
        '\ufeffSystem = "a, b"\r\n[Secrets]\r\nmore-words = "sealed"\r\n[LINT]\r\nx = " Off"',
        "system = [\n  'a', # ours\n  'b',\n]\nsecrets.moreWords = ['sealed']\nlint = {x = 'off'}",
    ],
)
def test_settings_are_the_same_however_they_are_typed(text):
    read = settings(text)
    assert (read.system, read.secrets.more_words) == (("a", "b"), ("sealed",))
    assert read.lint == {"x": "off"}


@pytest.mark.parametrize(
    "typed",
    ["Old/Plots", "old/plots/", "./Old/Plots/**", "/Old/Plots", "Old\\Plots", " Plots ", "A, Old"],
)
def test_an_excluded_folder_however_it_is_typed(typed):
    read = settings(f"exclude = '{typed}'")
    assert read.is_excluded("Old/Plots/Deep/Mill.md")
    assert not read.is_excluded("Older/Plotsam.md")


@pytest.mark.parametrize("name", ["[Old] Plots", "!Archive", "#Ideas", "Act 1, part 2"])
def test_an_excluded_name_may_hold_a_patterns_signs(name):
    read = settings(f"exclude = '{name}'")
    assert read.is_excluded(f"{name}/Mill.md")
    assert read.is_excluded(f"{name}.md")
    assert not read.is_excluded("Town.md")


def test_the_innermost_folder_gives_a_note_its_kind():
    read = settings('[kinds]\nPeople = "NPC"\n"./people/Party/" = "pc"')
    paths = ["People/A.md", "People/Party/B.md", "Peoples/C.md", "People/Web.canvas"]
    assert [read.folder_kind(path) for path in paths] == ["npc", "pc", None, None]


def test_obsidians_own_settings_are_read_and_may_be_broken():
    files = {".obsidian/templates.json": '{"folder": "Forms"}', ".obsidian/app.json": "{"}
    read = read_settings(files)
    assert read.is_template("forms/A.md")
    assert read.is_template("Lore/Templates/A.md")
    assert read.link_format.path == "shortest"
