"""The findings as Markdown, for the health block. It gives no line, as lines move."""

import re
from dataclasses import dataclass
from itertools import groupby

from vaultkit.blocks.markdown import escape
from vaultkit.blocks.templates import render
from vaultkit.config import LinkFormat
from vaultkit.diagnostics import SEVERITIES, Finding
from vaultkit.report.findings import NOUNS, clipped, totals
from vaultkit.report.grouping import Group, choose
from vaultkit.vault.index import Vault
from vaultkit.vault.link_writing import write_link
from vaultkit.vault.resolver import note_name
from vaultkit.wording import counted, listed

_MOST_ENTRIES = 25
_MOST_LINKS = 5
_MOST_RULES = 12
_LONGEST_TEXT = 300
_PLAIN_HEADING = re.compile(r"[\w '’,.!?()-]+")


@dataclass(frozen=True)
class Entry:
    link: str
    message: str
    advice: str
    also: str


@dataclass(frozen=True)
class Section:
    severity: str
    title: str
    entries: list[Entry]
    rest: str


def health_body(
    findings: list[Finding], held: int, vault: Vault, link_format: LinkFormat, path: str
) -> str:
    """For the note at `path`. `held` is how many findings the baseline holds back."""

    def link(finding: Finding) -> str:
        if vault.resolve(f"/{finding.path}", path) != finding.path:
            return escape(finding.path)
        heading = _heading_above(finding, vault)
        words = escape(note_name(finding.path)) if heading else ""
        return write_link(vault, link_format, finding.path, path, words, heading)

    def entry(group: Group) -> Entry:
        first, *others = (next(in_note) for _, in_note in groupby(group, lambda f: f.path))
        links = [link(finding) for finding in others[:_MOST_LINKS]]
        if unlisted := others[_MOST_LINKS:]:
            links.append(counted(len(unlisted), "more note"))
        message, advice = (escape(clipped(t, _LONGEST_TEXT)) for t in (first.message, first.advice))
        times = f" ({len(group):,} times)" if len(group) > 1 else ""
        return Entry(link(first), message + times, advice, listed(links))

    groups, rest = choose(findings, _MOST_ENTRIES, lambda _: 1)
    sections = []
    for level in SEVERITIES:
        if count := sum(finding.severity == level for finding in findings):
            entries = [entry(group) for group in groups if group[0].severity == level]
            left_out = [f"{n:,} {escape(rule)}" for its, rule, n in rest if its == level]
            title = counted(count, NOUNS[level])
            sections.append(Section(level, title, entries, listed(left_out[:_MOST_RULES])))
    return render("health", totals=totals(findings), sections=sections, held=held)


def _heading_above(finding: Finding, vault: Vault) -> str:
    """Empty unless a link can be trusted to reach it."""
    above = [h for h in vault.note(finding.path).headings if h.span.line <= finding.span.line]
    if not above or not _PLAIN_HEADING.fullmatch(above[-1].text):
        return ""
    return above[-1].text if vault.anchors(finding.path).find(above[-1].text) == above[-1] else ""
