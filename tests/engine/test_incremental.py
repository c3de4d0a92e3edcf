"""After any edits, the cache and a long-lived workspace give what a cold run gives."""

import gc
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from tests.engine.game import GAME, RULES, block, faults, npc
from tests.vaults import note
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk import reading
from vaultkit.disk.compiling import compile_vault
from vaultkit.disk.places import cache_file
from vaultkit.disk.workspace import Workspace
from vaultkit.rulebook.definitions import Field
from vaultkit.vault.index import Vault

NAMES = ("Ash", "Bo", "Cy", "ash")
PATHS = [f"{folder}{name}.md" for folder in ("", "Folk/", "Old/") for name in NAMES[:3]]
SETTINGS = (
    'system = "ours"',
    'system = "ours" # ours',
    'system = "ours"\nexclude = ["Old/**"]',
    'system = "ours"\n[kinds]\nFolk = "npc"',
    'system = "ours"\n[lint]\nout-of-range = "off"\nunwritten-note = "error"',
    'system = ["social-hack", "contacts"]',
    'system = "nonesuch"',
    "system = ",
    "",
)
RULEBOOKS = (
    RULES,
    RULES.replace("70", "80"),
    RULES.replace("max: 5", "max: 2"),
    RULES.replace("## Guard", "## Defence"),
    RULES.replace("+ 70", "+"),
    RULES.replace("type: rules", "type: [rules"),
    note("type: rules\nsystem: ours", "```vaultkit\ncharacter:\n  values:\n    luck: 7\n```\n"),
)
SEEDS = int(os.environ.get("VAULTKIT_SEEDS", "6"))


def any_note(chance):
    def name():
        return chance.choice(("", "", "Folk/")) + chance.choice((*NAMES, "Miller"))

    frontmatter = [
        f"grit: {chance.randint(1, 6)}", f'patron: "[[{name()}]]"', "aliases: [Miller]",
        f"willpower: {chance.randint(3, 6)}", f'contacts: ["[[{name()}]]"]', "connection: 3",
        f'principles: ["Trust [[{name()}]] (2)"]', "tags: [folk]", "publish: false",
    ]  # fmt: skip
    body = [
        f"[[{name()}]]", f"[[{name()}#Mill]]", "## Mill", f"![[{name()}]]", "![[map.png]]",
        f"Patron: [[{name()}]]", "Grit: 2", "[[Millr]]", "```dataview\nLIST FROM #folk\n```",
    ]  # fmt: skip
    lines = [chance.choice(["type: npc"] * 4 + ["type: pc", "type: contact", "a: 1", "a: ["])]
    lines += chance.sample(frontmatter, chance.randint(1, 6))
    return note("\n".join(lines), "\n\n".join(chance.sample(body, chance.randint(0, 3))) + "\n")


def change_something(vault, chance):
    present = [path for path in [*PATHS, "Rules.md", "map.png"] if (vault.root / path).exists()]
    one, other = chance.choice(present or PATHS), chance.choice(PATHS)
    match chance.randrange(14) if present else 0:
        case 0 | 1 | 2 | 3:
            vault.write(other, any_note(chance))
        case 4 | 5:
            vault.write(one, vault.read(one).replace("grit: ", "grit: 1 #").replace("Mill", "Inn"))
        case 6:
            (vault.root / other).parent.mkdir(exist_ok=True)
            (vault.root / one).replace(vault.root / other)
        case 7:
            (vault.root / one).unlink()
        case 8:
            vault.write(chance.choice(["Rules.md"] * 3 + [other]), chance.choice(RULEBOOKS))
        case 9:
            vault.write("vaultkit.toml", chance.choice(SETTINGS))
        case 10:
            vault.write(".obsidian/app.json", chance.choice(["{}", '{"useMarkdownLinks":true}']))
        case 11:
            vault.write(chance.choice(["map.png", "Old/map.png"]), "")
        case _:
            for path, text in GAME.items():
                vault.write(path, text)


