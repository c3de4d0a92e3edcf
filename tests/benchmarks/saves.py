"""`saves.py N` runs `vaultkit watch` in a copy of the sample, with N saves and no waiting."""

import sys
from pathlib import Path

from vaultkit.cli import main
from vaultkit.cli.commands import watch


def saves(count):
    file = Path("People/Lucan Pomfret.md")
    text = file.read_text("utf-8")
    for number in range(count):
        file.write_text(f"{text}\n[[Unwritten {number}]]\n", "utf-8")
        yield
    file.write_text(text, "utf-8")


if __name__ == "__main__":
    count, sys.argv[1] = int(sys.argv[1]), "watch"
    watch.wakings = lambda _: saves(count)
    main()
