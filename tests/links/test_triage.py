import pytest

from tests.links.canvases import canvas, file_card, text_card
from tests.vaults import note
from vaultkit.checks.names import beyond_notes
from vaultkit.compiler.in_memory import findings_of
from vaultkit.config import Settings
from vaultkit.vault.index import vault_of_texts


def rules(text, *files, **texts):
    texts = {f"{name}.md": each for name, each in texts.items()}
    return [f.rule for f in findings_of({"Log.md": text, **dict.fromkeys(files, ""), **texts})]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("The Salt Raod", "The Salt Road"),
        ("Teh Mill", "The Mill"),
        ("The Mll", "The Mill"),
        ("Prince Adro", "Prince Ardo"),
        ("Prince Arddo", "Prince Ardo"),
        ("Waterdep", "Waterdeep"),
        ("Gandlf", "Gandalf"),
        ("Lighthuose", "Lighthouse"),
        ("Sesion 12", "Session 12"),
        ("Session 012", "Session 12"),
        ("1254APC", "1254 APC"),
        ("Wen’s Inn", "Wen's Inn"),
        ("Bjork Vale", "Björk Vale"),
        ("salt-road", "Salt Road"),
        ("Grey Harbor", "Grey Harbour"),
    ],
)
def test_a_misspelling(typed, name):
    assert rules(f"[[{typed}]]", f"A/{name}.md") == ["misspelled-link"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Session 12", "Session 13"),
        ("Session 12", "Session 21"),
        ("Session 1.2", "Session 12"),
        ("Session 12b", "Session 12a"),
        ("Session", "Session 1"),
        ("2024-06-01", "2024-06-02"),
        ("King Ardo II", "King Ardo III"),
        ("King Ardo IV", "King Ardo VI"),
        ("Appendix A", "Appendix B"),
        ("The Hill", "The Mill"),
        ("Tower", "Power"),
        ("Cattle Road", "Castle Road"),
        ("Sliver Mine", "Silver Mine"),
        ("North Gate", "South Gate"),
        ("Mira", "Mara"),
        ("Lady Anne", "Lady Anna"),
        ("Dario", "Daria"),
        ("Eldric", "Aldric"),
        ("Juliana", "Julian"),
        ("Maren", "Marin"),
        ("C++", "C"),
        ("東の大きな門", "西の大きな門"),
    ],
)
def test_another_name(typed, name):
    assert rules(f"[[{typed}]]", f"A/{name}.md") == ["unwritten-note"]


def test_a_word_of_another_notes_name_is_no_misspelling():
    assert rules("[[House Dorovei]]", "House Dorofei.md") == ["misspelled-link"]
    assert rules("[[House Dorovei]]", "House Dorofei.md", "Ivan Dorovei.md") == ["unwritten-note"]


@pytest.mark.parametrize(
    ("text", "files", "expected"),
    [
        ("[[Towns/Mill]]", ["Places/Mill.md"], ["broken-link"]),
        ("![[old/map.png]]", ["art/map.png"], ["broken-link"]),
        ("![[map.png]]", [], ["missing-attachment"]),
        ("![[map]]", ["map.png"], ["missing-attachment"]),
        ("![[map.png#outline]] ![[a.pdf#page=3]]", ["map.png", "a.pdf"], []),
        ("![[*.png]] [[<% tp.file.title %>]] %%[[Gone/Log]]%%", [], []),
        (note('home: "[[Towns/Mill]] (3)"'), ["Mill.md"], ["broken-link"]),
        ("[[Inn]]", ["A/Inn.md", "B/Inn.md"], ["ambiguous-link"]),
        ("[[Raven]]", ["NPCs/Raven.md", "Places/Raven.md"], ["ambiguous-link"]),
        ("[[Inn]] [[A/Inn]]", ["A/Inn.md", "Inn.md"], []),
        ("[[Inn]]", ["A/Inn.md", "Old/2023/A/Inn.md"], []),
        ("[[Inn]]", ["A/Inn.md", "Templates/Inn.md"], []),
        ("| a | b |\n|-|-|\n| [[Log|x]] | [[Log\\|y]] |", [], ["split-link"]),
        ("| a | b |\n|-|-|\n| `[[Log|x]]` |", [], []),
        ("| a |\n|-|\n| b |\n![[map.png|300]]", ["map.png"], []),
        ("[[Bj\u00f6rk Vale]] [[salt road]]", ["Bjo\u0308rk Vale.md", "A/Salt Road.md"], []),
    ],
)
def test_triage(text, files, expected):
    assert rules(text, *files) == expected


