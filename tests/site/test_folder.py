"""Building into a folder, again and again."""

import json

import pytest

from tests.site.sites import BuiltSite
from tests.vaults import note
from vaultkit.disk.site_folder import MANIFEST, SiteFolder
from vaultkit.site.urls import note_url

ALL = ("--publish", ".")


@pytest.fixture()
def vault(make_vault):
    return make_vault(
        {"Rumour.md": "ZZHIDDEN ![[m.png]]", "Town.md": "Quiet.", "m.png": b"ZZHIDDEN"}
    )


def refusal(vault, out, *options):
    result = vault.run("site", "--out", out, *options)
    assert result.exit_code == 2
    return result.stderr


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_rebuild_removes_what_is_gone_and_nothing_else(vault, is_deleted):
    site = BuiltSite(vault, *ALL)
    assert site.has("ZZHIDDEN")
    (site.out / "CNAME").write_text("mine")
    vault.write("Rumour.md", note("publish: false", "ZZHIDDEN"))
    if is_deleted:
        (vault.root / "Rumour.md").unlink()
    again = BuiltSite(vault, *ALL)
    assert not again.has("ZZHIDDEN")
    assert not again.has("Rumour")
    assert again.files == {
        **BuiltSite(vault, *ALL, out=site.out.parent / "new").files,
        "CNAME": b"mine",
    }


def test_a_rebuild_mends_a_changed_file_and_leaves_the_others(vault):
    site = BuiltSite(vault, *ALL)
    (site.out / "index.html").write_text("scribble")
    vault.write("m.png", b"ZZHIDDEM")
    written = (site.out / note_url("Town.md")).stat().st_mtime_ns
    again = BuiltSite(vault, *ALL)
    assert again.files["index.html"] == site.files["index.html"]
    assert again.has("ZZHIDDEM")
    assert (site.out / note_url("Town.md")).stat().st_mtime_ns == written


def test_nothing_is_published_unless_it_is_chosen(vault):
    site = BuiltSite(vault)
    assert not site.has("Quiet.")
    assert "--publish FOLDER" in site.report


