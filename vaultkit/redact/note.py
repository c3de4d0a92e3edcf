"""One note as players may see it. This step asks nothing of the vault, so any process can do it."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec.structs import replace

from vaultkit.config import SecretSettings
from vaultkit.redact.attachments import unindexed_targets
from vaultkit.redact.cuts import CutText
from vaultkit.redact.policy import StatPolicy, revealed_by
from vaultkit.redact.properties import public_value, shown_properties, with_properties
from vaultkit.redact.ratings import is_rating
from vaultkit.redact.redacted import SHEET_PLACE, RedactedNote, Withheld
from vaultkit.redact.stats import read_body, stat_cuts
from vaultkit.redact.text import cut_generated, cut_hidden
from vaultkit.redact.traits import body_entries, property_entries, shown_traits
from vaultkit.redact.words import SecretWords, secret_words
from vaultkit.sheets.gather import is_generated
from vaultkit.sheets.gathered import MAX_SHEET_LINES, is_too_long
from vaultkit.syntax.facts import Note, Region
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.frontmatter import lines_of_frontmatter, read_frontmatter
from vaultkit.syntax.limits import TooLargeError
from vaultkit.syntax.note import read_note
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Lines, Range, Ranges
from vaultkit.syntax.tree import Frontmatter
from vaultkit.wording import key_of

_BLANK_LINES = re.compile(r"(?:[ \t]*+\n)*+")
_TAG_LINES = re.compile(r"(?mi)^tags?:.*+(?:\n[ \t-].*+)*+")
_MISPLACED_HINT = re.compile(r"(?:ublish|raft|UBLISH|RAFT):")
_MISPLACED_MARK = re.compile(
    r"(?mi)^(?:publish:[ \t]*+(?:false|no)|draft:[ \t]*+(?:true|yes))\s*?$"
)


@dataclass(frozen=True)
class Task:
    path: str
    text: str
    secrets: SecretSettings
    properties: tuple[str, ...] = ()
    """The names of those that may be shown."""
    policy: StatPolicy | None = None
    regions: tuple[Region, ...] = field(default=(), hash=False)
    """For a sheet: they tell which properties were generated."""
    for_gm: bool = False


@dataclass
class Result:
    note: RedactedNote | None
    """None when the text turns out to hide the whole note."""
    withheld: list[Withheld]
    hidden: list[Range] = field(default_factory=list)
    """What players do not get of the body, by offsets in the task's text."""
    targets: list[str] = field(default_factory=list)
    """Of what it uses beyond the links among its facts."""
    embeds: list[str] = field(default_factory=list)
    """For a sheet: the targets that it may take stats from."""
    with_stats: str = ""
    """For a sheet or the GM's copy: its public text with the stats. It never reaches the site."""
    traits: dict[str, Any] = field(default_factory=dict)
    """For a sheet: those that may be shown, and that its public text does not give."""


def redact_note(task: Task) -> Result:
    try:
        if task.policy and is_too_long(task.text):
            raise TooLargeError(f"a sheet has at most {MAX_SHEET_LINES:,} lines", 1)
        return _Redaction(task).result()
    except TooLargeError as error:
        return Result(None, [Withheld(task.path, f"it cannot be read in full: {error.message}")])


