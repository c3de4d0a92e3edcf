"""Plants link faults at random in real vaults, in memory, and counts how many `check` finds.

    VAULTKIT_REAL_VAULTS=FOLDER python -m tests.benchmarks.planted_faults [--seed N] [--misses]

A fault is found when every link that it broke gets an error or a warning about links.
"""

import os
import random
import string
import tarfile
from collections import Counter, defaultdict
from pathlib import Path

import click

from vaultkit.compiler.in_memory import findings_of, run_on
from vaultkit.config import SETTINGS_FILES
from vaultkit.source import Edit, Span, apply_edits, normalize
from vaultkit.syntax.facts import Heading
from vaultkit.vault.anchors import heading_key
from vaultkit.vault.resolver import is_note, is_read

EACH = 50
GOAL = 0.95
RULES = ("broken-link", "broken-anchor", "missing-attachment", "misspelled-link")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def texts_in(archive):
    texts = {}
    with tarfile.open(archive) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            path = member.name.partition("/")[2]
            if path in SETTINGS_FILES or "/." not in f"/{path}":
                texts[path] = normalize(tar.extractfile(member).read().decode(errors="replace"))
    return texts


class Garden:
    """A vault and its working links. Each planter gives the changed texts and its faults.

    A fault is a description and the places, as path, line and column, of the links that it broke.
    """

    def __init__(self, texts, rng):
        self.texts, self.rng = texts, rng
        run = run_on(texts)
        self.vault = run.vault
        faulty = {(f.path, f.span) for f in run.results.findings() if f.rule in RULES}
        self.links_to = defaultdict(list)
        for source in sorted(filter(is_read, texts)):
            for link in () if run.settings.is_excluded(source) else self.vault.note(source).links:
                path = self.vault.resolve(link.target, source)
                if path and link.place != "comment" and (source, link.span) not in faulty:
                    self.links_to[path].append((source, link))

    def some(self, things):
        things = list(things)
        return self.rng.sample(things, min(EACH, len(things)))

    def edited(self, edits):
        return self.texts | {p: apply_edits(self.texts[p], each) for p, each in edits.items()}

    def moves(self):
        """A move breaks only the links that name a folder."""
        broken = {
            path: [(source, link) for source, link in links if "/" in link.target]
            for path, links in self.links_to.items()
        }
        chosen = self.some(path for path, links in broken.items() if links and is_note(path))
        new = {path: f"Moved {n}/{path.rpartition('/')[2]}" for n, path in enumerate(chosen)}
        faults = [(p, [place(new.get(s, s), link) for s, link in broken[p]]) for p in chosen]
        return {new.get(path, path): text for path, text in self.texts.items()}, faults

    def typos(self):
        """One letter of one link is dropped, doubled, replaced, or swapped with the next."""
        edits, faults, lines = defaultdict(list), [], set()
        for path in self.some(filter(is_note, self.links_to)):
            source, link = self.rng.choice(self.links_to[path])
            name, at = link.target.removesuffix(".md").rpartition("/")[2], link.destination
            typed = self.texts[source].split("\n")[at.line - 1][at.column - 1 : at.end_column - 1]
            start, wrong = typed.partition("#")[0].rfind(name), self.mistyped(name)
            if wrong and start >= 0 and not self.vault.namesakes(wrong):
                if (source, at.line) not in lines:
                    edits[source].append(
                        Edit(Span.at(at.line, at.column + start, len(name)), wrong)
                    )
                    faults.append((f"{wrong} for {name}", [place(source, link)]))
                lines.add((source, at.line))
        return self.edited(edits), faults

    def mistyped(self, name):
        letters = [n for n, letter in enumerate(name) if letter.isalpha()]
        if not letters:
            return None
        n, other = self.rng.choice(letters), self.rng.choice(string.ascii_lowercase)
        head, letter, tail = name[:n], name[n], name[n + 1 :]
        slips = [tail, letter * 2 + tail, other + tail, tail[:1] + letter + tail[1:]]
        return head + self.rng.choice(slips)

    def headings(self):
        linked = defaultdict(list)
        for path, links in self.links_to.items():
            for source, link in links if is_note(path) else ():
                heading = self.vault.anchors(path).find(link.subpath)
                if isinstance(heading, Heading):
                    linked[path, heading].append(place(source, link))
        edits, faults = defaultdict(list), []
        for path, heading in self.some(linked):
            headings = self.vault.note(path).headings
            # With a twin left, its links would still lead somewhere.
            if sum(heading_key(h.text) == heading_key(heading.text) for h in headings) == 1:
                end = Span.at(
                    heading.span.line, len(self.texts[path].split("\n")[heading.span.line - 1]) + 1
                )
                edits[path].append(Edit(end, " revisited"))
                faults.append((f"{path}#{heading.text}", linked[path, heading]))
        return self.edited(edits), faults

    def images(self):
        gone = self.some(path for path in self.links_to if path.lower().endswith(IMAGES))
        faults = [(path, [place(*each) for each in self.links_to[path]]) for path in gone]
        return {path: text for path, text in self.texts.items() if path not in gone}, faults


def place(source, link):
    return source, link.span.line, link.span.column


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--misses", is_flag=True, help="List the faults that were not found.")
def main(seed, misses):
    folder = os.environ.get("VAULTKIT_REAL_VAULTS")
    archives = sorted(Path(folder).glob("*.tar.xz")) if folder else []
    if not archives:
        raise click.UsageError("set VAULTKIT_REAL_VAULTS to a folder of vaults (NAME.tar.xz)")
    found, planted = Counter(), Counter()
    for archive in archives:
        garden, cells = Garden(texts_in(archive), random.Random(seed)), []
        for plant in (garden.moves, garden.typos, garden.headings, garden.images):
            (texts, faults), kind = plant(), plant.__name__
            told = {place(f.path, f) for f in findings_of(texts) if f.rule in RULES}
            missed = [what for what, places in faults if not told.issuperset(places)]
            found[kind] += len(faults) - len(missed)
            planted[kind] += len(faults)
            cells.append(f"{kind} {len(faults) - len(missed)}/{len(faults)}")
            for what in missed if misses else ():
                click.echo(f"  missed: {what}")
        click.echo(f"{archive.name.partition('.')[0]:12}{', '.join(cells)}")
    click.echo(f"{'all':12}" + ", ".join(f"{k} {found[k]}/{planted[k]}" for k in planted))
    share = found.total() / planted.total()
    click.echo(f"{found.total()} of {planted.total()} found: {share:.1%}")
    raise SystemExit(int(share < GOAL))


if __name__ == "__main__":
    main()