def test_a_folder_with_other_files_is_refused(vault, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("mine")
    assert "did not make it" in refusal(vault, tmp_path / "mine", *ALL)
    assert [file.read_text() for file in (tmp_path / "mine").iterdir()] == ["mine"]
    assert "the vault itself" in refusal(vault, ".", *ALL)


def test_a_file_that_was_added_is_not_overwritten(vault):
    site = BuiltSite(vault, *ALL)
    (site.out / "sitemap.xml").write_text("mine")
    vault.write("vaultkit.toml", '[site]\nurl = "https://example.org"')
    assert "sitemap.xml is in the way" in refusal(vault, site.out, *ALL)
    assert (site.out / "sitemap.xml").read_text() == "mine"


@pytest.mark.parametrize("listed", ["../vault/Town.md", "notes.md", 7])
def test_a_damaged_list_removes_nothing(vault, listed):
    site = BuiltSite(vault, *ALL)
    (site.out / MANIFEST).write_text(json.dumps({"for_gm": False, "files": [listed]}))
    assert "damaged" in refusal(vault, site.out, *ALL)
    assert vault.read("Town.md") == "Quiet."


def test_the_gms_copy_never_replaces_the_players(vault):
    site = BuiltSite(vault, "--gm")
    assert site.has("ZZHIDDEN")
    assert not BuiltSite(vault).has("ZZHIDDEN")
    assert "players' site" in refusal(vault, site.out, "--gm")


def test_a_site_inside_the_vault_is_not_read_back(vault):
    notes = vault.snapshot()
    first = BuiltSite(vault, *ALL, out=vault.root / "Site")
    assert BuiltSite(vault, *ALL, out=vault.root / "Site").files == first.files
    assert vault.snapshot().items() >= notes.items()
    assert vault.rules() == []


@pytest.mark.parametrize("files_written", [0, 3, 9])
def test_an_interrupted_build_can_be_run_again(vault, monkeypatch, tmp_path, files_written):
    write, left = SiteFolder._write_made, iter(range(files_written))

    def until_the_disk_fills(self, files, url):
        if next(left, None) is None:
            (tmp_path / "site" / url).write_text("half")
            raise OSError(28, "No space left on device")
        write(self, files, url)

    with monkeypatch.context() as patch:
        patch.setattr(SiteFolder, "_write_made", until_the_disk_fills)
        assert "No space" in refusal(vault, tmp_path / "site", *ALL)
    (vault.root / "Rumour.md").unlink()
    assert BuiltSite(vault, *ALL).files == BuiltSite(vault, *ALL, out=tmp_path / "new").files


def test_diff_shows_what_is_new_and_writes_nothing(vault):
    vault.write("Secrets/Cult.md", "Robes.")
    site = BuiltSite(vault, *ALL)
    assert BuiltSite(vault, *ALL, "--diff").report == "Players would see nothing new.\n"
    vault.write("Town.md", "Quiet.\n\nA fair.\n\n## Secrets\nA plot.")
    vault.write("Inn.md", "Beds. ![[sign.png]]")
    vault.write("sign.png", b"x")
    (vault.root / "Rumour.md").unlink()
    diff = BuiltSite(vault, *ALL, "--diff")
    assert diff.files == site.files
    assert diff.report.splitlines()[:7] == [
        "New page Inn.md", "  + Inn", "  + Beds. (sign.png) (alt: sign)",
        "Removed page Rumour.md", "Changed page Town.md", "  + A fair.", "New attachment sign.png",
    ]  # fmt: skip


def test_the_report_says_what_was_withheld_and_why(build):
    site = build({"Inn.md": "Ask [[Cult]].\n\n%% aside %%", "Secrets/Cult.md": "Robes."})
    for words in ("Published 1 note", "Secrets/Cult.md", '"Secrets"', "Inn.md:3", "private-link"):
        assert words in site.report


def test_a_part_of_a_vault_is_not_taken_for_all_of_it(make_vault):
    vault = make_vault({"vaultkit.toml": "", "Open/A.md": "", "Plans/B.md": "ZZHIDDEN"})
    assert "only a part" in refusal(vault, "../site", "Open", *ALL)
    assert not BuiltSite(vault, "--publish", vault.root / "Open").has("ZZHIDDEN")


def test_diff_shows_a_changed_address(build):
    build({"A.md": "[map](https://example.org/a)"})
    diff = build({"A.md": "[map](https://example.org/b)"}, "--diff")
    assert "+ (https://example.org/b) map" in diff.report


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        ("[[Stranger|a man]]", "[[Duke|a man]]", "+ (Duke.md) a man"),
        ("a man", "[[Duke|a man]]", "+ (Duke.md) a man"),
        ("[[Duke|a man]]", "[[Duke#Crimes|a man]]", "+ (Duke.md#crimes) a man"),
        ("![A figure](a.png)", "![The duke](a.png)", "+ (a.png) (alt: The duke)"),
        ("![x](a.png) ![x](b.png)", "![x](b.png) ![x](a.png)", "+ (b.png) (alt: x) (a.png)"),
        ('<abbr title="Who?">D</abbr>', '<abbr title="Duke">D</abbr>', "+ (title: Duke) D"),
        ("He lives.\n\nOne.", "~~He lives.~~\n\nTwo.", "He lives.</"),
        ("- [ ] Poison him", "- [x] Poison him", 'data-task="x"'),
        ("A\n\nB", "A\n\n***\n\nB", "+ <hr"),
    ],
)
def test_diff_shows_a_change_that_leaves_the_words_alone(build, before, after, shown):
    others = {"Duke.md": "## Crimes", "Stranger.md": "", "a.png": b"a", "b.png": b"b"}
    build(others | {"Log.md": before})
    report = build({"Log.md": after}, "--diff").report
    assert report.startswith("Changed page Log.md\n")
    assert shown in report


def test_diff_names_other_files_that_differ(build):
    settings = '[site]\ncss = ["site.css"]\nurl = "https://example.org"'
    build({"vaultkit.toml": settings, "site.css": "", "Log.md": "Rain."})
    assert "nothing new" in build({}, "--diff").report
    assert "assets/vault.css" in build({"site.css": "/* The duke did it */"}, "--diff").report
