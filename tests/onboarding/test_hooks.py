"""The hooks, through the command and then through the real pre-commit."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.vaults import DiskVault, note

PROJECT = Path(__file__).parents[2]
SHIPPED = ["vaultkit", "templates", "sample-vault", "pyproject.toml", "README.md"]
FILES = {
    "My Game/.obsidian/app.json": "{}",
    "My Game/Log.md": "At [[Björk Mill]], by [[Places/Inn]]. [[Not Yet]] ![[map.png]]\n",
    "My Game/Björk Mill.md": "Rye.\n",
    "My Game/Places/Inn.md": "Beds.\n",
    "My Game/map.png": "",
    "README.md": "![[outside the vault.png]]\n",
}


@pytest.fixture(autouse=True)
def _plain_git(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


def git(folder, *arguments, check=True):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=check)


def committed(folder):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(folder, *arguments)
    return git(folder, "rev-parse", "HEAD").stdout.strip()


@pytest.fixture()
def repository(make_vault):
    repository = make_vault(FILES)
    committed(repository.root)
    return repository


@pytest.mark.parametrize("command", ["check", "compile"])
@pytest.mark.parametrize(
    ("change", "fails"),
    [
        (["rm", "Björk Mill.md"], True),
        (["rm", "--cached", "Björk Mill.md"], True),
        (["rm", "map.png"], True),
        (["mv", "Björk Mill.md", "Forge.md"], True),
        (["mv", "Places/Inn.md", "Inn.md"], True),
        (["mv", "Björk Mill.md", "Places"], False),
        (["rm", "Log.md", "Björk Mill.md"], False),
        (["rm", "../README.md"], False),
    ],
)
def test_a_commit_fails_when_it_breaks_an_untouched_note(repository, command, change, fails):
    git(repository.root / "My Game", *change)
    result = repository.run(command, "--hook")
    assert result.exit_code == fails
    assert result.stdout.count(": error ") == fails


def test_a_range_of_commits_is_judged_too(repository, monkeypatch):
    git(repository.root, "rm", "My Game/Björk Mill.md")
    git(repository.root, "commit", "-m", "Burn the mill")
    assert repository.run("check", "--hook").exit_code == 0
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
    assert repository.run("check", "--hook").exit_code == 1


def test_the_baseline_holds_in_a_hook(repository):
    repository.write("My Game/Old.md", "![[lost.png]]")
    assert repository.run("check", "--hook").exit_code == 1
    repository.run("check", "My Game", "--write-baseline")
    assert repository.run("check", "--hook").exit_code == 0


def test_of_several_vaults_one_must_be_named(repository):
    repository.write("Other/.obsidian/app.json", "{}")
    assert 'args: ["My Game"]' in repository.run("check", "--hook").stderr
    assert repository.run("check", "--hook", "My Game").exit_code == 0


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The working tree as a git URL, and one pre-commit cache, so that it is installed once."""
    copy = tmp_path_factory.mktemp("vaultkit")
    for name in [*SHIPPED, ".pre-commit-hooks.yaml"]:
        if (PROJECT / name).is_dir():
            shutil.copytree(PROJECT / name, copy / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(PROJECT / name, copy)
    return copy, tmp_path_factory.mktemp("pre-commit")


@pytest.fixture()
def hooked(repository, published, monkeypatch):
    copy, cache = published
    if not (copy / ".git").exists():
        committed(copy)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(cache))

    def install(hook):
        rev = git(copy, "rev-parse", "HEAD").stdout.strip()
        config = {"repos": [{"repo": copy.as_uri(), "rev": rev, "hooks": [{"id": hook}]}]}
        repository.write(".pre-commit-config.yaml", json.dumps(config))
        command = [sys.executable, "-m", "pre_commit", "install"]
        subprocess.run(command, cwd=repository.root, capture_output=True, check=True)
        return repository

    return install


def commit(repository: DiskVault):
    git(repository.root, "add", ".")
    result = git(repository.root, "commit", "-m", "Change", check=False)
    return result.returncode, result.stderr


def test_pre_commit_refuses_a_commit_that_only_deletes(hooked):
    repository = hooked("vaultkit-check")
    code, output = commit(repository)
    assert code == 0, output
    (repository.root / "My Game/Björk Mill.md").unlink()
    code, output = commit(repository)
    assert code == 1
    assert "Log.md:1:4: error broken-link" in output


def test_pre_commit_compiles_and_then_passes(hooked):
    repository = hooked("vaultkit-compile")
    repository.write("My Game/Ash.md", note("type: npc\nsystem: social-hack\nwillpower: 6"))
    code, output = commit(repository)
    assert code == 1
    assert "files were modified by this hook" in output
    assert "dodge_mdv: 3" in repository.read("My Game/Ash.md")
    code, output = commit(repository)
    assert code == 0, output
