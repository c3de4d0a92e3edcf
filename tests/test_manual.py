"""The manual's own files and commands, run as they stand."""

import re
import shlex
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("name", ["docs/playing.md"])
def test_a_page_on_the_sample_vault(sample, name):
    play(sample, (ROOT / name).read_text("utf-8"))


def test_the_house_rule_in_the_reference():
    page = (ROOT / "docs/rulebooks.md").read_text("utf-8")
    [rules] = re.findall(r"^````markdown\n(.*?)^````$", page, re.MULTILINE | re.DOTALL)
    assert findings_of({"Rules.md": rules}) == []
