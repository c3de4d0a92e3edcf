import pytest

from tests.engine.game import GAME, npc


@pytest.fixture()
def game(make_vault):
    """Writes a vault that plays the tests' own game."""
    return lambda files: make_vault(GAME | files)


@pytest.fixture()
def compiled(game):
    """Ash, of Guard 73, is the patron of Bo."""
    vault = game({"Ash.md": npc(3), "Bo.md": npc(2, 'patron: "[[Ash]]"')})
    assert vault.run("compile").exit_code == 0
    return vault
