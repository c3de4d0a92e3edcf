"""Whole processes: no POSIX calls, spawned workers, and output that is not UTF-8."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.vaults import DiskVault
from vaultkit.cli import vaultkit

LUCAN, TEODRA, HESPER = "Lucan Pomfret", "Teodra Vask", "Hesper Caulk"
COMMANDS = [
    ["init"],
    ["new", "npc", "Łucja 竜"],
    ["sheet", HESPER, "--explain"],
    ["sheet", "Genzo Hirose", "--format", "json"],
    ["odds", "influence", TEODRA, LUCAN],
    ["roll", "influence", TEODRA, LUCAN, "--seed", "7"],
    ["plan", TEODRA, HESPER, "erode=Sevenstair Bows to No Crown"],
    ["do", "sleep", "Party", "--apply"],
    ["rename", LUCAN, "Łukasz 竜"],
    ["undo"],
    ["fix", "--unsafe", "--diff"],
    ["wanted"],
    ["unlinked"],
    ["rules", "export", "contacts"],
    ["compile"],
    ["check", "--all"],
    ["check", "--format", "github"],
    ["check", "--write-baseline"],
    ["site", "--out", "../site", "--list"],
    ["watch", "--help"],
    ["serve", "--help"],
]


def run_without_posix(vault, commands, spawn=False, **environment):
    driver = Path(__file__).with_name("without_posix.py")
    # Opening a text file without naming its encoding becomes an error.
    strict = ["-X", "warn_default_encoding", "-W", "error:'encoding' argument not specified"]
    job = json.dumps({"commands": commands, "spawn": spawn})
    done = subprocess.run(
        [sys.executable, *strict, driver, job],
        cwd=vault.root,
        env=os.environ | environment,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done


def test_no_command_is_left_out():
    assert {command[0] for command in COMMANDS} == set(vaultkit.list_commands(None))


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_every_command_runs_without_posix_or_utf8(sample, encoding):
    done = run_without_posix(sample, COMMANDS, PYTHONIOENCODING=encoding)
    codes = re.findall(rb"^exit (\d+)", done.stdout, re.MULTILINE)
    failed = [c for c, code in zip(COMMANDS, codes, strict=True) if int(code) > ("--diff" in c)]
    assert not failed, done.stderr
    assert "Łucja 竜" in "".join(sample.snapshot())
    assert "internal-error" not in sample.read("vaultkit-baseline.json")


def test_spawned_workers_find_and_write_what_one_process_does(sample, tmp_path):
    sample.edit(f"People/{LUCAN}.md", "integrity: 1", "integrity: 3")
    sample.write("Zoë.md", "![[lost.png]] [[Sevenstair#Nowhere]]\n")
    twin = DiskVault(shutil.copytree(sample.root, tmp_path / "twin"))
    done = run_without_posix(twin, [["check", "--format", "json"], ["compile"]], spawn=True)

    assert done.stderr.count(b"workers finished") >= 2
    assert json.loads(done.stdout.splitlines()[0]) == sample.findings()
    assert "Wrote" in sample.run("compile").stdout
    assert twin.snapshot() == sample.snapshot()
    # What the workers recorded of each note's questions must lead this process to the same notes.
    for vault in (sample, twin):
        vault.edit(f"People/{LUCAN}.md", "integrity: 3", "integrity: 2")
        vault.write("lost.png", b"")
    assert twin.findings() == sample.findings("--no-cache")
