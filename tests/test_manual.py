"""The manual's own files and commands, run as they stand."""

import json
import re
import shlex
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from click.shell_completion import ShellComplete
from markdown_it import MarkdownIt

from scripts.reference import PAGES
from tests.vaults import DiskVault
from vaultkit.cli import vaultkit
from vaultkit.compiler.in_memory import findings_of

ROOT = Path(__file__).parents[1]
FILE = re.compile(r'^(`{3,})markdown title="(.+?)"\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
SESSION = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^ *((?:vaultkit|cd) .+)$|\| `(vaultkit [^`]+)` \|", re.MULTILINE)


def manual(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def fence(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)


def commands_in(page):
    """The words of each command in a shell fence or alone in a table's cell, in order."""
    code = re.findall(r"^ *```sh\n(?s:.*?)```$|^\|.*", page, re.MULTILINE)
    return [shlex.split(line or cell) for line, cell in COMMAND.findall("\n".join(code))]


def play(vault, page):
    """Each line shown under a command must be in its output, in that order."""
    sessions = "".join(SESSION.findall(page))
    commands = re.split(r"^\$ vaultkit ", sessions, flags=re.MULTILINE)[1:]
    assert commands
    for command, *expected in (text.rstrip("\n").split("\n") for text in commands):
        result = vault.run(*shlex.split(command))
        output = " ".join((result.stdout + result.stderr).split())
        for line in expected:
            assert " ".join(line.split()) in output, command
            output = output.partition(" ".join(line.split()))[2]


def test_getting_started(make_vault):
    vault = make_vault({})
    page = manual("getting-started.md")
    for program, *words in commands_in(page):
        if program == "cd":
            vault = DiskVault(vault.root / words[0])
        elif words[0] in ("watch", "serve"):  # These never end, so they are only parsed.
            vaultkit.get_command(None, words[0]).make_context(words[0], words[1:])
        else:
            assert vault.run(*words).exit_code == 0, words
    assert "type: npc" in vault.read("People/Old Wen.md")
    assert "type: pc" in vault.read("Party/Guests/Tam.md")
    assert "Sevenstair" in vault.read("../players/index.html")
    vault.write("Health.md", fence(page, "markdown")[0])
    vault.run("compile")
    assert "Khessary" in vault.read("Health.md")


def test_the_repairs_in_links(make_vault):
    log = "[[Towns/Mill]] [[Wen]] [[Saga#act-2]] [[Salt Raod]]"
    others = {"Places/Mill.md": "", "Saga.md": "# Act 2", "Salt Road.md": ""}
    vault = make_vault({"Log.md": log, "Old Wen.md": "---\naliases: [Wen]\n---\n", **others})
    look, safe, unsafe = (c[1:] for c in commands_in(manual("links.md")) if c[1] == "fix")
    assert vault.run(*look).exit_code == 1
    assert vault.read("Log.md") == log
    vault.run(*safe)
    assert vault.read("Log.md").endswith("Mill]] [[Old Wen|Wen]] [[Saga#Act 2]] [[Salt Raod]]")
    vault.run(*unsafe)
    assert vault.findings() == []


def test_the_renames_in_links(make_vault):
    log = "[[Places/Mill#Cellar]] ![[map.png]]"
    vault = make_vault({"Log.md": log, "Places/Mill.md": "# Cellar", "map.png": b"png"})
    before = vault.snapshot()
    renames = [c[1:] for c in commands_in(manual("links.md")) if c[1] == "rename"]
    links = [
        "Places/Forge#",
        "Towns/Forge#",
        "Towns/Mill#",
        "coast.png",
        "World/Places/",
        "#The Pit",
    ]
    for words, link in zip(renames, links, strict=True):
        assert vault.run(*words).exit_code == 0
        assert link in vault.read("Log.md")
        assert vault.findings() == []
        vault.run("undo")
        assert vault.snapshot() == before


def test_the_baseline_in_automation(make_vault):
    page = manual("automation.md")
    vault = make_vault({"Log.md": "![[map.png]] ![[map.png]]"})
    _, *words = commands_in(page)[0]
    vault.run(*words)
    assert json.loads(vault.read("vaultkit-baseline.json")) == json.loads(fence(page, "json")[0])
    assert [finding["baselined"] for finding in vault.findings()] == [True, True]
    assert vault.run("check").exit_code == 0
    vault.write("Log.md", "![[map.png]] " * 3)
    assert vault.run("check").exit_code == 1


def test_the_hooks_and_the_workflow_in_automation(sample):
    page = manual("automation.md")
    config, workflow = map(yaml.safe_load, fence(page, "yaml"))
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    entries = {hook["id"]: hook["entry"] for hook in hooks}
    assert dict(re.findall(r"^\| `(vaultkit-\w+)` \| `(.+?)`", page, re.MULTILINE)) == entries
    lines = [entries[hook["id"]] for hook in config["repos"][0]["hooks"]]
    lines += [step.get("run", "") for step in workflow["jobs"]["check"]["steps"]]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("vaultkit")]
    subprocess.run(["git", "init", "-q"], cwd=sample.root, check=True)
    assert [sample.run(*words).exit_code for words in commands] == [0, 0, 0]
    sample.edit("People/Lucan Pomfret.md", "willpower: 4", "willpower: 6")
    assert [sample.run(*words).exit_code for words in commands] == [1, 1, 1]


def test_the_tutorial(make_vault):
    page = manual("tutorial.md")
    vault = make_vault({name: text for _, name, text in FILE.findall(page)})
    assert vault.rules() == ["overloaded"]
    play(vault, page)


def test_playing_on_the_sample_vault(sample):
    play(sample, manual("playing.md"))


def test_the_readme(sample):
    lucan = "People/Lucan Pomfret.md"
    sample.edit(lucan, "  - Keep the Lawn", "  - Marry Above My Station (2)\n  - Keep the Lawn")
    readme = (ROOT / "README.md").read_text("utf-8")
    play(sample, readme)
    sample.run("compile")
    assert re.search(r"^\| Dodge MDV.*?\n\n", readme, re.MULTILINE | re.DOTALL)[0] in sample.read(
        lucan
    )


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_is_current(name):
    assert manual(name) == PAGES[name](), "run scripts/reference.py"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_between_pages_lead_somewhere(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    inline = (child for token in tokens for child in token.children or ())
    for address in filter(None, (t.attrGet("href") or t.attrGet("src") for t in inline)):
        path, _, anchor = unquote(address).partition("#")
        if ":" not in path:
            target = page.parent / (path or page.name)
            assert target.exists(), address
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
                ]


@pytest.mark.parametrize("name", vaultkit.list_commands(None))
def test_help_has_an_example(make_vault, name):
    assert re.search(rf"Examples?:\s+vaultkit {name}\b", make_vault({}).run(name, "--help").stdout)


@pytest.mark.parametrize("name", vaultkit.list_commands(None))
def test_a_summary_fits_a_terminal_of_80_columns(name):
    assert not vaultkit.get_command(None, name).get_short_help_str(64).endswith("...")


def test_the_shell_completes_commands_and_options():
    completer = ShellComplete(vaultkit, {}, "vaultkit", "_VAULTKIT_COMPLETE")
    assert [each.value for each in completer.get_completions([], "wa")] == ["wanted", "watch"]
    assert [each.value for each in completer.get_completions(["compile"], "--d")] == ["--diff"]


def test_the_house_rule_in_the_reference():
    page = manual("rulebooks.md")
    [rules] = re.findall(r"^````markdown\n(.*?)^````$", page, re.MULTILINE | re.DOTALL)
    assert findings_of({"Rules.md": rules}) == []