def test_headings():
    assert rules("![[Saga#Act 2 Floods]]", Saga="## Act 2: Floods\nRain.") == []
    assert rules("[[Saga#Act 3]] [[Saga#^gone]]", Saga="## Act 2") == ["broken-anchor"] * 2


def test_the_links_to_one_moved_note_share_a_cause():
    found = findings_of(
        {"A.md": "[[Old/Mill]]", "B.md": "[x](../Older/Mill.md)", "New/Mill.md": ""}
    )
    assert [finding.cause for finding in found] == ['"Mill" is at "New/Mill.md"'] * 2


def test_a_canvas():
    board = canvas(
        file_card("keep.png"),
        file_card("Mill.md"),
        file_card("Gone.md"),
        file_card("A/Mill.md", subpath="#Cellar"),
        text_card('🎲 "Hm"\n\n[[Old/Mill]] `[[Old/Mill]]`'),
        {"type": "group", "background": "lost.png"},
    )
    found = findings_of({"Board.canvas": board, "keep.png": "", "A/Mill.md": ""})
    lines = board.split("\n")
    assert [
        (f.rule, lines[f.span.line - 1][f.span.column - 1 : f.span.end_column - 1]) for f in found
    ] == [
        ("broken-link", "Mill.md"),
        ("missing-attachment", "Gone.md"),
        ("broken-anchor", "#Cellar"),
        ("broken-link", "[[Old/Mill]]"),
        ("missing-attachment", "lost.png"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ('[{"file": "a"}]', []),
        ('{"nodes": [1, {"file": 2, "text": null}]}', []),
        ('{"nodes": [{"text": "[[\\ud800]]"}]}', ["unwritten-note"]),
        ('{"nodes": [', ["unreadable-note"]),
        pytest.param("[" * 100_000, ["too-large"], id="deep"),
    ],
)
def test_an_odd_canvas(text, expected):
    assert [finding.rule for finding in findings_of({"B.canvas": text})] == expected


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("N.sync-conflict-20240601-120000-ABCDEFG", "sync-conflict"),
        ("N (Ann's conflicted copy 2024-06-01)", "sync-conflict"),
        ("N (Conflicted copy phone 202406011200)", "sync-conflict"),
        ("Session #4", "unsafe-name"),
        ("Act 1: Go", "unsafe-name"),
        ("Who?", "unsafe-name"),
        ("Aux", "unsafe-name"),
        ("COM²", "unsafe-name"),
        ("Trailing ", "unsafe-name"),
        ("log", "unsafe-name"),
        ("The Conflict (1204)", None),
        ("Connor [draft] v1.", None),
    ],
)
def test_names(name, rule):
    assert rules("", f"{name}.md") == ([rule] if rule else [])


def test_names_that_differ_in_unicode_form():
    assert rules("", "Bj\u00f6rk.md", "Bjo\u0308rk.md") == ["unsafe-name"]


def test_a_numbered_note_is_a_conflict_only_if_its_text_is_the_same():
    text = "\n".join("abcdefghij")
    assert rules(text, **{"Log 2": text + "\nmore"}) == ["sync-conflict"]
    assert rules(text, **{"Log 2": "Another evening."}) == []


def test_names_of_attachments_and_folders():
    files = ["a#b.png", "Why?/A.md", "Why?/B.md", "art/x.png", "Art/y.png", "Templates/a|b.png"]
    found = beyond_notes(vault_of_texts(dict.fromkeys(files, "")), Settings())
    assert sorted(finding.path for finding in found) == ["Why?", "a#b.png", "art"]


def test_a_new_note_turns_an_unwritten_link_into_a_misspelling(make_vault):
    vault = make_vault({"Log.md": "[[Salt Raod]]"})
    assert vault.rules() == []
    vault.write("Salt Road.md", "")
    assert vault.rules() == ["misspelled-link"]
