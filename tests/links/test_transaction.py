import pytest

from tests.vaults import note
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.journal import Change
from vaultkit.disk.moving import planned_move
from vaultkit.disk.places import state_folder
from vaultkit.disk.transaction import apply_together
from vaultkit.disk.workspace import Workspace

CHANGES = [Change("A.md", b"a", b"A"), Change("B.md", b"b", b"B")]


@pytest.fixture()
def vault(make_vault):
    return make_vault({"A.md": "a", "B.md": "b"})


def apply(vault, steps):
    workspace = Workspace(vault.root)
    workspace.refresh()
    return apply_together(workspace, "test", steps)


def test_writes_and_a_move_are_one_undo(vault):
    before = vault.snapshot()
    apply(vault, [*CHANGES, planned_move(vault.root, "A.md", "New/Deep/C.md")])
    assert vault.snapshot() == {"New/Deep/C.md": b"A", "B.md": b"B"}
    assert "Moved New/Deep/C.md back to A.md" in vault.run("undo").stdout
    assert vault.snapshot() == before
    assert not (vault.root / "New").exists()
    assert "nothing to undo" in vault.run("undo").stdout


def test_undo_says_that_a_new_file_is_removed(vault):
    vault.run("new", "npc", "Wen")
    assert vault.run("undo").stdout == "Removed Wen.md\nUndid new: 1 file removed.\n"
    assert vault.run("undo").stdout == f"There is nothing to undo in {vault.root}.\n"


def test_a_note_saved_meanwhile_takes_everything_back(vault):
    vault.write("B.md", "typed since")
    with pytest.raises(CannotRunError, match="nothing was changed, as B.md"):
        apply(vault, CHANGES)
    assert vault.snapshot() == {"A.md": b"a", "B.md": b"typed since"}
    assert "nothing to undo" in vault.run("undo").stdout


def test_a_move_onto_a_file_takes_everything_back(vault):
    with pytest.raises(CannotRunError, match="already something at B.md"):
        apply(vault, [*CHANGES, planned_move(vault.root, "A.md", "B.md")])
    assert vault.snapshot() == {"A.md": b"a", "B.md": b"b"}


def test_a_protected_note_stops_it(vault):
    text = note("vaultkit-write: false").encode()
    vault.write("B.md", text)
    with pytest.raises(CannotRunError, match="B.md has vaultkit-write: false"):
        apply(vault, [CHANGES[0], Change("B.md", text, b"")])
    assert vault.read("A.md") == "a"


def test_undo_waits_while_a_new_file_holds_the_old_name(vault):
    apply(vault, [*CHANGES, planned_move(vault.root, "A.md", "C.md")])
    vault.write("A.md", "new")
    during = vault.snapshot()
    assert vault.run("undo").exit_code == 2
    assert vault.snapshot() == during
    (vault.root / "A.md").unlink()
    vault.run("undo")
    assert vault.snapshot() == {"A.md": b"a", "B.md": b"b"}


def test_undo_goes_on_after_a_failure_is_mended(vault):
    move = planned_move(vault.root, "A.md", "C.md")
    apply(vault, [*CHANGES, move, Change("C.md", b"A", b"C")])
    (vault.root / "C.md").chmod(0o444)
    assert vault.run("undo").exit_code == 1
    (vault.root / "C.md").chmod(0o644)
    assert "Skipped" not in vault.run("undo").stdout
    assert vault.snapshot() == {"A.md": b"a", "B.md": b"b"}


def test_a_damaged_entry_is_never_applied(vault):
    apply(vault, CHANGES)
    (entry,) = (state_folder(vault.root) / "undo").iterdir()
    entry.write_bytes(entry.read_bytes()[:-1] + b"?")
    result = vault.run("undo")
    assert (result.exit_code, "damaged" in result.stderr) == (2, True)
    assert vault.snapshot() == {"A.md": b"A", "B.md": b"B"}
