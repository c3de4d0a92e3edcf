"""The fixes that findings about links carry."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding, Fix
from vaultkit.source import Edit, Span
from vaultkit.syntax.facts import Link
from vaultkit.vault.link_edits import LinkEditor, can_hold
from vaultkit.vault.link_forms import form_of, respelt
from vaultkit.vault.protection import is_protected
from vaultkit.vault.resolver import fold, is_canvas, is_note, note_name
from vaultkit.vault.triage import Diagnosis, diagnose

PROTECTED = "fix leaves this note alone, as it has vaultkit-write: false"
_PLAIN_NAME = re.compile(r"\w[\w .-]*")


class Repairs:
    """For one note."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    @cached_property
    def editor(self) -> LinkEditor:
        return LinkEditor(self._subject.vault.text(self._subject.path))

    def target_for(self, link: Link, path: str) -> str | None:
        """How the link would spell the way to `path`."""
        subject = self._subject
        form = form_of(link, None, subject.path, subject.settings.link_format)
        target = respelt(subject.vault, link, form, path, subject.path)
        return target if target and can_hold(link, target) else None

    def offer(self, finding: Finding, edits: Iterable[Edit], safe: bool) -> Finding:
        note = self._subject.note
        if is_protected(note):
            return replace(finding, advice=f"{finding.advice} ({PROTECTED})")
        if not (note.sound or is_canvas(note.path)):
            return finding
        return replace(finding, fix=Fix(tuple(edits), safe), fixable=True)

    def retarget(self, finding: Finding, link: Link, diagnosis: Diagnosis) -> Finding:
        """With a fix, if only one file can be meant."""
        reason, meant = diagnosis
        target = self.target_for(link, meant[0]) if len(meant) == 1 else None
        if target is None:
            return finding
        if reason == "alias" and self._would_tell(meant[0]):
            advice = "that note is hidden from players, and a link here would show them its name"
            return replace(finding, advice=advice)
        words = link.target if reason == "alias" else ""
        edits = self.editor.target(link, target, words)
        return self.offer(finding, edits, safe=reason in ("moved", "alias"))

    def _would_tell(self, path: str) -> bool:
        from vaultkit.redact.notes import why_hidden

        subject = self._subject
        if not why_hidden(subject.vault.note(path), subject.settings):
            return False
        is_player = subject.may_have_kind and subject.campaign.is_player(subject.path)
        return is_player or not why_hidden(subject.note, subject.settings)


def with_reference_fix(subject: Subject, finding: Finding, target: str) -> Finding:
    """For a finding that a sheet names `target`, which is no note."""
    finding = replace(finding, cause=f'there is no note "{target}"')
    diagnosis = diagnose(subject.vault, target)
    if diagnosis.reason == "unwritten":
        diagnosis = Diagnosis("misspelt", _longer_names(subject, target))
    if len(diagnosis.meant) != 1 or not is_note(diagnosis.meant[0]):
        return finding
    name, line, repairs = note_name(diagnosis.meant[0]), finding.span.line, Repairs(subject)
    finding = replace(finding, advice=f'if it means "{name}", write that')
    links = [link for link in subject.note.links if link.target == target]
    if later := [link for link in links if link.span >= Span.at(line, finding.span.column)]:
        near = later[0].span.line <= finding.span.end_line + 1
        return repairs.retarget(finding, later[0], diagnosis) if near else finding
    typed = subject.vault.text(subject.path).split("\n", line)[line - 1]
    places = list(re.finditer(rf"(?<!\w){re.escape(target)}(?!\w)", typed))
    if len(places) != 1 or not _PLAIN_NAME.fullmatch(name):
        return finding
    edit = Edit(Span.at(line, places[0].start() + 1, len(target)), name)
    return repairs.offer(finding, [edit], safe=False)


def _longer_names(subject: Subject, target: str) -> list[str]:
    """A rename that Obsidian did not follow has most often added a word or two."""
    words = f" {fold(note_name(target))} "
    notes = (path for path in subject.vault.files() if is_note(path) and path != subject.path)
    return [path for path in notes if words in f" {fold(note_name(path))} "]
