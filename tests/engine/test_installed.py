"""vaultkit as people get it: the demo, and a wheel away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.vaults import DiskVault
from vaultkit.resources import SAMPLE_VAULT

CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_demo_works_on_a_copy(tmp_path):
    before = DiskVault(SAMPLE_VAULT).snapshot()
    script = CHECKOUT / "scripts" / "demo.py"
    shown = run(sys.executable, script, env=os.environ | {"TMPDIR": str(tmp_path)})
    for words in ("principle-cap", "out-of-range", "broken-anchor", "+dodge_mdv: 4", str(tmp_path)):
        assert words in shown
    assert DiskVault(SAMPLE_VAULT).snapshot() == before
    assert not any(os.path.exists(os.environ[f"XDG_{use}_HOME"]) for use in ("CACHE", "STATE"))


def test_a_wheel_brings_its_templates_and_rulebooks(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=CHECKOUT)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "env"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python"]
    run(*pip, "install", "--no-index", "--no-deps", "--no-compile", wheel)
    # The libraries are borrowed, but not the .pth file beside them that leads to the checkout.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    where = run(home / "bin" / "python", "-c", "import vaultkit; print(vaultkit)", cwd=tmp_path)
    assert str(home) in where

    vault = DiskVault(shutil.copytree(packages / "vaultkit" / "sample-vault", tmp_path / "vault"))
    assert vault.snapshot() == DiskVault(SAMPLE_VAULT).snapshot()
    vault.edit("People/Lucan Pomfret.md", "integrity: 1", "integrity: 3")
    run(home / "bin" / "vaultkit", "compile", cwd=vault.root)
    assert "dodge_mdv=4" in vault.read("People/Lucan Pomfret.md")
