import pytest
from click.testing import CliRunner

from tests.links.canvases import canvas, file_card, text_card
from tests.vaults import note
from vaultkit.checks.rule import sheet_example
from vaultkit.cli import vaultkit
from vaultkit.disk import transaction

TABLE = "| a | b |\n|-|-|\n"


def renamed(vault, old, new):
    """Also proves that --diff writes nothing, and that undo brings every byte back."""
    before = vault.snapshot()
    assert vault.run("rename", old, new, "--diff").exit_code == 0
    assert vault.snapshot() == before
    assert vault.run("rename", old, new).exit_code == 0
    after = {path: data.decode() for path, data in vault.snapshot().items()}
    vault.run("undo")
    assert vault.snapshot() == before
    return after


@pytest.mark.parametrize(
    "text",
    [
        "Saw [[{}]], ![[{}#Cellar|it]] and [[ {}.md#^a ]].",
        "[[Places/{}]] [[/Places/{}]] [[../Places/{}]]",
        '---\nlevel: 3\n# ask about the curse\nhome: "[[{}]]" # for now\n---',
        '---\r\nlevel: 3\r\nall: ["[[{}]] (3)", near [[x]]]\r\n---\r\nFrom [[{}]].\r\n',
        note("a: near [[{}]]\nb: |\n  [[{}]]"),
        "%%\n[[{}]]\n%%\n`[[Mill]]` Mill <!-- [[Mill]] -->\n```\n[[Mill]]\n```",
        TABLE + "| [[{}\\|it]] | [[{}|it]] |",
        "> ````ad-note\n> title: [[{}]]\n> ```ad-tip\n> [[{}]] `[[Mill]]`\n> ```\n> ````",
        "```dataview\nLIST FROM [[{}]]\n```\n`= [[{}]].owner`\n```statblock\nlair: [[{}]]\n```",
        note("excalidraw-plugin: parsed", "# Text Elements\n[[{}]] ^abc"),
        "[it](<Places/{}.md#The Cellar>)",
    ],
)
@pytest.mark.parametrize("source", ["Logs/Log.md", "Templates/Log.md"])
def test_only_the_target_changes(make_vault, text, source):
    vault = make_vault({"Places/Mill.md": "Rye.", source: text.replace("{}", "Mill")})
    assert renamed(vault, "Mill", "Old Forge") == {
        "Places/Old Forge.md": "Rye.",
        source: text.replace("{}", "Old Forge"),
    }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "[a](Mill.md) [b](Places/Mill)",
            "[a](Wen's%20%28100%25%29.md) [b](Places/Wen's%20%28100%25%29)",
        ),
        ("[a]\n\n[a]: Mill.md", "[a]\n\n[a]: Wen's%20%28100%25%29.md"),
        (note("a: '[[Mill]]'"), note("a: '[[Wen''s (100%)]]'")),
    ],
)
def test_the_name_is_escaped_as_its_place_needs(make_vault, before, after):
    vault = make_vault({"Places/Mill.md": "", "Log.md": before})
    assert renamed(vault, "Mill", "Wen's (100%)")["Log.md"] == after


def test_a_folder_with_its_relative_links_and_canvas_cards(make_vault):
    vault = make_vault(
        {
            "Places/Mill.md": "![](../art/map.png) [[./Inn]] [[Inn]]",
            "Places/Inn.md": "",
            "Places/.hidden": "x",
            "art/map.png": "",
            "Log.md": "[[Places/Mill]] [[Mill]]",
            "B.canvas": canvas(
                file_card("Places/Inn.md", subpath="#A"), text_card("é\n[[Places/Inn]]")
            ),
        }
    )
    assert renamed(vault, "Places", "World/Sites") == {
        "World/Sites/Mill.md": "![](../../art/map.png) [[./Inn]] [[Inn]]",
        "World/Sites/Inn.md": "",
        "World/Sites/.hidden": "x",
        "art/map.png": "",
        "Log.md": "[[World/Sites/Mill]] [[Mill]]",
        "B.canvas": canvas(
            file_card("World/Sites/Inn.md", subpath="#A"), text_card("é\n[[World/Sites/Inn]]")
        ),
    }
    assert not (vault.root / "World").exists()


def test_queries_follow_a_folder_or_a_note(make_vault):
    query = (
        '> ```dataview\n> LIST "Places" from "{0}" OR "{0}/{1}" OR "Places Far"\n'
        '> WHERE kind = "Places" OR file.path = "{0}/{1}.md"\n> ```\nFROM "Places"'
    )
    vault = make_vault({"Places/Mill.md": "", "List.md": query.format("Places", "Mill")})
    assert renamed(vault, "Places", "Sites")["List.md"] == query.format("Sites", "Mill")
    assert renamed(vault, "Mill", "Forge")["List.md"] == query.format("Places", "Forge")


