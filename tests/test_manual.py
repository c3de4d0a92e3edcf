"""The manual's own files and commands, run as they stand."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest
from click.shell_completion import ShellComplete
from markdown_it import MarkdownIt

from scripts.reference import PAGES
from vaultkit.cli import vaultkit
from vaultkit.compiler.in_memory import findings_of

ROOT = Path(__file__).parents[1]
FILE = re.compile(r'^(`{3,})markdown title="(.+?)"\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
SESSION = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)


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


def test_the_tutorial(make_vault):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    vault = make_vault({name: text for _, name, text in FILE.findall(page)})
    assert vault.rules() == ["overloaded"]
    play(vault, page)


def test_playing_on_the_sample_vault(sample):
    play(sample, (ROOT / "docs/playing.md").read_text("utf-8"))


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
    assert (ROOT / "docs" / name).read_text("utf-8") == PAGES[name](), "run scripts/reference.py"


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


def test_the_shell_completes_commands_and_options():
    completer = ShellComplete(vaultkit, {}, "vaultkit", "_VAULTKIT_COMPLETE")
    assert [each.value for each in completer.get_completions([], "wa")] == ["wanted", "watch"]
    assert [each.value for each in completer.get_completions(["compile"], "--d")] == ["--diff"]


def test_the_house_rule_in_the_reference():
    page = (ROOT / "docs/rulebooks.md").read_text("utf-8")
    [rules] = re.findall(r"^````markdown\n(.*?)^````$", page, re.MULTILINE | re.DOTALL)
    assert findings_of({"Rules.md": rules}) == []