def verdict(workspace):
    try:
        workspace.refresh()
    except CannotRunError as error:
        return str(error)
    finally:
        workspace.save()
    return workspace.findings(), workspace.results.edits()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_any_edits_give_what_a_cold_run_gives(game, seed):
    chance = random.Random(seed)
    vault = game({path: any_note(chance) for path in chance.sample(PATHS, 5)})
    watching = Workspace(vault.root, use_cache=False)
    for step in range(20):
        for _ in range(chance.randint(1, 2)):
            change_something(vault, chance)
        cold = verdict(Workspace(vault.root, use_cache=False))
        runs = not isinstance(cold, str)
        if runs and chance.random() < 0.2:
            unchecked = Workspace(vault.root)
            unchecked.refresh(check=False)
            unchecked.save()
        else:
            assert verdict(Workspace(vault.root)) == cold, step
        assert verdict(watching) == cold, step
        if runs:
            assert not [finding for finding in cold[0] if finding.rule == "internal-error"]
            if chance.random() < 0.5:
                assert not compile_vault(watching, bool, undoable=False).refused


def test_a_long_lived_workspace_keeps_nothing_of_earlier_runs(sample):
    def alive():
        gc.collect()
        return Counter(type(each) for each in gc.get_objects() if isinstance(each, Vault | Field))

    watching, counts = Workspace(sample.root), []
    text = sample.read("People/Lucan Pomfret.md")
    for number in range(6):
        sample.write("People/Lucan Pomfret.md", f"{text}\n[[Unwritten {number}]]")
        watching.refresh()
        counts.append(alive())
    assert counts[-1] <= counts[2]


def age(vault):
    """Files that were saved a moment ago are always read again."""
    for file in vault.root.rglob("*"):
        os.utime(file, (1_700_000_000.5, 1_700_000_000.5))


def test_a_second_run_reads_only_what_changed(compiled, monkeypatch):
    compiled.write("Log.md", "Rain.")
    age(compiled)
    compiled.run("check")
    read, real = [], reading.read_saved
    monkeypatch.setattr(reading, "read_saved", lambda file: read.append(file) or real(file))
    compiled.write("Log.md", "![[lost.png]]")
    assert faults(compiled) == [("Log.md", "missing-attachment")]
    assert [os.path.basename(file) for file in read] == ["Log.md"]


def test_an_unchanged_check_imports_nothing_heavy(compiled):
    command = [sys.executable, "-X", "importtime", "-m", "vaultkit", "check", compiled.root]
    heavy = {"markdown_it", "yaml", "jinja2", "lark", "vaultkit.checks.catalog"}
    age(compiled)

    def imported(*options):
        lines = subprocess.run([*command, *options], capture_output=True, text=True).stderr
        return heavy & {line.rpartition("|")[2].strip() for line in lines.splitlines()}

    assert imported("--no-cache") == heavy
    imported()
    assert imported() == set()


def test_an_edit_that_keeps_size_and_time_is_seen(compiled):
    age(compiled)
    compiled.run("check")
    compiled.edit("Bo.md", "grit: 2", "grit: 4")
    age(compiled)
    assert faults(compiled) == [("Bo.md", "stale-block")]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"stale-block", b"stale-black"),
        lambda data: bytes(len(data)),
    ],
)
def test_a_damaged_cache_is_rebuilt(compiled, damage):
    compiled.edit("Bo.md", "grit: 2", "grit: 4")
    age(compiled)
    compiled.run("check")
    file = cache_file(compiled.root)
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert faults(compiled) == [("Bo.md", "stale-block")]
    assert file.read_bytes() != damaged


def test_a_cache_that_cannot_be_kept_stops_nothing(game, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    vault = game({"Ash.md": npc(3)})
    assert vault.run("compile").exit_code == 0
    assert "73" in block(vault.read("Ash.md"))


def test_a_vault_with_no_notes_settles_too(make_vault):
    opened = Workspace(make_vault({}).root)
    assert [opened.refresh(), opened.refresh()] == [True, False]


def test_no_cache_keeps_none(game):
    vault = game({"Ash.md": npc(3)})
    vault.run("check", "--no-cache")
    assert not cache_file(vault.root).exists()
    vault.run("check")
    assert not cache_file(vault.root).is_relative_to(vault.root)
    assert cache_file(vault.root).exists()


def test_the_first_setting_turns_remarks_about_the_site_into_warnings(make_vault):
    inn = "---\npublish: true\n---\n[[The Cult]]"
    vault = make_vault(
        {"Inn.md": inn, "Secrets/The Cult.md": "", "vaultkit.toml": "# None yet\n[site]"}
    )
    assert [finding["severity"] for finding in vault.findings()] == ["info"]
    vault.write("vaultkit.toml", '[site]\ntitle = "Ours"')
    assert [finding["severity"] for finding in vault.findings()] == ["warning"]
