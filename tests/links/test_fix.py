import pytest

from tests.links.canvases import canvas, file_card, text_card
from tests.vaults import DiskVault, note
from vaultkit.checks.rule import sheet_example

FILES = {
    "Places/Mill.md": note("aliases: [Wen's place]", "## The Cellar\n## Act 2: Floods"),
    "Salt Road.md": "",
    "art/map.png": "",
}
TABLE = "| a | b |\n|-|-|\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[Towns/Mill#The Cellar|it]]", "[[Places/Mill#The Cellar|it]]"),
        ("[it](../Towns/Mill.md 'title')", "[it](Places/Mill.md 'title')"),
        ("![[img/map.png|300]]", "![[art/map.png|300]]"),
        ("[[Wen's place]]", "[[Mill|Wen's place]]"),
        ("[[Wen's place|there]] ![[Wen's place]]", "[[Mill|there]] ![[Mill]]"),
        (TABLE + "| [[Wen's place]] | x |", TABLE + "| [[Mill\\|Wen's place]] | x |"),
        (TABLE + "| [[Towns/Mill|it]] | x |", TABLE + "| [[Places/Mill\\|it]] | x |"),
        (note("a: '[[Wen''s place]]' # hm"), note("a: '[[Mill|Wen''s place]]' # hm")),
        ("[it](Towns/Mill#act-2-floods)", "[it](Places/Mill#Act%202%20Floods)"),
        ("\ufeffa\r\n[[Towns/Mill]]\r\n", "\ufeffa\r\n[[Places/Mill]]\r\n"),
        (
            "# [[Wen's place]]\n[[#Wen's place]]",
            "# [[Mill|Wen's place]]\n[[#Mill Wen's place]]",
        ),
    ],
)
def test_one_right_answer(make_vault, before, after):
    vault = make_vault({**FILES, "Log.md": before})
    assert vault.run("fix", "--diff").exit_code == 1
    assert vault.read("Log.md") == before
    assert vault.run("fix").exit_code == 0
    assert vault.read("Log.md") == after
    assert "Nothing to fix" in vault.run("fix").stdout
    vault.run("undo")
    assert vault.read("Log.md") == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[Salt Raod]]", "[[Salt Road]]"),
        ("[[Mill#Cellar]]", "[[Mill#The Cellar]]"),
        ("[[Mill#Salt Road|it]]", "[[Salt Road|it]]"),
        ("![[map.jpg]]", "![[map.png]]"),
    ],
)
def test_a_likely_answer(make_vault, before, after):
    vault = make_vault({**FILES, "Log.md": before})
    assert "1 likely repair" in vault.run("fix").stdout
    assert vault.read("Log.md") == before
    vault.run("fix", "--unsafe")
    assert vault.read("Log.md") == after


@pytest.mark.parametrize(
    "text", ["[[Old/Inn]]", "[[Inn]]", "[[Mill#Act 3 Floods]]", "[[Old/Mill]]\n```\nleft open"]
)
def test_no_answer(make_vault, text):
    vault = make_vault({**FILES, "A/Inn.md": "", "B/Inn.md": "", "Log.md": text})
    vault.run("fix", "--unsafe")
    assert vault.read("Log.md") == text


def test_an_alias_never_gives_away_a_hidden_name(make_vault):
    hidden = {"Secrets/King Ardo.md": note("aliases: [The Stranger]")}
    vault = make_vault(hidden | dict.fromkeys(["Log.md", "Secrets/Plot.md"], "[[The Stranger]]"))
    vault.run("fix", "--unsafe")
    assert vault.read("Log.md") == "[[The Stranger]]"
    assert vault.read("Secrets/Plot.md") == "[[King Ardo|The Stranger]]"


def test_a_canvas(make_vault):
    vault = make_vault({**FILES, "B.canvas": canvas(file_card("Mill.md"), text_card("[[A/Mill]]"))})
    vault.run("fix")
    assert vault.read("B.canvas") == canvas(
        file_card("Places/Mill.md"), text_card("[[Places/Mill]]")
    )


def test_notes_that_cannot_be_written_are_named_and_the_rest_is_done(make_vault):
    kept = note("vaultkit-write: false", "[[A/Mill]]")
    vault = make_vault(
        {**FILES, "Kept.md": kept, "Locked.md": "[[A/Mill]]", "Log.md": "[[A/Mill]]"}
    )
    (vault.root / "Locked.md").chmod(0o444)
    output = vault.run("fix").stdout
    assert "Left Kept.md as it is: it has vaultkit-write: false" in output
    assert "Left Locked.md as it is: it is read-only" in output
    assert (vault.read("Kept.md"), vault.read("Locked.md")) == (kept, "[[A/Mill]]")
    assert vault.read("Log.md") == "[[Places/Mill]]"


def test_blocks_are_refreshed_in_the_same_undo(make_vault):
    vault = make_vault(FILES | sheet_example("grit: 3", "[[A/Mill]]"))
    vault.run("compile")
    vault.edit("Ash.md", "grit: 3", "grit: 4")
    before = vault.snapshot()
    assert "+guard: 6" in vault.run("fix", "--diff").stdout
    assert sorted(vault.rules()) == ["broken-link", "stale-block"]
    vault.run("fix")
    assert vault.rules() == []
    vault.run("undo")
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ('"[[Prince Adro]] (3)"', '"[[Prince Ardo]] (3)"'),
        ('"[[Ardo]]"', '"[[Prince Ardo]]"'),
        ("Prince Adro", "Prince Ardo"),
    ],
)
def test_a_dangling_reference_is_told_once_and_mended(make_vault, typed, mended):
    vault = make_vault({"Prince Ardo.md": ""} | sheet_example(f"grit: 3\npatron: {typed}"))
    assert vault.rules() == ["dangling-reference"]
    vault.run("fix", "--unsafe")
    assert f"patron: {mended}\n" in vault.read("Ash.md")


def test_a_real_vault_converges_and_is_restored(real_vault):
    vault = DiskVault(real_vault)
    before = vault.snapshot()
    vault.run("fix", "--unsafe")
    assert not any(finding["fixable"] for finding in vault.findings())
    assert "Nothing to fix" in vault.run("fix", "--unsafe").stdout
    vault.run("undo")
    assert vault.snapshot() == before
