"""Dataview queries that the site cannot answer in full, and code that it never runs."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from vaultkit.checks.rule import Rule, note
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.query.scripts import is_query, plugin_of
from vaultkit.source import Span
from vaultkit.syntax.facts import Script
from vaultkit.vault.index import Vault
from vaultkit.wording import counted, listed

if TYPE_CHECKING:
    from vaultkit.query.views import Publication

RULES = (
    Rule(
        "unsupported-query",
        "warning",
        "A Dataview query cannot be answered.",
        "It has a mistake, or uses a part of Dataview that vaultkit lacks, or is published and "
        "reads a name that no published note shows. The site has a placeholder there, and never "
        "a table that could be wrong.",
        {"Log.md": "```dataview\nCALENDAR played\n```\n"},
    ),
    Rule(
        "hidden-property",
        "warning",
        "A published query reads a property that players may not see.",
        "Properties, even tags and the links in them, are hidden from players unless they are "
        "listed in [site] properties, so the site's answer is not the one in Obsidian. Listing "
        "a property shows it on every published note. Until vaultkit.toml sets something, this "
        "is only a remark.",
        {
            "vaultkit.toml": '[site]\ntitle = "Ours"',
            "Cast.md": note("publish: true", "```dataview\nTABLE job\n```\n"),
            "Orla.md": note("publish: true\njob: baker"),
        },
    ),
    Rule(
        "unsupported-plugin",
        "info",
        "A note has code for a plugin, which vaultkit never runs.",
        "DataviewJS and Meta Bind work only inside Obsidian. The site has a placeholder there.",
        {"Log.md": "```dataviewjs\ndv.list([1])\n```\n"},
    ),
)


def check(subject: Subject) -> Iterator[Finding]:
    if subject.note.scripts:
        yield from _plugins(subject)
        if queries := [script for script in subject.note.scripts if is_query(script)]:
            yield from _queries(subject, queries)


def _plugins(subject: Subject) -> Iterator[Finding]:
    uses: dict[str, list[Span]] = {}
    for script in subject.note.scripts:
        if plugin := plugin_of(script):
            uses.setdefault(plugin, []).append(script.span)
    for plugin, spans in uses.items():
        others = f" and in {counted(len(spans) - 1, 'more place')}" if len(spans) > 1 else ""
        message = f"{plugin} is never run, so the site has a placeholder here{others}"
        yield subject.finding(min(spans), "unsupported-plugin", message)


def _queries(subject: Subject, scripts: list[Script]) -> list[Finding]:
    publication = _publication(subject)
    with publication.whole.recording():
        return [finding for script in scripts if (finding := _query(subject, script, publication))]


def _query(subject: Subject, script: Script, publication: Publication) -> Finding | None:
    from vaultkit.query.answering import answer_to, read_query
    from vaultkit.query.answers import Unanswered
    from vaultkit.query.hidden_properties import shortfall
    from vaultkit.query.pages import Pages
    from vaultkit.query.reading import may_fail

    def unsupported(message: str) -> Finding:
        advice = "the site has a placeholder here until the query is changed"
        return subject.finding(script.span, "unsupported-query", message, advice)

    path, query = subject.path, read_query(script.text, script.inline)
    if isinstance(query, Unanswered):
        return unsupported(f"this query cannot be answered: {query.reason}")
    if may_fail(query):
        answer = answer_to(query, Pages(publication.whole, False), path)
        if isinstance(answer, Unanswered):
            return unsupported(f"this query cannot be answered: {answer.reason}")
    if not publication.note(path):
        return None
    needed, fault = shortfall(query, path, publication, subject.settings.site.properties)
    if not (needed or fault) or publication.hidden_places(path)(script.span):
        return None
    if fault:
        # As with the other warnings about the site, it waits until the vault has settings.
        message = f"this query cannot be answered for players: {fault}"
        return unsupported(message) if subject.settings.is_set_up else None
    return _hidden_property(subject, script, needed)


def _hidden_property(subject: Subject, script: Script, needed: list[str]) -> Finding:
    names = listed(f'"{name}"' for name in needed)
    properties = "property" if len(needed) == 1 else "properties"
    message = f"this query reads the {properties} {names}, which players may not see"
    setting = json.dumps([*subject.settings.site.properties, *needed], ensure_ascii=False)
    advice = f"if that is no secret, set properties = {setting} under [site] in vaultkit.toml"
    return Finding(subject.path, script.span, "hidden-property", message, advice, cause=names)


@lru_cache(maxsize=1)
def _shared(_: Vault) -> list[Publication]:
    """One run's notes share the indexes."""
    return []


def _publication(subject: Subject) -> Publication:
    from vaultkit.query.views import Publication, WholeVault
    from vaultkit.redact.notes import is_published

    vault, settings = subject.vault, subject.settings

    if not (shared := _shared(vault)):
        whole, places = WholeVault(vault), subject.hidden_places
        shared.append(Publication(whole, settings, lambda n: is_published(n, settings), places))
    return shared[0]