def test_an_attachment_keeps_its_extension(make_vault):
    vault = make_vault({"art/map.png": "", "Log.md": "![[map.png|300]]"})
    assert renamed(vault, "map.png", "coast") == {
        "art/coast.png": "",
        "Log.md": "![[coast.png|300]]",
    }


@pytest.mark.parametrize(
    ("new", "path"),
    [
        ("Towns/", "Towns/Mill.md"),
        ("./", "Mill.md"),
        ("/Inn", "Inn.md"),
        ("towns/Inn.md", "Towns/Inn.md"),
    ],
)
def test_where_a_new_name_puts_it(make_vault, new, path):
    vault = make_vault({"Places/Mill.md": "Rye.", "Towns/A.md": ""})
    assert renamed(vault, "Places/Mill.md", new) == {path: "Rye.", "Towns/A.md": ""}


def test_links_that_the_new_name_would_capture_stay(make_vault):
    text = TABLE + "| [[Forge]] | [[Mill]] |"
    vault = make_vault({"Mill.md": "", "Old/Forge.md": "", "Log.md": text})
    assert (
        renamed(vault, "Mill", "Forge")["Log.md"] == TABLE + "| [[Old/Forge\\|Forge]] | [[Forge]] |"
    )


def test_letter_case_alone(make_vault):
    vault = make_vault({"places/mill.md": "", "Log.md": "[[mill]] [[places/mill]]"})
    assert renamed(vault, "mill", "Mill") == {
        "places/Mill.md": "",
        "Log.md": "[[Mill]] [[places/Mill]]",
    }
    assert renamed(vault, "places", "Places")["Log.md"] == "[[mill]] [[Places/mill]]"


def test_a_heading(make_vault):
    vault = make_vault(
        {
            "Mill.md": "# Top\n## Cellar ##\n### Vat\n# Yard\n## Cellar\n[[#cellar]]",
            "Log.md": note(
                'a: "[[Mill#Cellar]]"', "[[Mill#Cellar#Vat]] [[Mill#Yard#Cellar]] [x](Mill#Cellar)"
            ),
            "B.canvas": canvas(file_card("Mill.md", subpath="#Cellar")),
        }
    )
    assert renamed(vault, "Mill#Cellar", 'Mill#The "Pit": [2]') == {
        "Mill.md": '# Top\n## The "Pit": [2] ##\n### Vat\n# Yard\n## Cellar\n[[#The "Pit" 2]]',
        "Log.md": note(
            'a: "[[Mill#The \\"Pit\\" 2]]"',
            '[[Mill#The "Pit" 2#Vat]] [[Mill#Yard#Cellar]] [x](Mill#The%20"Pit"%202)',
        ),
        "B.canvas": canvas(file_card("Mill.md", subpath='#The "Pit" 2')),
    }


@pytest.mark.parametrize("form", ["{}\n---\n", "# {} ^id\n"])
def test_a_heading_keeps_its_form(make_vault, form):
    vault = make_vault({"Mill.md": form.format("Cellar")})
    old = "Mill#Cellar" + " id" * ("^" in form)
    assert renamed(vault, old, "#Pit") == {"Mill.md": form.format("Pit")}


def test_a_heading_that_links_the_note_keeps_its_own_links(make_vault):
    vault = make_vault({"Mill.md": "", "Town.md": "## [[Mill]]", "Log.md": "[[Town#Mill]]"})
    assert renamed(vault, "Mill", "Forge")["Log.md"] == "[[Town#Forge]]"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Mill", "Inn", "never overwrites"),
        ("Mill", "inn", "never overwrites"),
        ("Mill", "Mill", "already the name"),
        ("Mill", "", "empty"),
        ("Mill", "A#B", "breaks links"),
        ("Mill", "Why?", "Windows"),
        ("Mill", ".Mill", "full stop"),
        ("Mill", "../Mill", "outside the vault"),
        ("Mill", "x" * 300, "too long"),
        ("Mill", "Inn.md/Mill", "nothing was changed"),
        ("Mil", "Forge", 'did you mean "Mill"'),
        ("Twin", "Forge", "give the path"),
        ("Town", "Forge", "or the folder"),
        ("A", "B", "never overwrites"),
        ("A", "A/B/", "into itself"),
        (".", "B", "inside the vault"),
        ("map.png", "map.jpg", "kind of file"),
        ("Mill#Cellar", "Mill#yard", "already has a heading"),
        ("Mill#Celar", "Mill#Pit", 'did you mean "Cellar"'),
        ("Mill#Cellar", "Inn#Pit", "stays in its note"),
        ("Mill#Cellar", "Mill#?", "needs a letter"),
        ("Mill#Cellar", "Mill#a\nb", "would not read"),
    ],
)
def test_refusals(make_vault, old, new, why):
    files = dict.fromkeys(["Inn.md", "A/Twin.md", "B/Twin.md", "Town/Town.md", "map.png"], "")
    vault = make_vault(files | {"Mill.md": "# Cellar\n# Yard", "Log.md": "[[Mill#Cellar]]"})
    before, result = vault.snapshot(), vault.run("rename", old, new)
    assert result.exit_code == 2
    assert why in result.stderr
    assert vault.snapshot() == before


