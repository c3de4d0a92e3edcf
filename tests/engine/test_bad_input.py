"""One finding with its place, the note unchanged, and the rest of the vault still done."""

import errno
import os

import pytest

from tests.engine.game import CLOSING, OPENING, block, faults, npc
from vaultkit.disk import reading
from vaultkit.disk.reading import MAX_NOTE_BYTES

BAD_NOTES = {
    "yaml": (npc(3, "title: Ash: The Return"), "bad-frontmatter", 4),
    "never closed": ("---\ntype: npc\ngrit: 3\n--\nA miller.", "bad-frontmatter", 1),
    "latin-1": (npc(3, body="Café").encode("latin-1"), "unreadable-note", 5),
    "utf-16": (npc(3).encode("utf-16"), "unreadable-note", 1),
    "opening marker": (npc(3, body=f"\n{OPENING}\nMine."), "unclosed-marker", 6),
    "closing marker": (npc(3, body=f"Mine.\n\n{CLOSING}"), "unclosed-marker", 7),
    "fence": (npc(3, body="```\nMine."), "unclosed-fence", 5),
    "comment": (npc(3, body="%%\nMine."), "unclosed-comment", 5),
    "size": (npc(3, body="x" * MAX_NOTE_BYTES), "too-large", 1),
    "nesting": (npc(3, body=">" * 500), "too-large", 5),
}


@pytest.mark.parametrize("case", BAD_NOTES)
def test_a_bad_note(game, case):
    content, rule, line = BAD_NOTES[case]
    vault = game({"Ash.md": content, "Bo.md": npc(2)})
    before = vault.snapshot()["Ash.md"]
    assert rule in vault.run("compile").stdout
    assert [(f["path"], f["line"], f["rule"]) for f in vault.findings()] == [("Ash.md", line, rule)]
    assert vault.snapshot()["Ash.md"] == before
    assert "72" in block(vault.read("Bo.md"))


def test_a_read_only_note(game):
    vault = game({"Ash.md": npc(3), "Bo.md": npc(2)})
    (vault.root / "Ash.md").chmod(0o444)
    result = vault.run("compile")
    assert "Ash.md:1:1: warning unwritable-note" in result.stdout
    assert "read-only" in result.stdout
    assert vault.read("Ash.md") == npc(3)
    assert "72" in block(vault.read("Bo.md"))


def test_a_note_that_is_locked_for_a_while(game, monkeypatch):
    vault = game({"Ash.md": npc(3), "Bo.md": npc(2)})
    os.utime(vault.root / "Ash.md", (1e9, 1e9))

    def locked(file, *more, **options):
        if str(file).endswith("Ash.md"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open(file, *more, **options)  # noqa: SIM115

    with monkeypatch.context() as patch:
        patch.setattr(reading, "open", locked, raising=False)
        assert "Permission denied" in vault.run("compile").stdout
        assert faults(vault) == [("Ash.md", "unreadable-note")]
    assert "72" in block(vault.read("Bo.md"))
    assert faults(vault) == []


def test_a_folder_that_cannot_be_opened(game, monkeypatch):
    vault = game({"Shut/Ash.md": npc(3), "Bo.md": npc(2)})
    real = os.scandir

    def scandir(folder):
        if str(folder).endswith("Shut"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(folder)

    monkeypatch.setattr(os, "scandir", scandir)
    vault.run("compile")
    assert faults(vault) == [("Shut/", "unreadable-note")]
    assert "72" in block(vault.read("Bo.md"))


def test_what_icloud_and_finder_leave_in_a_folder(make_vault):
    files = {
        "Log.md": "[[Ash]] ![[a.png]]",
        ".Ash.md.icloud": "",
        ".a.png.icloud": "",
        "Icon\r": "",
    }
    (finding,) = make_vault(files).findings()
    assert (finding["path"], "downloaded" in finding["message"]) == ("Ash.md", True)


def test_things_that_only_look_like_notes(game):
    vault = game({"Folder.md/Bo.md": npc(2)})
    os.mkfifo(vault.root / "Pipe.md")
    (vault.root / "Dangling.md").symlink_to("nowhere")
    (vault.root / "Loop").symlink_to(vault.root)
    (vault.root / os.fsdecode(b"Caf\xe9.md")).touch()
    vault.run("compile")
    names = ("Caf?.md", "Dangling.md", "Pipe.md")
    assert faults(vault) == [(name, "unreadable-note") for name in names]
    assert "72" in block(vault.read("Folder.md/Bo.md"))


@pytest.mark.parametrize("name", ["N" * 252, "CON", "Ash ", "Bjo\u0308rk", "龍門", "-h"])
def test_a_sheet_with_an_odd_name_is_compiled(game, name):
    vault = game({f"{name}.md": npc(3)})
    vault.run("compile")
    assert "73" in block(vault.read(f"{name}.md"))


@pytest.mark.parametrize("names", [("Ash", "ash"), ("Bjo\u0308rk", "Bj\u00f6rk")])
def test_names_that_differ_only_in_form_keep_their_own_numbers(game, names):
    vault = game({f"{name}.md": npc(grit) for grit, name in enumerate(names, 1)})
    vault.run("compile")
    assert "71" in block(vault.read(f"{names[0]}.md"))
    assert "72" in block(vault.read(f"{names[1]}.md"))


@pytest.mark.parametrize("command", ["check", "compile", "watch"])
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("\nsystem = ours", "vaultkit.toml:2:"),
        ('sytem = "ours"', 'did you mean "system"?'),
        ('system = "our"', 'did you mean "ours"?'),
        ('[lint]\nstale-blok = "off"', 'did you mean "stale-block"?'),
        ('[lint]\nstale-block = "loud"', "vaultkit.toml:2:"),
        ('[kinds]\nFolk = "npcs"', 'did you mean "npc"?'),
        ("exclude = 3", "vaultkit.toml:1:"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_bad_settings(game, monkeypatch, command, settings, words):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    vault = game({"Ash.md": npc(3), "vaultkit.toml": settings})
    for _ in ("cold", "cached"):
        result = vault.run(command)
        assert (result.exit_code, result.stdout) == (2, "")
        assert words in result.stderr
    assert vault.read("Ash.md") == npc(3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chek"], 'did you mean "check"?'),
        (["check", "Nowhere.md"], "Nowhere.md"),
        (["check", "--format", "xml"], "xml"),
        (["compile", "Nowhere"], "Nowhere"),
        (["compile", "--wrong"], "--wrong"),
        (["sheet", "Ashe"], 'did you mean "Ash"?'),
    ],
)
def test_bad_arguments(compiled, arguments, words):
    result = compiled.run(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_an_empty_folder_is_a_vault(make_vault):
    vault = make_vault({})
    assert [vault.run(command).exit_code for command in ("check", "compile")] == [0, 0]
    assert vault.snapshot() == {}
