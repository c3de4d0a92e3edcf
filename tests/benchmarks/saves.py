"""`saves.py N` has a watcher follow N saves of a sheet in this folder, without the debounce."""

import sys
from pathlib import Path

from vaultkit.disk.workspace import Workspace
from vaultkit.watch import Watcher

if __name__ == "__main__":
    watcher, file = Watcher(Workspace(Path.cwd()), bool), Path("People/Lucan Pomfret.md")
    text = file.read_text("utf-8")
    for number in range(int(sys.argv[1])):
        file.write_text(f"{text}\n[[Unwritten {number}]]\n", "utf-8")
        watcher.step()
    file.write_text(text, "utf-8")
