"""Links that lead nowhere, or not to one file."""

from collections.abc import Iterator, Sequence
from itertools import islice

from vaultkit.checks.link_repairs import Repairs
from vaultkit.checks.rule import Rule
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.syntax.facts import Link
from vaultkit.vault.resolver import fold, note_name
from vaultkit.vault.triage import Diagnosis, diagnose
from vaultkit.wording import listed

RULES = (
    Rule(
        "broken-link",
        "error",
        "The note exists, but not by that path, or only by an alias.",
        "The note was moved outside Obsidian, or the link uses an alias as if it were a name. "
        "Obsidian would open a new, empty note.",
        {"Log.md": "We slept at [[Towns/The Mill]].", "Places/The Mill.md": ""},
    ),
    Rule(
        "missing-attachment",
        "error",
        "An image, PDF or other file is not in the vault.",
        "Put the file back, or take the link out.",
        {"Log.md": "![[map.png]]"},
    ),
    Rule(
        "misspelled-link",
        "warning",
        "A link is a slip of the fingers away from a note's name.",
        "A link that differs by a number, or that is a word or a name of its own, counts as a "
        "note not yet written instead.",
        {"Log.md": "We took [[The Salt Raod]].", "The Salt Road.md": ""},
    ),
    Rule(
        "ambiguous-link",
        "warning",
        "A link fits several files, and nothing says which is meant.",
        "Obsidian takes the one with the shortest path, and among equals the one that it happened "
        "to load first. Put the folder in the link.",
        {"Log.md": "We slept at the [[Inn]].", "Roads/Inn.md": "", "Towns/Inn.md": ""},
    ),
    Rule(
        "split-link",
        "warning",
        "A table cuts a link in two.",
        "In a table, | ends a cell, even inside a link. Write it as \\| there.",
        {"Log.md": "| Night | Place |\n|-|-|\n| 1 | [[The Mill|the mill]] |", "The Mill.md": ""},
    ),
    Rule(
        "unwritten-note",
        "info",
        "A link names a note that is not written yet.",
        "This is how most vaults grow, and no fault. vaultkit wanted lists such notes.",
        {"Log.md": "They spoke of [[The Salt Road]]."},
    ),
)

_MOST_NAMED = 3


def check(subject: Subject) -> Iterator[Finding]:
    repairs = Repairs(subject)
    dangling: set[tuple[int, str]] | None = None
    for link in subject.note.links:
        if link.place == "comment" or link.style == "card-anchor":
            continue
        matches = subject.vault.best_matches(link.target, subject.path)
        if matches:
            if rivals := _rivals(subject, link, matches):
                yield _ambiguous(subject, link, rivals)
            continue
        diagnosis = diagnose(subject.vault, link.target, link.embed)
        if diagnosis.reason == "misspelt":
            dangling = _dangling(subject) if dangling is None else dangling
            if (link.span.line, f'there is no note "{link.target}"') in dangling:
                continue
        if diagnosis.reason != "placeholder":
            yield repairs.retarget(_unresolved(subject, link, diagnosis), link, diagnosis)
    for link in subject.note.split_links:
        if link.place != "comment":
            message = "the table takes the | in this link for the end of a cell"
            cause = "a | in a link ends a table's cell"
            finding = _finding(subject, link, "split-link", message, "write it as \\|", cause)
            yield repairs.offer(finding, repairs.editor.escaped_bars(link), safe=True)


def _finding(
    subject: Subject, link: Link, rule: str, message: str, advice: str, cause: str = ""
) -> Finding:
    return Finding(subject.path, link.span, rule, message, advice, cause=cause or message)


def _either(names: Sequence[str]) -> str:
    named = dict.fromkeys(f'"{name}"' for name in names[:_MOST_NAMED])
    return listed([*named, "another"] if len(names) > _MOST_NAMED else named, "or")


def _unresolved(subject: Subject, link: Link, diagnosis: Diagnosis) -> Finding:
    (reason, meant), target = diagnosis, link.target.lstrip("/")
    names = [note_name(path) for path in meant[: _MOST_NAMED + 1]]
    if reason == "moved":
        message, advice = f'there is nothing at "{target}"', f"link to {_either(meant)}"
        cause = f'"{names[0]}" is at {_either(meant)}'
        return _finding(subject, link, "broken-link", message, advice, cause)
    if reason == "alias":
        cause = f'"{target}" is an alias of {_either(names)}'
        message = f"{cause}, and Obsidian does not follow aliases"
        advice = f"write [[{names[0]}|{link.display or target}]]"
        return _finding(subject, link, "broken-link", message, advice, cause)
    if reason == "misspelt":
        message = f'there is no note "{note_name(target)}"; did you mean {_either(names)}?'
        return _finding(subject, link, "misspelled-link", message, "correct it, or write the note")
    if reason == "lost" or link.style == "card":
        message = f'the file "{target}" is not in the vault'
        message += f"; did you mean {_either(names)}?" if meant else ""
        advice = "put the file back, or take the link out"
        return _finding(subject, link, "missing-attachment", message, advice)
    return _finding(subject, link, "unwritten-note", f'"{target}" is not written yet', "")


def _rivals(subject: Subject, link: Link, matches: list[str]) -> list[str]:
    """The files among which only length, or chance, decides. The one that wins is first."""
    if len(matches) > 1:
        return matches
    namesakes = subject.vault.namesakes(link.target) if link.target else []
    if len(namesakes) < 2 or "/" in link.target:
        return []
    folder, here = matches[0].rpartition("/")[0], subject.path.rpartition("/")[0]
    if not folder or (here and fold(f"{folder}/").startswith(fold(f"{here}/"))):
        return []
    # One that is buried much deeper, as in an archive, is seldom the one meant.
    near = (p for p in namesakes if p != matches[0] and p.count("/") <= matches[0].count("/") + 1)
    others = (path for path in near if not subject.settings.is_excluded(path))
    if note_name(matches[0]) == (name := note_name(link.target)):
        others = (path for path in others if note_name(path) == name)
    rivals = [*matches, *islice(others, _MOST_NAMED)]
    return rivals if len(rivals) > 1 else []


def _ambiguous(subject: Subject, link: Link, rivals: list[str]) -> Finding:
    message = f'"{link.target}" could be {_either(rivals)}'
    advice = f"put the folder in the link, as in [[{rivals[0].removesuffix('.md')}]]"
    return _finding(subject, link, "ambiguous-link", message, advice)


def _dangling(subject: Subject) -> set[tuple[int, str]]:
    """The lines and causes of the sheet's own warnings about notes that are not there."""
    if subject.sheet is None:
        return set()
    from vaultkit.checks import traits

    found = (f for f in traits.check(subject) if f.rule == "dangling-reference")
    return {(line, f.cause) for f in found for line in range(f.span.line, f.span.end_line + 1)}
