"""What Windows' shells pass in, and what is printed for them."""

import os

import pytest

from vaultkit.cli.windows import as_meant
from vaultkit.report import quoting


@pytest.fixture()
def here(tmp_path, monkeypatch):
    for name in ("A", "My Campaign", "[Old] Plots"):
        (tmp_path / name).mkdir()
    (tmp_path / "[Old] Plots/Ash.md").touch()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "word", ["~root", "Ca$$h", "100%%", "$PATH", "[AB]", "?", "No*such", 'The "Mill"', "", "-h"]
)
def test_a_name_stays_as_typed(here, word):
    assert as_meant(["new", word]) == ["new", word]


def test_the_home_folder_and_stars_are_expanded(here):
    home = os.path.expanduser("~")
    assert as_meant(["~", "~\\Vault"]) == [home, f"{home}\\Vault"]
    assert as_meant(["[Old] Plots/*.md"]) == [os.path.join("[Old] Plots", "Ash.md")]


@pytest.mark.parametrize("rest", [[], ["--out", "site"]])
def test_a_folder_that_powershell_completed(here, rest):
    received = " ".join(['My Campaign"', *rest])
    assert as_meant(["site", received]) == ["site", f"My Campaign{os.sep}", *rest]


@pytest.mark.parametrize(
    ("word", "on_windows", "elsewhere"),
    [
        ("C:/Vault", "C:/Vault", "C:/Vault"),
        ("erode=Bob's Pride", '"erode=Bob\'s Pride"', '"erode=Bob\'s Pride"'),
        ("Run!", '"Run!"', "'Run!'"),
        ("Bob's $5", "'Bob''s $5'", "'Bob'\\''s $5'"),
    ],
)
def test_a_printed_word_suits_the_shell(monkeypatch, word, on_windows, elsewhere):
    for is_windows, expected in ((True, on_windows), (False, elsewhere)):
        monkeypatch.setattr(quoting, "_ON_WINDOWS", is_windows)
        assert quoting.quoted(word) == expected


@pytest.mark.parametrize("folder", ["Places\\notes", "Town\\thieves"])
def test_a_backslash_that_toml_takes_for_an_escape_publishes_nothing(make_vault, tmp_path, folder):
    settings = f'exclude = ["{folder}"]\n[site]\npublish = ["."]\n'
    vault = make_vault({"vaultkit.toml": settings, folder.replace("\\", "/") + "/Heir.md": "Ash"})
    result = vault.run("site", "--out", tmp_path / "site")
    assert result.exit_code == 2
    assert "vaultkit.toml:1" in result.stderr
