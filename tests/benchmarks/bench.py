"""The vaults that jobs run on, each made when it is first needed."""

import os
import shutil
import tarfile
from functools import cached_property
from itertools import count
from pathlib import Path

from tests.benchmarks import shapes
from tests.benchmarks.processes import FailedError, run, vaultkit
from tests.vaults import DiskVault
from vaultkit.disk.places import cache_file
from vaultkit.resources import SAMPLE_VAULT

REAL_VAULTS = "VAULTKIT_REAL_VAULTS"
_FIRST = f"People/0/{shapes.person(0)}.md"
_GENERATED = {
    "500-sheets": (lambda: shapes.campaign(500), _FIRST),
    "5000-sheets": (lambda: shapes.campaign(5000), _FIRST),
    "one-patron": (lambda: shapes.campaign(1000, patron=shapes.person(0)), _FIRST),
    "5000-notes": (lambda: shapes.many_notes(5000), "0/Note 0.md"),
    "50000-notes": (lambda: shapes.many_notes(50_000), "0/Note 0.md"),
    "500kB-note": (lambda: shapes.long_note(500_000), "Log.md"),
    "5MB-note": (lambda: shapes.long_note(5_000_000), "Log.md"),
    "all-link-to-one": (lambda: shapes.all_link_to_one(10_000), "Home.md"),
    "500-namesakes": (lambda: shapes.namesakes(500), "Town 0/Index.md"),
    "5000-namesakes": (lambda: shapes.namesakes(5000), "Town 0/Index.md"),
}
"""Each with the note that is edited."""


class Bench:
    """One vault, with a pristine copy to go back to."""

    def __init__(self, name, home):
        self.name, self.root, self._pristine = name, home / name, home / f"{name}.pristine"
        self._edits = count(1)
        if name in _GENERATED:
            DiskVault(self._pristine, _GENERATED[name][0]())
        elif name == "sample":
            shutil.copytree(SAMPLE_VAULT, self._pristine)
        elif folder := os.environ.get(REAL_VAULTS):
            with tarfile.open(Path(folder, f"{name}.tar.xz")) as archive:
                archive.extractall(home / "unpacked", filter="data")
            (home / "unpacked" / name).rename(self._pristine)
        else:
            raise FailedError(f"set {REAL_VAULTS} to a folder that holds {name}.tar.xz")
        self.restore()

    @cached_property
    def note(self):
        """In a real vault, the note of median size."""
        if self.name in _GENERATED:
            return self.root / _GENERATED[self.name][1]
        if self.name == "sample":
            return self.root / "People/Lucan Pomfret.md"
        notes = sorted(self.root.rglob("*.md"), key=lambda file: (file.stat().st_size, file))
        return notes[len(notes) // 2]

    def restore(self):
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(self._pristine, self.root)

    def settle(self):
        """Compiled, and with the cache up to date."""
        run(vaultkit("compile"), self.root)
        run(vaultkit("check"), self.root)

    def forget(self):
        cache_file(self.root).unlink(missing_ok=True)

    def commit(self):
        if not (self.root / ".git").exists():
            author = ["-c", "user.name=Benchmark", "-c", "user.email=", "-c", "gc.auto=0"]
            for step in (["init"], ["add", "."], [*author, "commit", "-m", "Start"]):
                run(["git", *step], self.root)

    def remove_site(self):
        shutil.rmtree(self.root.parent / "site", ignore_errors=True)

    def add_a_link(self):
        """Gives words that the new finding, and the new page, will hold."""
        words = f"benchmark-{next(self._edits)}.png"
        with self.note.open("a", encoding="utf-8") as stream:
            stream.write(f"\n\n[[{words}]]\n")
        return words

    def change_a_trait(self):
        text, swap = self.note.read_text("utf-8"), ["willpower: 6", "willpower: 8"]
        old, new = swap if swap[0] in text else swap[::-1]
        self.note.write_text(text.replace(old, new), "utf-8")
        return f"Wrote .*{self.note.name}"
