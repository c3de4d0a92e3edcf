"""A short tour of vaultkit, on a copy of the sample vault. `make demo` runs it."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from vaultkit.resources import SAMPLE_VAULT

LUCAN = "People/Lucan Pomfret.md"
LAWN = "  - Keep the Lawn Green (1)\n"
MISTAKES = (
    ("Lucan, who is at his cap, gains a sixth Principle", LUCAN,
     LAWN, f"{LAWN}  - The Keys Will Be Mine (2)\n"),
    ("Nib's Connection gains a digit", "People/Contacts/Nib.md",
     "connection: 2", "connection: 22"),
    ("a link names a heading that is not there", "Party/Teodra Vask.md",
     "[[Sevenstair]]", "[[Sevenstair#The Gallows]]"),
)  # fmt: skip


class Tour:
    def __init__(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="vaultkit-demo-"))
        self.vault = shutil.copytree(SAMPLE_VAULT, self.home / "Low Water")

    def say(self, words: str) -> None:
        click.secho(f"\n{words}", bold=True)

    def edit(self, path: str, old: str, new: str) -> None:
        file = self.vault / path
        saved = file.read_bytes()
        if old.encode() not in saved:
            sys.exit(f"The demo expected {old!r} in {path}.")
        file.write_bytes(saved.replace(old.encode(), new.encode(), 1))

    def run(self, *arguments: str, expect: int = 0) -> None:
        click.secho(f"\n$ vaultkit {shlex.join(arguments)}", fg="cyan")
        own = {f"XDG_{use}_HOME": str(self.home / use.lower()) for use in ("CACHE", "STATE")}
        command = [sys.executable, "-m", "vaultkit", *arguments]
        code = subprocess.run(command, cwd=self.vault, env=os.environ | own).returncode
        if code != expect:
            sys.exit(f"The demo expected exit code {expect}, not {code}.")


def main() -> None:
    tour = Tour()
    tour.say("1. Low Water is a small campaign. Does it keep to its rules?")
    tour.run("check")

    tour.say("2. After a late session, three slips:")
    for story, path, right, wrong in MISTAKES:
        click.echo(f"   - {story}")
        tour.edit(path, right, wrong)
    tour.run("check", expect=1)

    tour.say("3. We mend them. Then Lucan finds some spine: Integrity 1 becomes 3.")
    for _, path, right, wrong in MISTAKES:
        tour.edit(path, wrong, right)
    tour.edit(LUCAN, "integrity: 1", "integrity: 3")
    tour.run("compile", "--diff", expect=1)

    tour.say("4. That was a preview. Now his note is rewritten, and no other byte changes.")
    tour.run("compile")

    tour.say("5. The players get a website, with every secret left out.")
    site = tour.home / "site"
    tour.run("site", "--out", str(site))

    tour.say("Open the site in a browser:")
    click.echo(f"\n  {(site / 'index.html').as_uri()}")
    tour.say("Open the copy in Obsidian, and let vaultkit follow your saves:")
    program = Path(sys.executable).with_name("vaultkit")
    click.echo(f"\n  {shlex.join([str(program), 'watch', str(tour.vault)])}")


if __name__ == "__main__":
    main()