def test_what_is_left_is_said(make_vault):
    kept = note("vaultkit-write: false", "[[Secrets/Plot]]")
    vault = make_vault(
        {
            "Secrets/Plot.md": "",
            "Kept.md": kept,
            "Bad.md": b"\xff",
            "List.md": '```dataviewjs\ndv.pages(`"Secrets"`)\n```',
            "vaultkit.toml": '[kinds]\n"Secrets" = "npc"',
        }
    )
    output = vault.run("rename", "Secrets", "Plots").stdout
    assert vault.read("Kept.md") == kept
    for said in (
        "Kept.md:4, as it has vaultkit-write",
        "Bad.md",
        "List.md:1",
        "vaultkit.toml",
        "No longer hidden",
    ):
        assert said in output


def test_a_name_that_is_no_link_is_pointed_out_when_it_stops_working(make_vault):
    text = '<img src="map.png">\n\n```leaflet\nimage: [[map.png]]\n```\n'
    vault = make_vault({"A.md": text, "map.png": b""})
    assert "Not updated" not in vault.run("rename", "map.png", "Maps/").stdout
    output = vault.run("rename", "map.png", "coast").stdout
    assert [line for line in output.splitlines() if "Not updated" in line] == [
        'Not updated: A.md:1, where "map.png" is no link'
    ]


def test_one_read_only_note_stops_it_whole(make_vault):
    vault = make_vault({"Mill.md": "", "A.md": "[[Mill]]", "B.md": "[[Mill]]"})
    (vault.root / "B.md").chmod(0o444)
    before = vault.snapshot()
    assert "B.md cannot be: it is read-only" in vault.run("rename", "Mill", "Forge").stderr
    assert vault.snapshot() == before


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_an_interrupted_rename_is_undone_whole(make_vault, monkeypatch, writes):
    vault = make_vault({"Mill.md": "[[Mill]]", "A.md": "[[Mill]]", "B.md": "[[Mill]]"})
    before, replace_file, made = vault.snapshot(), transaction.replace_file, []

    def interrupted(*arguments):
        replace_file(*arguments)
        made.append(arguments)
        if len(made) > writes:
            raise KeyboardInterrupt

    monkeypatch.setattr(transaction, "replace_file", interrupted)
    assert vault.run("rename", "Mill", "New/Forge").exit_code == 130
    assert vault.snapshot() != before
    assert "Skipped" not in vault.run("undo").stdout
    assert vault.snapshot() == before


def test_line_ends_stay_through_compile_and_rename(make_vault):
    files = sheet_example('grit: 3\npatron: "[[Mill]]"', "From [[Mill]].\n") | {"Mill.md": "Rye."}
    vault = make_vault({path: text.replace("\n", "\r\n") for path, text in files.items()})
    vault.run("compile")
    text = renamed(vault, "Mill", "Forge")["Ash.md"]
    assert "Mill" not in text
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.parametrize("new", ["Zed Quill", "Moved/Home"])
def test_blocks_stay_fresh(sample, new):
    sample.run("compile")
    contact = next(p for p, text in sorted(sample.snapshot().items()) if b"type: contact" in text)
    name = contact.rpartition("/")[2].removesuffix(".md")
    sample.run("rename", name, new)
    assert not {"stale-block", "edited-block", "dangling-reference"} & set(sample.rules())
    assert [p for p, text in sample.snapshot().items() if f"[[{name}".encode() in text] == []


