"""Links to a heading or a block that the note does not have."""

from collections.abc import Iterator

from msgspec.structs import replace

from vaultkit.checks.link_repairs import Repairs
from vaultkit.checks.rule import Rule
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.syntax.facts import Heading, Link, Note
from vaultkit.vault.anchors import heading_for_link, heading_key
from vaultkit.vault.resolver import is_note, note_name
from vaultkit.vault.slips import numbers_in, words_in
from vaultkit.wording import did_you_mean

RULES = (
    Rule(
        "broken-anchor",
        "error",
        "The note has no such heading or block.",
        "Most often the heading was reworded after the link was made, or its section became a "
        'note. vaultkit rename "Note#Old" "Note#New" rewords a heading with its links.',
        {"Log.md": "See [[The Mill#Cellar]].", "The Mill.md": "## The Cellar"},
    ),
)

_MOST_HEADINGS = 500
_ALIKE = 80
_Spelling = tuple[Heading, str, str, str]
"""A heading, its words between spaces, its numbers and its letters."""


def check(subject: Subject) -> Iterator[Finding]:
    vault, repairs = subject.vault, Repairs(subject)
    spellings: dict[str, list[_Spelling]] = {}
    for link in subject.note.links:
        if link.place == "comment" or not link.subpath.strip("# "):
            continue
        path = vault.resolve(link.target, subject.path)
        if path is None or not is_note(path) or vault.anchors(path).find(link.subpath):
            continue
        if vault.note(path).drawing or vault.note(path).is_unread():
            continue
        if link.subpath.startswith("^"):
            ids = [f"^{block.name}" for block in vault.note(path).block_ids[:_MOST_HEADINGS]]
            yield _missing(subject, link, path, "block", did_you_mean(link.subpath, ids))
        elif not _may_be_generated(vault.note(path), link.subpath):
            if path not in spellings:
                spellings[path] = _spellings(vault.note(path))
            yield _heading(subject, repairs, link, path, spellings[path])


def _may_be_generated(note: Note, subpath: str) -> bool:
    """Obsidian reaches a heading in a generated block, though it is none of the note's facts."""
    key = heading_key(subpath.rpartition("#")[2])
    lines = (line for region in note.regions for line in region.body.split("\n"))
    return any(line.startswith("#") and heading_key(line) == key for line in lines)


def _missing(subject: Subject, link: Link, path: str, what: str, hint: str = "") -> Finding:
    cause = f'{note_name(path)} has no {what} "{link.subpath}"'
    advice = f"name a {what} that it has, or link to the whole note"
    return replace(subject.finding(link.span, "broken-anchor", cause + hint, advice), cause=cause)


def _heading(
    subject: Subject, repairs: Repairs, link: Link, path: str, headings: list[_Spelling]
) -> Finding:
    vault = subject.vault
    place = max(vault.anchors(path).steps(link.subpath))
    typed = link.subpath.split("#")[place]
    finding = _missing(subject, link, path, "heading")
    meant, certain = _meant(typed, headings)
    own_notes = [p for p in vault.namesakes(typed) if is_note(p) and p != path and "/" not in typed]
    if len(own_notes) == 1 and not meant and own_notes[0] != subject.path:
        advice = f'there is a note "{note_name(own_notes[0])}"; link to that if it is meant'
        finding = replace(finding, advice=advice)
        target = repairs.target_for(link, own_notes[0])
        if target and link.style != "card-anchor":
            return repairs.offer(finding, repairs.editor.destination(link, target), safe=False)
    elif meant:
        name = heading_for_link(meant[0].text)
        finding = replace(finding, message=f'{finding.message}; did you mean "{name}"?')
        mended = "#".join([*link.subpath.split("#")[:place], name])
        if len(meant) == 1 and vault.anchors(path).find(mended):
            finding = replace(finding, advice=f"link to #{name}")
            return repairs.offer(finding, [repairs.editor.step(link, place, name)], certain)
    return finding


def _meant(typed: str, headings: list[_Spelling]) -> tuple[list[Heading], bool]:
    """The likeliest headings, and whether they differ only in spacing and punctuation."""
    from rapidfuzz import fuzz, process

    words = words_in(heading_key(typed))
    numbers, letters = numbers_in(words), "".join(words)
    if not letters:
        return [], False
    numbered = {
        h: its_letters for h, _, its_numbers, its_letters in headings if its_numbers == numbers
    }
    if same := [h for h, its_letters in numbered.items() if its_letters == letters]:
        return same, True
    if alike := process.extract(letters, numbered, scorer=fuzz.ratio, score_cutoff=_ALIKE):
        return [heading for _, _, heading in alike], False
    phrase = f" {' '.join(words)} "
    return sorted(
        (h for h, spaced, _, _ in headings if phrase in spaced), key=lambda h: len(h.text)
    ), False


def _spellings(note: Note) -> list[_Spelling]:
    """Of two headings that links cannot tell apart, only the first."""
    first = {heading_key(h.text): h for h in reversed(note.headings[:_MOST_HEADINGS])}
    worded = ((heading, words_in(key)) for key, heading in reversed(first.items()))
    return [(h, f" {' '.join(words)} ", numbers_in(words), "".join(words)) for h, words in worded]