class _Redaction:
    def __init__(self, task: Task) -> None:
        self.task, self.words = task, secret_words(task.secrets)
        # Most notes show no property, and reading them is a good part of the work.
        is_read = task.properties or task.policy or task.for_gm
        self.head, self.properties = read_frontmatter(task.text if is_read else "", Faults(""))
        self.lines_above = lines_of_frontmatter(task.text)
        self.body = "".join(task.text.split("\n", self.lines_above)[self.lines_above :])

    def result(self) -> Result:
        task, policy = self.task, self.task.policy
        why = self._why_hidden()
        if why and not task.for_gm:
            return Result(None, [Withheld(task.path, why)])
        draft = CutText(self.body)
        cut_generated(draft, bool(policy and (policy.parts or task.for_gm)))
        whole = _tidy(draft.text)
        cut_hidden(draft, self.words)
        result = Result(None, [Withheld(task.path, why)] if why else [])
        if policy or task.for_gm:
            result.with_stats = draft.text
        if policy:
            if "![" in draft.text:
                links = _facts(task.path, _tidy(draft.text)).links
                result.embeds = [link.target for link in links if link.embed]
                result.embeds += unindexed_targets(draft.text)
            cut_hidden(draft, self.words, partial(stat_cuts, policy))
        above = len(task.text) - len(self.body)
        result.hidden = [(above + cut.start, above + cut.end) for cut in draft.made if cut.why]
        result.withheld += self._report(draft)
        if task.for_gm:
            result.note = self._for_gm(whole, why)
        else:
            text = _tidy(draft.text)
            facts = with_properties(_facts(task.path, text), self._shown_properties())
            result.note = RedactedNote(text, facts)
            if policy and policy.parts:
                result.traits = self._traits(policy, result.with_stats, text)
        result.targets = list(unindexed_targets(result.note.text))
        return result

    def _why_hidden(self) -> str:
        """Obsidian takes properties below a title or a comment for text."""
        head = self.task.text[: len(self.task.text) - len(self.body)]
        # YAML takes `tags: #secret` for a comment.
        tags = (tag for lines in _TAG_LINES.findall(head) for tag in re.findall(r"#\S+", lines))
        if "#" in head and (tag := next(filter(self.words.find, tags), None)):
            return f"it has the tag {tag}"
        if _MISPLACED_HINT.search(self.body) and _MISPLACED_MARK.search(Outline(self.body).prose):
            return "a line of its text says that it is a draft or not to be published"
        return ""

    def _report(self, draft: CutText) -> list[Withheld]:
        """Cuts for one reason with nothing but space between them are one."""
        text, found = draft.original, []
        line, done, end, why = self.lines_above + 1, 0, 0, ""
        for cut in sorted(cut for cut in draft.made if cut.why):
            if cut.end > end and (cut.why != why or text[end : cut.start].strip()):
                line, done, why = line + text.count("\n", done, cut.start), cut.start, cut.why
                found.append(Withheld(self.task.path, why, line))
            end = max(end, cut.end)
        return found

    def _for_gm(self, text: str, why: str) -> RedactedNote:
        draft, policy = CutText(text), self.task.policy
        cut_hidden(draft, self.words, partial(stat_cuts, policy) if policy else None)
        lines = Lines(draft.original)
        cuts = Ranges([(cut.start, cut.end) for cut in draft.made if cut.why])
        facts = with_properties(_facts(self.task.path, text), self.properties)
        return RedactedNote(text, facts, tuple(lines.span(*cut) for cut in cuts), why)

    def _shown_properties(self) -> dict[str, Any]:
        task, policy = self.task, self.task.policy
        if not task.properties:
            return {}
        shown = shown_properties(
            self.properties, task.properties, self.words, policy.hidden if policy else ()
        )
        if policy and not policy.is_open:
            shown = _without_unknown_ratings(shown, self.properties, policy)
        return _without_stats(shown, self._given(policy), policy) if policy else shown

    def _given(self, policy: StatPolicy) -> dict[str, Any]:
        """The frontmatter's traits that may be shown."""
        return _given(self.head, Note("", regions=self.task.regions), policy, self.words)

    def _traits(self, policy: StatPolicy, with_stats: str, text: str) -> dict[str, Any]:
        """One that shared a list or a table with a hidden one is cut with it, but may be shown."""
        lost: dict[str, Any] = {}
        if _tidy(with_stats) != text:
            before, after = (
                shown_traits(body_entries(read_body(each), policy), policy)
                for each in (with_stats, text)
            )
            lost = {label: value for label, value in before.items() if after.get(label) != value}
        return lost | self._given(policy)


def _given(
    head: Frontmatter | None, note: Note, policy: StatPolicy, words: SecretWords
) -> dict[str, Any]:
    pairs = head.mapping.pairs if head and head.mapping else ()
    typed = [pair for pair in pairs if not is_generated(note, *pair)]
    traits = shown_traits(property_entries(typed, policy), policy)
    return {label: public_value(value, words) for label, value in traits.items()}


def _without_stats(
    properties: dict[str, Any], traits: dict[str, Any], policy: StatPolicy
) -> dict[str, Any]:
    """A property that gathers traits may spell hidden ones in any way, so it goes whole."""
    has_hidden = bool(policy.hidden or policy.secret_details)
    return {
        name: traits.get(key_of(name)) if key_of(name) in policy.secret_details else value
        for name, value in properties.items()
        if not (has_hidden and key_of(name) in policy.vocabulary.groups)
    }


def _without_unknown_ratings(
    shown: dict[str, Any], properties: dict[str, Any], policy: StatPolicy
) -> dict[str, Any]:
    """A property that is listed for the party's sake must not give away everyone else's."""
    revealed = revealed_by(Note("", properties))
    return {
        name: value
        for name, value in shown.items()
        if key_of(name) in revealed
        or key_of(name) in policy.vocabulary
        or not is_rating(name, value)
    }


def _tidy(text: str) -> str:
    """The same whatever was cut from its ends. Below a blank line, `---` is no frontmatter."""
    blank = _BLANK_LINES.match(text)
    text = text[blank.end() if blank else 0 :].rstrip()
    # A block that was never moved says nothing of where the sheet belongs.
    text = text.removesuffix(SHEET_PLACE).rstrip()
    return "\n" * text.startswith("---") + text + "\n" * bool(text)


def _facts(path: str, text: str) -> Note:
    facts = read_note(path, text)
    if fault := next((f for f in facts.findings if f.rule == "too-large"), None):
        raise TooLargeError(fault.message, fault.span.line)
    return replace(facts, findings=(), sound=True) if facts.findings else facts
