"""`check`, `compile` and `undo` as a GM or a script sees them."""

import os
import subprocess
import sys

import pytest

from tests.engine.game import GAME, block, faults, npc
from tests.vaults import note
from vaultkit.checks.catalog import engine_rules

EXAMPLES = {rule.id: rule for rule in engine_rules().values() if rule.example}


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_rules_example_gets_its_finding(make_vault, rule):
    example = EXAMPLES[rule].example
    vault = make_vault({p: text.encode(errors="surrogateescape") for p, text in example.items()})
    assert rule in {finding["rule"] for finding in vault.findings()}


@pytest.mark.parametrize(
    "files",
    [
        {"Bjo\u0308rk Vale.md": "Trees.", "Map.md": "[[Bj\u00f6rk Vale]]"},
        {"Places/Salt Road.md": "Long.", "Log.md": "Took the [[salt road]]."},
        {"Saga.md": "## Act 2: Floods\nRain.", "Recap.md": "![[Saga#Act 2 Floods]]"},
        {"Board.canvas": '{"nodes":[{"id":"a","type":"file","file":"keep.png"}]}', "keep.png": ""},
        {"Loot.md": "---\n20: a crown\n1402-03-09: the flood\nno: 7\n---\nRoll once."},
        {"Brann.md": "Stress [][][][][] after [[Mill]]", "Mill.md": "Rye."},
        {"Log.md": "[[Plot]]", "Old/Plot.md": "![[x.png]]", "vaultkit.toml": 'exclude = ["Old"]'},
        {"Log.md": "![[a.png]]", "A/a.png": "", "Out/a.png": "", "Out/.vaultkit-site.json": ""},
    ],
)
def test_sound_vaults_that_trip_other_tools(make_vault, files):
    vault = make_vault(files)
    before = vault.snapshot()
    assert vault.findings() == []
    assert vault.run("compile").exit_code == 0
    assert vault.snapshot() == before


def test_a_broken_note_hides_no_other_finding(make_vault):
    vault = make_vault({"Spy.md": "---\npublish: false\n--\nHidden", "Log.md": "\n[[Nowhere]]"})
    found = [(f["path"], f["line"], f["rule"]) for f in vault.findings()]
    assert found == [("Log.md", 2, "unwritten-note"), ("Spy.md", 1, "bad-frontmatter")]


@pytest.mark.parametrize(
    ("level", "usual", "strict"),
    [("off", 0, 0), ("info", 0, 0), ("warning", 0, 1), ("error", 1, 1)],
)
def test_levels_and_exit_codes(make_vault, level, usual, strict):
    settings = f'[lint]\nunwritten-note = "{level}"'
    vault = make_vault({"Log.md": "[[Nowhere]]", "vaultkit.toml": settings})
    assert [f["severity"] for f in vault.findings()] == [level] * (level != "off")
    for form in ("text", "json", "github"):
        assert vault.run("check", "--format", form).exit_code == usual
        assert vault.run("check", "--format", form, "--strict").exit_code == strict
    assert vault.run("compile").exit_code == usual


def test_an_exception_holds_for_its_own_note(game):
    vault = game({"Ash.md": npc(9, "vaultkit-allow: [out-of-range]"), "Bo.md": npc(9)})
    assert faults(vault) == [("Bo.md", "out-of-range")]


def test_a_file_is_checked_against_its_whole_vault(make_vault):
    files = {"A/Log.md": "[[Mill#Roof]]", "B/Mill.md": "![[lost.png]]", "vaultkit.toml": ""}
    found = make_vault(files).findings("A/Log.md")
    assert [(f["path"], f["rule"]) for f in found] == [("A/Log.md", "broken-anchor")]


def test_compiling_a_folder_writes_only_there(game):
    vault = game({"A/Ash.md": npc(3, "patron: Bo"), "B/Bo.md": npc(2)})
    vault.run("compile", "A")
    assert "200" in block(vault.read("A/Ash.md"))
    assert vault.read("B/Bo.md") == npc(2)


def test_json(make_vault):
    (finding,) = make_vault({"A/Log.md": '\ufeffRain.\r\n龍 ![[a "b".png]]'}).findings()
    assert 'a "b".png' in finding.pop("message")
    assert finding == {
        "path": "A/Log.md",
        "line": 2,
        "column": 3,
        "rule": "missing-attachment",
        "severity": "error",
        "fixable": False,
    }


def test_json_marks_what_the_baseline_holds_back(make_vault):
    vault = make_vault({"Log.md": "![[old.png]]"})
    vault.run("check", "--write-baseline")
    vault.write("Log.md", "![[new.png]]\n![[old.png]]")
    assert [f.get("baselined") for f in vault.findings()] == [None, True]


