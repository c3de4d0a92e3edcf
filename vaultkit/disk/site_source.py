"""From a vault on disk to the files of its site."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import structs

from vaultkit.checks import privacy
from vaultkit.checks.subject import Subject
from vaultkit.compiler.in_memory import run_on
from vaultkit.config import Settings
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.disk.workers import is_worth_workers, map_in_workers
from vaultkit.disk.workspace import Workspace
from vaultkit.redact.places import places_cut
from vaultkit.redact.redacted import RedactedVault, Withheld
from vaultkit.redact.vault import Memo, redact_vault
from vaultkit.site.files import Files
from vaultkit.site.look import Look
from vaultkit.site.media import media_kind
from vaultkit.site.metadata import without_metadata
from vaultkit.site.site import Site
from vaultkit.site.urls import twins
from vaultkit.vault.resolver import name_key

_SECONDS_A_TASK = 0.0005
_MOST_TRIES = 10
_TWIN = "another file or folder has the same name, with its accents encoded differently"
_SCRIPT = re.compile(rb"""[<:]script\b|\son[a-z]++\s*+=\s*+["']|["']\s*+javascript:""")


def spread(work: Callable[[Any], Any], tasks: list[Any]) -> Iterable[Any]:
    is_worth = is_worth_workers(len(tasks) * _SECONDS_A_TASK)
    return map_in_workers(work, tasks) if is_worth else map(work, tasks)


@dataclass(frozen=True)
class Built:
    files: Files
    redacted: RedactedVault
    withheld: list[Withheld]
    warnings: list[tuple[str, str]]


class SiteSource:
    def __init__(self, workspace: Workspace, publish: Sequence[str], for_gm: bool) -> None:
        """`publish` adds to the folders that the settings name."""
        self._workspace, self._publish, self._for_gm = workspace, publish, for_gm
        self._site = Site(lambda texts: run_on(texts).campaign())
        self._memo: Memo = {}

    def look(self) -> Look:
        root, settings = self._workspace.root, self._workspace.settings
        site = settings.site
        url = site.url.strip()
        if url and not url.lower().startswith(("https://", "http://")):
            raise settings.mistake("url", f'url must start with https://, as in "https://{url}"')
        return Look(
            site.title or root.name,
            url and f"{url.rstrip('/')}/",
            b"\n".join([_named_file(root, settings, "css", path, ".css") for path in site.css]),
            _named_file(root, settings, "mermaid", site.mermaid, ".js") if site.mermaid else b"",
        )

    def build(self) -> Built:
        """The workspace must have been refreshed."""
        redacted, withheld = self._redact()
        workspace, look = self._workspace, self.look()
        refused = {p: why for p in redacted.attachments if (why := _refusal(workspace.root, p))}
        refused |= dict.fromkeys(twins([*redacted.notes, *redacted.attachments]), _TWIN)
        redacted = replace(
            redacted,
            notes={path: note for path, note in redacted.notes.items() if path not in refused},
            attachments=redacted.attachments.difference(refused),
        )
        withheld = [*withheld, *(Withheld(path, refused[path]) for path in sorted(refused))]
        files = self._site.update(redacted, look, spread)
        return Built(files, redacted, withheld, self._site.warnings())

    def _redact(self) -> tuple[RedactedVault, list[Withheld]]:
        """A note that is saved meanwhile would be judged by its old properties, so it is redone."""
        workspace = self._workspace
        for _ in range(_MOST_TRIES):
            run = workspace.run
            result = redact_vault(
                run.vault,
                run.settings,
                run.campaign,
                self._folders(),
                self._for_gm,
                spread,
                symlinks=workspace.symlinks,
                memo=self._memo,
            )
            if not run.results.profiles or not workspace.refresh(check=False):
                return result
        raise CannotRunError("the vault keeps changing while it is read; try again")

    def private_links(self, built: Built) -> list[Finding]:
        """Where published text names something that players do not get."""
        run = self._workspace.run
        site = structs.replace(run.settings.site, publish=self._folders())
        settings = structs.replace(run.settings, site=site)
        names = {name_key(thing.path) for thing in built.withheld if not thing.line}
        cut = {name_key(thing.path) for thing in built.withheld if thing.line}
        places = cache(lambda path: places_cut(run.vault.text(path), self._memo[path].result))
        findings: list[Finding] = []
        for path, note in built.redacted.notes.items() if not self._for_gm else ():
            keys = ((name_key(link.target or path), link.subpath) for link in note.facts.links)
            if any(key in names or (subpath and key in cut) for key, subpath in keys):
                subject = Subject(path, run.vault, settings, run.campaign)
                found = privacy.private_links(subject, places)
                findings += run.levels.apply(found, subject.note, run.vault.text)
        return findings

    def _folders(self) -> tuple[str, ...]:
        return (*self._workspace.settings.site.publish, *self._publish)


def attachment_bytes(root: Path, attachment: str) -> bytes:
    """As players get it."""
    return without_metadata(attachment, (root / attachment).read_bytes())


def _refusal(root: Path, attachment: str) -> str:
    file = root / attachment
    if not media_kind(attachment):
        return "it is not a picture, sound, video or document"
    if os.path.islink(file):
        return "it is a link to another file, which may be outside the vault"
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return "it cannot be read"
    has_script = attachment.lower().endswith(".svg") and _SCRIPT.search(file.read_bytes())
    return "it holds a script, which would run if a player opened it" if has_script else ""


def _named_file(root: Path, settings: Settings, setting: str, typed: str, ending: str) -> bytes:
    if not typed.lower().endswith(ending):
        raise settings.mistake(setting, f'{setting} must name a {ending} file, not "{typed}"')
    try:
        return (root / os.path.expanduser(typed.replace("\\", "/"))).read_bytes()
    except OSError as error:
        raise settings.mistake(setting, f'"{typed}" cannot be read: {error.strerror}') from None
