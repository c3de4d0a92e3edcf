"""What a vault holds: its characters, their game, its templates and its secrets."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from vaultkit.config import folder_prefix
from vaultkit.redact.notes import why_hidden
from vaultkit.redact.words import secret_word_finder
from vaultkit.setup.fit import Fit, find_fit, misfits, supposing
from vaultkit.setup.names import CHARACTER, folder_kind, folders_around, words_in
from vaultkit.sheets.campaign import Campaign
from vaultkit.vault.resolver import folder_of, is_note


@dataclass(frozen=True)
class Cast:
    """A folder of characters."""

    folder: str
    kind: str
    notes: int
    told_by: Literal["type", "settings", "name", "traits"]


@dataclass(frozen=True)
class Private:
    folders: Counter[str]
    notes: list[str]
    """Hidden as a whole, outside those folders."""
    with_sections: list[str]


@dataclass(frozen=True)
class Survey:
    notes: int
    casts: list[Cast]
    kinds: dict[str, str]
    """What `[kinds]` lacks."""
    strays: list[str]
    """Notes with traits that nothing would give a kind."""
    systems: dict[str, int]
    """By name, with how many notes each fits."""
    is_marked: bool
    """The notes show their system, and do not merely share its traits."""
    misfits: list[str]
    templates: Counter[str]
    unnamed_templates: dict[str, bool]
    """Folders of templates that are not known as such, and whether their blanks break a note."""
    private: Private


def survey(campaign: Campaign) -> Survey:
    settings, rules = campaign.settings, campaign.rules
    every = sorted(filter(is_note, campaign.vault.files()))
    notes = [path for path in every if not settings.is_excluded(path)]
    unnamed = _unnamed_templates(campaign, notes)
    prefixes = tuple(f"{folder}/" for folder in unnamed)
    notes = [path for path in notes if not path.startswith(prefixes)]

    fit = find_fit(campaign, notes)
    guessed = _guessed_casts(campaign, notes, fit)
    kinds = {cast.folder: cast.kind for cast in guessed}
    systems = fit.systems().most_common()
    trial = supposing(campaign, {**settings.kinds, **kinds}, tuple(key for key, _ in systems))
    templates = (path for path in every if settings.is_template(path))
    return Survey(
        notes=len(every),
        casts=sorted(_known_casts(campaign, notes) + guessed, key=lambda cast: -cast.notes),
        kinds=kinds,
        strays=[path for path in fit.marked if trial.kind(path) is None],
        systems={rules.systems[key].name: count for key, count in systems},
        is_marked=bool(fit.marked),
        misfits=misfits(trial, notes, fit) if fit.marked else [],
        templates=Counter(
            next(f for f in folders_around(path) if settings.is_template(f"{f}/"))
            for path in templates
        ),
        unnamed_templates=unnamed,
        private=_private(campaign, notes),
    )


def _known_casts(campaign: Campaign, notes: list[str]) -> list[Cast]:
    found: Counter[tuple[str, str, bool]] = Counter()
    for path in notes:
        if (kind := campaign.kind(path)) and CHARACTER in campaign.rules.lineage(kind):
            is_typed = campaign.vault.note(path).property("type") is not None
            found[folder_of(path), kind, is_typed] += 1
    return [
        Cast(folder, kind, count, "type" if is_typed else "settings")
        for (folder, kind, is_typed), count in found.items()
    ]


def _guessed_casts(campaign: Campaign, notes: list[str], fit: Fit) -> list[Cast]:
    """Each note with no kind goes to the innermost folder that looks like one of characters."""
    rules = campaign.rules
    loose = [path for path in notes if campaign.kind(path) is None]
    inside, directly = defaultdict(list), defaultdict(list)
    for path in loose:
        directly[folder_of(path)].append(path)
        for folder in folders_around(path):
            inside[folder].append(path)
    named = {}
    for folder, paths in inside.items():
        kind = folder_kind(folder, rules)
        if kind and CHARACTER in rules.lineage(kind):
            # A type that no system knows, such as a quest's, speaks against the folder's name.
            typed = sum(campaign.vault.note(path).property("type") is not None for path in paths)
            if 2 * typed <= len(paths):
                named[folder] = kind
    with_traits = {
        folder: CHARACTER
        for folder, paths in directly.items()
        if folder
        and not named.keys() & folders_around(f"{folder}/")
        and 2 * sum(path in fit.marked or path in fit.likely for path in paths) >= len(paths)
    }
    kinds = with_traits | named
    counts = Counter(
        around[-1] for path in loose if (around := [f for f in folders_around(path) if f in kinds])
    )
    return [
        Cast(folder, kinds[folder], count, "name" if folder in named else "traits")
        for folder, count in sorted(counts.items())
    ]


def _unnamed_templates(campaign: Campaign, notes: list[str]) -> dict[str, bool]:
    """Folders that are called so, and whose notes mostly have blanks to fill."""
    folders = defaultdict(list)
    for path in notes:
        if "template" in folder_prefix(folder_of(path)):
            named = [f for f in folders_around(path) if _is_called_templates(f)]
            if named:
                folders[named[-1]].append(path)
    vault = campaign.vault
    return {
        folder: any(vault.note(path).findings for path in paths)
        for folder, paths in folders.items()
        if 2 * sum("{{" in text or "<%" in text for text in map(vault.text, paths)) > len(paths)
    }


def _is_called_templates(folder: str) -> bool:
    return bool({"template", "templates"}.intersection(words_in(folder.rpartition("/")[2])))


def _private(campaign: Campaign, notes: list[str]) -> Private:
    secret_word = secret_word_finder(campaign.settings.secrets)
    private = Private(Counter(), [], [])
    for path in notes:
        note = campaign.vault.note(path)
        if folder := next(filter(secret_word, folders_around(path)), None):
            private.folders[folder] += 1
        elif note.sound and why_hidden(note, campaign.settings):
            private.notes.append(path)
        elif secret_word(" ; ".join(heading.text for heading in note.headings)):
            private.with_sections.append(path)
    return private