def test_annotations_are_one_escaped_line_each(make_vault):
    vault = make_vault({"a,b:%\n::error::c.md": "![[50%0A.png]]"})
    lines = vault.run("check", "--format", "github").stdout.splitlines()
    assert len(lines) == len(vault.findings())
    assert all(line.startswith("::") for line in lines)
    (line,) = (line for line in lines if "missing-attachment" in line)
    place, _, message = line.removeprefix("::error ").partition("::")
    assert place.startswith("file=a%2Cb%3A%25%0A%3A%3Aerror%3A%3Ac.md,line=1,col=1")
    assert "50%250A.png" in message


@pytest.mark.parametrize(
    "arguments", [["check"], ["check", "--format", "github"], ["compile", "--diff"], ["compile"]]
)
def test_a_note_cannot_steer_the_terminal(game, arguments):
    steering = "\x1b]0;title\x07\x9b2J\u202e"
    vault = game({f"Ash{steering}.md": npc(3, body=f"![[{steering}.png]]")})
    printed = vault.run(*arguments).stdout
    assert "Ash" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp932"])
def test_a_console_that_is_not_utf8(game, encoding):
    vault = game({"Топь ✓.md": npc(9, body="龍 ●●● ![[✓.png]]")})
    for arguments in (["check"], ["compile", "--diff"], ["compile"]):
        command = [sys.executable, "-m", "vaultkit", *arguments, vault.root]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True
        )
        assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert "79" in block(vault.read("Топь ✓.md"))


def test_a_reader_that_leaves_early_gets_no_traceback(make_vault):
    vault = make_vault({"Log.md": "![[lost.png]]"})
    unread, pipe = os.pipe()
    os.close(unread)
    command = [sys.executable, "-m", "vaultkit", "check", vault.root]
    done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("option", ["--check", "--diff"])
def test_a_preview_writes_nothing_and_fails_while_a_note_would_change(game, option):
    vault = game({"Ash.md": npc(9), "Log.md": "Rain."})
    before = vault.snapshot()
    result = vault.run("compile", option)
    assert (result.exit_code, "Ash.md" in result.stdout, "Log" in result.stdout) == (1, True, False)
    vault.run("check")
    assert vault.snapshot() == before
    vault.run("compile")
    assert vault.run("compile", option).exit_code == 0


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
def test_the_diff_is_a_patch_for_what_compile_writes(game, ending):
    vault = game({"Folk/Old Ash.md": npc(3, body=f"A miller.{ending}")})
    patch = vault.run("compile", "--diff").stdout_bytes
    vault.run("compile")
    subprocess.run(["git", "apply", "--reverse"], input=patch, cwd=vault.root, check=True)
    assert vault.read("Folk/Old Ash.md") == npc(3, body=f"A miller.{ending}")


def test_the_diff_ends_with_whose_numbers_move(compiled):
    compiled.edit("Ash.md", "grit: 3", "grit: 4")
    result = compiled.run("compile", "--diff")
    assert "b/Bo.md" in result.stdout
    assert result.stderr.splitlines() == ["Ash.md: guard 73 → 74", "2 notes would change."]


def test_undo_is_a_stack(game):
    vault = game({"Ash.md": npc(3)})
    vault.run("compile")
    first = vault.read("Ash.md")
    vault.write("Rules.md", GAME["Rules.md"].replace("70", "80"))
    vault.run("compile")
    vault.run("compile")
    assert "83" in block(vault.read("Ash.md"))
    for expected in (first, npc(3), npc(3)):
        assert vault.run("undo").exit_code == 0
        assert vault.read("Ash.md") == expected


def test_undo_skips_a_note_edited_since_and_says_so(compiled):
    compiled.edit("Ash.md", "A miller.", "A baker.")
    typed = compiled.read("Ash.md")
    assert "Skipped Ash.md" in compiled.run("undo").stdout
    assert compiled.read("Ash.md") == typed
    assert compiled.read("Bo.md") == npc(2, 'patron: "[[Ash]]"')


def test_a_house_rule_reaches_every_sheet(sample):
    rule = "```vaultkit\ncharacter:\n  values:\n    dodge_mdv: willpower + 40\n```\n"
    sample.write("Rules/More.md", note("type: rules\nsystem: social-hack", rule))
    sample.run("compile")
    assert "dodge_mdv: 44\n" in sample.read("People/Lucan Pomfret.md")
    assert "dodge_mdv: 46\n" in sample.read("Party/Teodra Vask.md")


def test_the_sample_is_compiled_and_sound(sample):
    assert sample.rules() == []
    assert sample.run("compile", "--check").exit_code == 0
