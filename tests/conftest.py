import os
import shutil
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

from tests.vaults import DiskVault
from vaultkit.resources import SAMPLE_VAULT

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("long", database=None, deadline=None, max_examples=5000)
settings.load_profile("quick")

REAL_VAULTS = "VAULTKIT_REAL_VAULTS"


@pytest.fixture(autouse=True)
def _private_folders(tmp_path_factory, monkeypatch):
    """No test touches the real cache or undo journal."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VAULTKIT_DEBUG", "1")
    for name in ("CACHE", "STATE", "DATA"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))


@pytest.fixture(params=["help", "kairos", "avasar", "starforged", "hub"])
def real_vault(request, tmp_path):
    """A fresh copy of a public vault."""
    folder = os.environ.get(REAL_VAULTS)
    if not folder:
        pytest.skip(f"set {REAL_VAULTS} to a folder of public vaults (NAME.tar.xz)")
    with tarfile.open(Path(folder, f"{request.param}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / request.param


@pytest.fixture()
def make_vault(tmp_path):
    """Writes a vault from paths and texts (or bytes)."""
    return lambda files: DiskVault(tmp_path / "vault", files)


@pytest.fixture()
def sample(tmp_path):
    """A copy of the sample vault."""
    return DiskVault(shutil.copytree(SAMPLE_VAULT, tmp_path / "sample"))
