import pytest

from tests.vaults import note

FILE = "vaultkit-baseline.json"


@pytest.fixture()
def vault(make_vault):
    vault = make_vault({"vaultkit.toml": "", "Old/Log.md": "![[a.png]]\n![[a.png]]\n[[Later]]\n"})
    assert vault.run("check", "--write-baseline").exit_code == 0
    return vault


@pytest.mark.parametrize("command", ["check", "compile"])
def test_only_new_findings_fail(vault, command):
    result = vault.run(command)
    assert result.exit_code == 0
    assert "holds back 2" in result.stdout
    vault.write("New.md", "![[a.png]]")
    result = vault.run(command)
    assert result.exit_code == 1
    assert "New.md:1:1" in result.stdout
    assert "Log.md:1:1" not in result.stdout


def test_lines_and_notes_may_move(vault):
    recorded = vault.read(FILE)
    vault.edit("Old/Log.md", "![[a", "More.\n\nAnd ![[a")
    assert vault.run("check").exit_code == 0
    vault.run("check", "--write-baseline")
    assert vault.read(FILE) == recorded
    (vault.root / "Old").rename(vault.root / "Archive")
    assert vault.run("check").exit_code == 0


def test_it_follows_a_rename_and_its_undo(vault):
    recorded = vault.read(FILE)
    assert "updated 0 notes" in vault.run("rename", "Log", "Journal").stdout
    assert vault.run("check").exit_code == 0
    vault.run("undo")
    assert vault.read(FILE) == recorded


def test_a_line_number_in_a_message_may_move_too(make_vault):
    vault = make_vault({"Log.md": "a %%x\ny%% b\n"})
    assert "line 2" in vault.findings()[0]["message"]
    vault.run("check", "--write-baseline")
    vault.edit("Log.md", "a", "First.\n\na")
    assert vault.run("check", "--strict").exit_code == 0


def test_duplicates_are_counted(vault):
    vault.edit("Old/Log.md", "[[Later]]", "![[a.png]]")
    result = vault.run("check")
    assert result.exit_code == 1
    assert result.stdout.count("error missing-attachment") == 1


def test_json_has_everything_and_annotations_only_the_new(vault):
    assert len(vault.findings()) == 3
    assert vault.run("check", "--format", "json").exit_code == 0
    assert "::error" not in vault.run("check", "--format", "github").stdout
    assert vault.run("check", "--no-baseline").exit_code == 1


def test_recording_one_note_keeps_the_rest(vault):
    vault.write("A.md", "![[b.png]]")
    vault.write("B.md", "![[c.png]]")
    vault.run("check", "A.md", "--write-baseline")
    assert "1 error and 1 remark. The baseline holds back 3" in vault.run("check").stdout


def test_a_block_that_goes_stale_again_is_new(make_vault):
    vault = make_vault({"Ash.md": note("type: npc\nsystem: social-hack\nwillpower: 2")})
    vault.run("compile")
    vault.edit("Ash.md", "willpower: 2", "willpower: 4")
    vault.run("check", "--write-baseline")
    assert vault.run("check").exit_code == 0
    vault.run("compile")
    vault.edit("Ash.md", "willpower: 4", "willpower: 6")
    assert vault.run("check").exit_code == 1


def test_it_may_be_saved_another_way(vault):
    vault.write(FILE, "\ufeff" + vault.read(FILE).replace("\n", "\r\n"))
    assert vault.run("check").exit_code == 0


@pytest.mark.parametrize("command", ["check", "compile"])
@pytest.mark.parametrize(
    "text", [b"", b"{\n<<<<<<< HEAD\n", b"[]", b"\xff", b'{"version": 2, "findings": {}}']
)
def test_a_damaged_one_is_an_error_and_can_be_replaced(vault, command, text):
    vault.write(FILE, text)
    result = vault.run(command)
    assert result.exit_code == 2
    assert f"{FILE}:{2 if b'HEAD' in text else 1}: the baseline is damaged" in result.stderr
    assert vault.run("check", "--write-baseline").exit_code == 0


def test_undo_takes_it_back(vault):
    vault.run("undo")
    assert FILE not in vault.snapshot()
