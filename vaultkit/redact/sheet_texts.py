"""The small vault from which the site works out the sheets that players may see."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from vaultkit.config import SETTINGS_FILE
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.values import is_number, shown
from vaultkit.redact.note import Result
from vaultkit.redact.policy import STATBLOCK, StatPolicy
from vaultkit.redact.properties import frontmatter_of
from vaultkit.redact.redacted import RedactedNote, ShownSheet
from vaultkit.rulebook.definitions import Field
from vaultkit.rulebook.loader import load_rules
from vaultkit.rulebook.rules import RULES_KIND
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.sheet import Sheet
from vaultkit.syntax.inline.wikilink import WIKILINK, split_destination
from vaultkit.vault.index import vault_of_texts
from vaultkit.vault.properties import words_of
from vaultkit.vault.resolver import Resolver
from vaultkit.wording import key_of

WITHHELD = "withheld"
"""Stands for a number. It cannot be read as one, so the trait is unknown and never taken as 0."""


class SheetTexts:
    """`results` has the published notes, and the rulebook pages that would be if in use."""

    def __init__(self, campaign: Campaign, results: Mapping[str, Result], pages: list[str]) -> None:
        self._campaign, self._results, self._pages = campaign, results, pages
        self._resolver = Resolver(results)
        self._heads: dict[str, dict[str, Any]] = {}
        self.shown: dict[str, ShownSheet] = {}
        self.systems = {key_of(name) for name in campaign.settings.system}

    def add_sheets(self, policies: Mapping[str, StatPolicy]) -> None:
        campaign = self._campaign
        for path in policies:
            head = {"type": campaign.kind(path), "system": self._property(path, "system")}
            self._heads[path] = head | self._results[path].traits
        # A whole sheet is read from what is public alone, so that nothing hidden picks its system.
        public = self._campaign_on(self._texts(list(policies)))
        for path, policy in policies.items():
            sheet = public.sheet(path) if policy.is_open else self._with_stats(path)
            if sheet:
                self._add(sheet, policy)
            else:
                del self._heads[path]
        known = campaign.rules.systems
        self.systems &= known.keys()
        self.systems |= {ancestor for key in self.systems for ancestor in known[key].ancestors}

    def _property(self, path: str, name: str) -> list[str]:
        return words_of(self._campaign.vault.note(path).property(name))

    def _campaign_on(self, texts: Mapping[str, str]) -> Campaign:
        whole = self._campaign
        return Campaign(vault_of_texts(texts), whole.rules, whole.settings, dict)

    def _with_stats(self, path: str) -> Sheet | None:
        """All of a sheet but what stands in hidden text."""
        lenders = filter(None, (self._resolve(t, path) for t in self._results[path].embeds))
        note = self._campaign.vault.note
        texts = {
            each: frontmatter_of(note(each).properties) + self._results[each].with_stats
            for each in (path, *lenders)
        }
        return self._campaign_on(texts).sheet(path)

    def _add(self, sheet: Sheet, policy: StatPolicy) -> None:
        rules, path = self._campaign.rules, sheet.path
        head, systems = self._heads[path], list(sheet.ruleset.systems)
        if not policy.is_open:
            shapes = {key: rules.ruleset((key,), head["type"]).shape for key in systems}
            systems = [k for k, s in shapes.items() if policy.parts & {*s.fields, *s.values}]
            if not systems:
                del self._heads[path]
                return
        shape = rules.ruleset(tuple(systems), head["type"]).shape
        head["system"] = systems
        for key, field in shape.fields.items():
            if _is_withheld(key, field, policy):
                head[key] = WITHHELD
        parts = (policy.parts - {STATBLOCK}) & {*shape.fields, *shape.values}
        values = {} if policy.is_open else dict(self._revealed_values(sheet, parts))
        self.shown[path] = ShownSheet(parts, policy.is_open, values)
        self.systems.update(systems)

    def _revealed_values(
        self, sheet: Sheet, parts: frozenset[str]
    ) -> Iterator[tuple[str, int | str]]:
        """Each is the GM's own number, or says that it rests on a default, naming no trait."""
        real = self._campaign.sheet(sheet.path)
        for key in sorted(parts & sheet.values.keys()):
            try:
                with sheet.campaign.memo.assumptions as assumed:
                    value = sheet.member(key)
            except UnknownError:
                continue
            if not (is_number(value) or isinstance(value, str)):
                continue
            if assumed:
                yield key, f"{shown(value)} (assuming a missing trait)"
            elif real is not None and real.has(key) and real.known(key) == value:
                yield key, value if isinstance(value, int) else shown(value)

    def pages_in_use(self) -> list[str]:
        return [path for path in self._pages if self._system_of(path) in self.systems]

    def _system_of(self, page: str) -> str:
        names = self._property(page, "system") or self._property(page, "extends")
        return key_of(names[0]) if names else ""

    def texts(self, pages: list[str], unpublished: set[str]) -> dict[str, str]:
        self._results = {p: r for p, r in self._results.items() if p not in unpublished}
        self._resolver = Resolver(self._results)
        for page in pages:
            names = ("system", "extends", "replaces")
            given = {name: words for name in names if (words := self._property(page, name))}
            self._heads[page] = {"type": RULES_KIND} | given
        texts = self._texts(sorted(self._heads))
        # A system that only a hidden page defines is not there to be named.
        known = load_rules(vault_of_texts(texts), pages).systems if self._pages else None
        known = self._campaign.rules.systems if known is None else known
        self.systems &= known.keys()
        systems = [name for name in self._campaign.settings.system if key_of(name) in known]
        return texts | {SETTINGS_FILE: f"system = {json.dumps(systems, ensure_ascii=False)}\n"}

    def _resolve(self, target: str, source: str) -> str | None:
        return next(iter(self._resolver.best_matches(target, source)), None)

    def _texts(self, paths: list[str]) -> dict[str, str]:
        """With the notes that they link or name, for the stats and tables that those may lend."""
        texts = {path: frontmatter_of(self._heads[path]) + self._body(path) for path in paths}
        linked = {}
        for path, text in texts.items():
            for name in _names(text, self._results[path].note, self._heads[path]):
                if other := self._resolve(name, path):
                    traits = self._results[other].traits
                    linked[other] = frontmatter_of(traits) + self._body(other)
        return dict(sorted((linked | texts).items()))

    def _body(self, path: str) -> str:
        note = self._results[path].note
        return note.text if note else ""


def _is_withheld(key: str, field: Field, policy: StatPolicy) -> bool:
    return field.type == "number" and key not in policy.parts


def gm_texts(campaign: Campaign, notes: Mapping[str, RedactedNote]) -> dict[str, str]:
    """For the GM's copy: each note that has a kind as it is typed, and the notes that it names."""
    vault, settings = campaign.vault, campaign.settings
    paths = [path for path in notes if campaign.kind(path)]
    for path in paths.copy():
        names = _names(vault.text(path), notes[path], vault.note(path).properties)
        paths += filter(None, (vault.resolve(name, path) for name in names))
    texts = {path: vault.text(path) for path in sorted(set(paths)) if path in notes}
    return texts | {SETTINGS_FILE: settings.text}


def _names(text: str, note: RedactedNote | None, properties: Mapping[str, Any]) -> set[str]:
    """Whatever may name another note: a link, even in a fence, or a property's plain words."""
    names = [link[1].partition("|")[0].rstrip("\\") for link in WIKILINK.finditer(text)]
    names += words_of(list(properties.values()))
    names += [link.target for link in note.facts.links] if note else []
    return {split_destination(name)[0] for name in names}
