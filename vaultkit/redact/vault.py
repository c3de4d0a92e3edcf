"""From the whole vault to the vault as players may see it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from vaultkit.config import SETTINGS_FILE, Settings, folder_prefix
from vaultkit.diagnostics import CannotRunError
from vaultkit.redact.note import Result, Task, redact_note
from vaultkit.redact.notes import is_chosen, why_path_is_hidden, why_withheld
from vaultkit.redact.policy import Policies, StatPolicy
from vaultkit.redact.redacted import RedactedNote, RedactedVault, ShownSheet, Withheld
from vaultkit.redact.sheet_texts import SheetTexts, gm_texts
from vaultkit.rulebook.definitions import Place
from vaultkit.rulebook.rules import RULES_KIND
from vaultkit.sheets.campaign import Campaign
from vaultkit.syntax.positions import Lines, Ranges
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import fold, is_note
from vaultkit.wording import did_you_mean, key_of

MapTasks = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
Memo = dict[str, list[tuple[Task, Result]]]
"""Kept from one call to the next, it lets only the notes that have changed be redacted again."""

NOT_CHOSEN = "it is not chosen"
_NEVER_PUBLISHED = (".canvas", ".base", ".excalidraw", SETTINGS_FILE)
_LINKED_FILE = "it is a link to another file, which may be hidden"
_BROKEN_RULES = "a rulebook page has an error, so its stats cannot be told from its text"


def redact_vault(
    vault: Vault,
    settings: Settings,
    campaign: Callable[[], Campaign],
    publish: Sequence[str],
    for_gm: bool = False,
    map_tasks: MapTasks = map,
    *,
    symlinks: Collection[str] = (),
    memo: Memo | None = None,
) -> tuple[RedactedVault, list[Withheld]]:
    """`publish` names folders. `symlinks` has the files that are links to other files."""
    folders = _folders(publish, vault, settings)
    redactor = _Redactor(campaign(), folders, for_gm, map_tasks, symlinks, memo)
    redacted = redactor.redacted()
    return redacted, sorted(redactor.withheld, key=lambda each: (each.path, each.line))


def _folders(publish: Sequence[str], vault: Vault, settings: Settings) -> tuple[str, ...]:
    folders = {
        "/".join(steps[:depth])
        for steps in {tuple(path.split("/")[:-1]) for path in vault.files()}
        for depth in range(1, len(steps) + 1)
    }
    known = {f"{fold(folder)}/" for folder in folders}
    for folder in publish:
        is_whole_vault = not folder_prefix(folder) and folder.strip()
        if not is_whole_vault and folder_prefix(folder) not in known:
            hint = did_you_mean(folder, folders) or '; name one from the root, or "." for all'
            message = f'there is no folder "{folder}" to publish{hint}'
            if folder in settings.site.publish:
                raise settings.mistake(folder or "publish", message)
            raise CannotRunError(message)
    return tuple(map(folder_prefix, publish))


class _Redactor:
    def __init__(
        self,
        campaign: Campaign,
        folders: tuple[str, ...],
        for_gm: bool,
        map_tasks: MapTasks,
        symlinks: Collection[str],
        memo: Memo | None,
    ) -> None:
        self.campaign, self.vault, self.settings = campaign, campaign.vault, campaign.settings
        self.folders, self.for_gm, self.symlinks = folders, for_gm, symlinks
        self.map_tasks, self.memo = map_tasks, memo
        self.policies = Policies(campaign, self._is_hidden)
        self.results: dict[str, Result] = {}
        self.applied: dict[str, StatPolicy] = {}
        self.withheld: list[Withheld] = []
        self.why: dict[str, str] = {}
        """Why players do not get a note."""

    def redacted(self) -> RedactedVault:
        paths = sorted(filter(is_note, self.vault.files()))
        self.why = {path: why for path in paths if (why := self._why_hidden(path))}
        pages = [p for p in paths if self.campaign.kind(p) == RULES_KIND and p not in self.why]
        unchosen = {p for p in paths if not is_chosen(self.vault.note(p), self.folders)}
        # The rules come first: what a hidden one computes is hidden on every sheet.
        self._redact(dict.fromkeys(pages))
        others = [p for p in paths if p not in self.results and not self.vault.note(p).drawing]
        wanted = [p for p in others if self.for_gm or not (p in self.why or p in unchosen)]
        self._redact({path: self.policies.of(self.vault.note(path)) for path in wanted})
        sheets = {p: policy for p, policy in self.applied.items() if self.campaign.kind(p)}
        self._redact_lenders({p for p in self.applied if p not in self.why and p not in unchosen})

        public = {
            path: result
            for path, result in self.results.items()
            if path not in self.why and (path not in unchosen or path in pages)
        }
        pages = [page for page in pages if page in public]
        small = SheetTexts(self.campaign, public, pages)
        small.add_sheets(
            {p: policy for p, policy in sheets.items() if policy.parts and p in public}
        )
        unchosen -= set(small.pages_in_use())
        self.why = dict.fromkeys(unchosen, NOT_CHOSEN) | self.why
        self.withheld += [Withheld(path, why) for path, why in self.why.items()]
        for path in public.keys() - unchosen:
            self.withheld += public[path].withheld
        if self.for_gm:
            return self._for_gm(paths, sheets)
        texts = small.texts([page for page in pages if page not in unchosen], unchosen)
        notes = {
            path: replace(note, sheet=small.shown[path]) if path in small.shown else note
            for path in paths
            if path not in self.why and (note := public[path].note)
        }
        systems = tuple(sorted(small.systems))
        return RedactedVault(notes, self._attachments(notes), False, texts, systems)

    def _why_hidden(self, path: str) -> str | None:
        note = self.vault.note(path)
        if why := why_withheld(note, self.settings):
            return why
        if path in self.symlinks:
            return _LINKED_FILE
        return _BROKEN_RULES if self.policies.cannot_be_judged(note) else None

    def _is_hidden(self, place: Place) -> bool:
        if place.built_in:
            return False
        if place.path in self.why or place.path not in self.results:
            return True
        hidden = self.results[place.path].hidden
        return bool(hidden) and Lines(self.vault.text(place.path)).offsets(place.span)[0] in Ranges(
            hidden
        )

    def _redact(self, policies: dict[str, StatPolicy | None]) -> None:
        tasks = []
        for path, policy in policies.items():
            regions = self.vault.note(path).regions if policy else ()
            text, secrets, site = self.vault.text(path), self.settings.secrets, self.settings.site
            task = Task(path, text, secrets, site.properties, policy, regions, self.for_gm)
            known = (self.memo or {}).get(path, ())
            if kept := next((result for done, result in known if done == task), None):
                self._take(task, kept)
            else:
                tasks.append(task)
        for task, result in zip(tasks, self.map_tasks(redact_note, tasks), strict=True):
            self._take(task, result)
            if self.memo is not None:
                # A note that lends its stats is redacted twice.
                self.memo[task.path] = [*self.memo.get(task.path, ())[-1:], (task, result)]

    def _take(self, task: Task, result: Result) -> None:
        self.results[task.path] = result
        if task.policy:
            self.applied[task.path] = task.policy
        if result.withheld and not result.withheld[0].line:
            self.why.setdefault(task.path, result.withheld[0].why)

    def _redact_lenders(self, borrowers: set[str]) -> None:
        """Stats that a published sheet embeds from another note are its own, there too."""
        while borrowers:
            stricter: dict[str, StatPolicy | None] = {}
            for path in sorted(borrowers):
                for target in self.results[path].embeds:
                    lender = self.vault.resolve(target, path) or ""
                    if lender in self.results and not self.campaign.kind(lender):
                        old = stricter.get(lender) or self.applied.get(lender)
                        new = self.applied[path] & old if old else self.applied[path]
                        if new != old:
                            stricter[lender] = new
            self._redact(stricter)
            borrowers = set(stricter)

    def _attachments(self, notes: dict[str, RedactedNote]) -> frozenset[str]:
        """Links resolve in the whole vault, so that a hidden file gives way to no namesake."""
        used = {
            self.vault.resolve(target, path)
            for path, note in notes.items()
            for target in {*(link.target for link in note.facts.links), *self.results[path].targets}
        }
        files = set()
        for path in used:
            if path and not is_note(path) and not fold(path).endswith(_NEVER_PUBLISHED):
                why = why_path_is_hidden(path, self.settings)
                if why := why or (_LINKED_FILE if path in self.symlinks else None):
                    self.withheld.append(Withheld(path, why))
                if self.for_gm or not why:
                    files.add(path)
        return frozenset(files)

    def _for_gm(self, paths: list[str], sheets: dict[str, StatPolicy]) -> RedactedVault:
        notes = {}
        systems = set(map(key_of, self.settings.system))
        for path in paths:
            if path in self.results and (note := self.results[path].note):
                notes[path] = replace(note, why_hidden=self.why.get(path, ""))
                if path in sheets and (sheet := self.campaign.sheet(path)):
                    systems.update(sheet.ruleset.systems)
                    shown = ShownSheet(frozenset([*sheet.fields, *sheet.values]), is_whole=True)
                    notes[path] = replace(notes[path], sheet=shown)
        known = self.campaign.rules.systems
        systems &= known.keys()
        systems |= {ancestor for key in systems for ancestor in known[key].ancestors}
        texts = gm_texts(self.campaign, notes)
        return RedactedVault(notes, self._attachments(notes), True, texts, tuple(sorted(systems)))