def test_links_in_a_block_that_was_edited_follow_too(make_vault):
    text = "<!-- vaultkit:sheet -->\n\nSee [[{}]].\n\n<!-- /vaultkit:sheet 00000000 -->"
    vault = make_vault({"Mill.md": "", "Ash.md": text.format("Mill")})
    assert renamed(vault, "Mill", "Forge")["Ash.md"] == text.format("Forge")


def test_a_name_that_breaks_links_can_be_given_up(make_vault):
    vault = make_vault({"Logs/Session #4.md": "", "Session.md": "# 4"})
    assert "Logs/Session 4.md" in renamed(vault, "Session #4", "Session 4")


def test_paths_as_a_shell_completes_them(make_vault, monkeypatch):
    vault = make_vault({"vaultkit.toml": "", "A/Mill.md": "", "Log.md": "[[A/Mill]]"})
    monkeypatch.chdir(vault.root.parent)
    for old, new, link in [
        ("vault/A/Mill.md", "vault/B/Inn.md", "[[B/Inn]]"),
        ("vault/B/", "C", "[[C/Inn]]"),
        (str(vault.root / "C/Inn.md"), f"{vault.root}/", "[[Inn]]"),
    ]:
        assert CliRunner().invoke(vaultkit, ["rename", old, new]).exit_code == 0
        assert vault.read("Log.md") == link


def test_a_name_saved_in_another_unicode_form(make_vault):
    vault = make_vault({"A/Bjo\u0308rk.md": "", "Log.md": "[[A/Bj\u00f6rk]]"})
    assert renamed(vault, "Bj\u00f6rk", "B/")["Log.md"] == "[[B/Bj\u00f6rk]]"


def test_a_note_with_two_names_is_written_once(make_vault):
    vault = make_vault({"Mill.md": "", "Log.md": "[[Mill]]"})
    (vault.root / "Diary.md").symlink_to("Log.md")
    assert renamed(vault, "Mill", "Forge")["Diary.md"] == "[[Forge]]"
    assert (vault.root / "Diary.md").is_symlink()


def test_signs_in_a_name_are_written_literally(make_vault):
    vault = make_vault({"Mill.md": "# A", "Log.md": "[[Mill#A]]"})
    assert renamed(vault, "Mill", "Token $& 1")["Log.md"] == "[[Token $& 1#A]]"
    assert renamed(vault, "Mill#A", r"#Token \1 \g<0>")["Mill.md"] == r"# Token \1 \g<0>"


def test_a_name_that_would_make_code_of_a_link_is_refused(make_vault):
    vault = make_vault({"Mill.md": "", "Log.md": "A stray ` before [[Mill]]"})
    assert "would change how Log.md reads" in vault.run("rename", "Mill", "Wen`s").stderr


@pytest.mark.parametrize(
    "text",
    [
        '```dataview\nLIST WHERE home = link("{}")\n```',
        '> ```dataview\n> LIST link( "Places/{}", "Mill Road") FROM "Places/{}"\n> ```',
        'Run by `= link("{}#Cellar").owner`, of `= link("{}.md")`.',
        '`= this.file.path = "Places/{}.md"` `link("Mill")` `= link("Mill Road")`',
    ],
)
def test_a_link_that_a_query_makes_follows(make_vault, text):
    vault = make_vault({"Places/Mill.md": "", "Q.md": text.replace("{}", "Mill")})
    assert "Not updated" not in vault.run("rename", "Mill", "Forge").stdout
    assert vault.read("Q.md") == text.replace("{}", "Forge")


def test_a_link_that_a_query_makes_follows_a_heading_and_is_not_captured(make_vault):
    query = '`= link("Mill#Cellar")`'
    vault = make_vault({"Places/Mill.md": "## Cellar", "Inn.md": "", "Q.md": query})
    assert renamed(vault, "Mill#Cellar", "Pit")["Q.md"] == '`= link("Mill#Pit")`'
    assert renamed(vault, "Inn", "Mill")["Q.md"] == '`= link("Places/Mill#Cellar")`'


@pytest.mark.parametrize(
    "text",
    [
        '```dataview\nLIST WHERE file.name = "Mill"\n```',
        '\n`= link("Mill" + this.number)`',
        "\n`$= dv.page('Mill').owner`",
    ],
)
def test_a_text_that_may_mean_the_note_is_left_and_listed(make_vault, text):
    vault = make_vault({"Places/Mill.md": "", "Q.md": text})
    assert "Not updated" not in vault.run("rename", "Mill", "Sites/").stdout
    assert "Not updated: Q.md:2" in vault.run("rename", "Mill", "Forge").stdout
    assert vault.read("Q.md") == text
