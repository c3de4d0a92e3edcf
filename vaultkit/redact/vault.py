"""From the whole vault to the vault as players may see it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from vaultkit.config import SETTINGS_FILE, Settings, folder_prefix
from vaultkit.diagnostics import CannotRunError
from vaultkit.redact.memo import Memo as Memo
from vaultkit.redact.memo import Verdict
from vaultkit.redact.note import Result, Task, redact_note
from vaultkit.redact.notes import is_chosen, why_path_is_hidden, why_withheld
from vaultkit.redact.policy import Policies, StatPolicy
from vaultkit.redact.properties import shown_properties
from vaultkit.redact.redacted import MapTasks, RedactedNote, RedactedVault, ShownSheet, Withheld
from vaultkit.redact.sheet_texts import SheetTexts, gm_texts
from vaultkit.redact.unmarked import Candidate, UnmarkedSheets
from vaultkit.redact.words import secret_words
from vaultkit.rulebook.definitions import Place
from vaultkit.rulebook.rules import RULES_KIND
from vaultkit.sheets.campaign import Campaign
from vaultkit.syntax.facts import Note
from vaultkit.syntax.positions import Lines, Ranges
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import fold, is_note
from vaultkit.wording import did_you_mean, key_of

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
        self.map_tasks, self.memo = map_tasks, {} if memo is None else memo
        self.policies = Policies(campaign, self._is_hidden)
        self.results: dict[str, Result] = {}
        self.applied: dict[str, StatPolicy] = {}
        self.withheld: list[Withheld] = []
        self.why: dict[str, str] = {}
        """Why players do not get a note."""

    def redacted(self) -> RedactedVault:
        paths = sorted(filter(is_note, self.vault.files()))
        self._judge(paths)
        verdicts = self.memo
        self.why = {path: why for path in paths if (why := verdicts[path].why_hidden)}
        self.why |= {path: _LINKED_FILE for path in self.symlinks if path in verdicts}
        pages = [path for path in paths if verdicts[path].is_rulebook and path not in self.why]
        unchosen = {path for path in paths if not verdicts[path].is_chosen}
        # The rules come first: what a hidden one computes is hidden on every sheet.
        self._redact(dict.fromkeys(pages))
        others = [p for p in paths if p not in self.results and not verdicts[p].note.drawing]
        wanted = [p for p in others if self.for_gm or not (p in self.why or p in unchosen)]
        with_stats = {
            p: self.policies.of(verdicts[p].note) for p in wanted if verdicts[p].has_stats
        }
        self._redact(dict.fromkeys(wanted) | with_stats)
        sheets = {p: policy for p, policy in self.applied.items() if self.campaign.kind(p)}
        self._redact_lenders(self.applied.keys() - self.why.keys() - unchosen)
        unmarked = self._redact_unmarked([p for p in wanted if not verdicts[p].has_stats])
        self._redact_lenders(unmarked - self.why.keys() - unchosen)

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

    def _judge(self, paths: list[str]) -> None:
        """A note that has not changed is the same object, and keeps its verdict."""
        settings, policies, memo = self.settings, self.policies, self.memo
        kinds = object() if policies.are_broken else tuple(self.campaign.rules.kinds)
        grounds = settings, self.folders, kinds
        for gone in memo.keys() - set(paths):
            del memo[gone]
        for path in paths:
            note, old = self.vault.note(path), memo.get(path)
            if old is None or old.note is not note or old.grounds != grounds:
                memo[path] = Verdict(
                    note,
                    grounds,
                    why_withheld(note, settings)
                    or (_BROKEN_RULES if policies.cannot_be_judged(note) else None),
                    is_chosen(note, self.folders),
                    self.campaign.kind(path) == RULES_KIND,
                    policies.kind(note) is not None,
                    old.done if old else [],
                )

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
            known = self.memo[path].done
            if kept := next((result for done, result in known if done == task), None):
                self._take(task, kept)
            else:
                tasks.append(task)
        for task, result in zip(tasks, self.map_tasks(redact_note, tasks), strict=True):
            self._take(task, result)
            del self.memo[task.path].done[:-1]
            self.memo[task.path].done.append((task, result))

    def _take(self, task: Task, result: Result) -> None:
        self.results[task.path] = self.memo[task.path].result = result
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

    def _redact_unmarked(self, paths: list[str]) -> set[str]:
        """Those that hold a sheet lose their stats. An untyped one that lends them has its rule."""
        doubtful = [
            path
            for path in paths
            if not self.memo[path].is_rulebook
            and (path not in self.applied or self.memo[path].note.property("type"))
        ]
        stricter: dict[str, StatPolicy | None] = {}
        for path in self._holding_sheets(doubtful):
            if self.policies.are_broken:
                self.why.setdefault(path, _BROKEN_RULES)
            else:
                policy = self.policies.of_unmarked(self.memo[path].note)
                stricter[path] = policy & self.applied[path] if path in self.applied else policy
        self._redact(stricter)
        return set(stricter)

    def _holding_sheets(self, paths: list[str]) -> list[str]:
        rules, memo, due = self.campaign.rules, self.memo, {}
        for path in paths:
            result, test = self.results[path], memo[path].sheet_test
            text = result.with_stats or (result.note.text if result.note else "")
            if test is None or test[0] is not rules or test[1] != text:
                due[path] = self._candidate(memo[path].note, text)
        if due:
            judge = UnmarkedSheets(
                self.campaign, self.policies.general_kinds, self.policies.are_broken
            )
            answers = self.map_tasks(judge.holds_one, list(due.values()))
            for (path, candidate), holds in zip(due.items(), answers, strict=True):
                memo[path].sheet_test = rules, candidate.body, holds
        return [path for path in paths if (test := memo[path].sheet_test) and test[2]]

    def _candidate(self, note: Note, text: str) -> Candidate:
        listed, secrets = self.settings.site.properties, self.settings.secrets
        shown = shown_properties(note.properties, listed, secret_words(secrets)) if listed else {}
        return Candidate(shown, text, bool(note.property("type")))

    def _attachments(self, notes: dict[str, RedactedNote]) -> frozenset[str]:
        """Links resolve in the whole vault, so that a hidden file gives way to no namesake."""
        used = {
            self.vault.resolve(target, path)
            for path, note in notes.items()
            for target in (*[link.target for link in note.facts.links], *self.results[path].targets)
            if "." in target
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
