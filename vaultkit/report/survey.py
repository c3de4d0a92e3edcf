"""What `init` found, for a person to read."""

from collections.abc import Iterator

from vaultkit.report.findings import first_few
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.setup.survey import Survey
from vaultkit.wording import counted, listed

_TOLD_BY = {
    "type": "by their type",
    "settings": "by vaultkit.toml",
    "name": "by the folder's name",
    "traits": "by their trait labels",
}


def survey_lines(found: Survey) -> Iterator[str]:
    rows = [
        [
            safe(cast.folder or "(top level)"),
            f"{cast.notes:,} {safe(cast.kind)}",
            _TOLD_BY[cast.told_by],
        ]
        for cast in found.casts
    ]
    casts = first_few(columns(rows, indent=""))
    if found.strays:
        casts.append(safe(f"Traits, but no type, in {_some(found.strays)}: add type: npc or pc."))
    for title, lines in (
        ("Characters", casts or ["None found. A note is one when it has type: npc or type: pc."]),
        ("Game system", map(safe, _systems(found))),
        ("Templates", map(safe, first_few(_templates(found)) or ["None found."])),
        (
            "Looks private, and stays off the players' site",
            map(safe, first_few(_private(found)) or ["Nothing is marked so."]),
        ),
    ):
        yield styled(title, "bold")
        yield from (f"  {line}" for line in lines)
        yield ""


def _some(paths: list[str]) -> str:
    if len(paths) <= 2:
        return listed(paths)
    return f"{counted(len(paths), 'note')}, such as {paths[0]}"


def _systems(found: Survey) -> Iterator[str]:
    if not found.systems:
        yield "None that vaultkit knows. Links and files are checked all the same."
    for name, count in found.systems.items():
        yield f"{name} {'fits' if found.is_marked else 'may fit'} {counted(count, 'note')}"
    if found.misfits:
        yield f"Not taken for the whole vault, as it may be wrong for {_some(found.misfits)}."
    elif found.systems and not found.is_marked:
        yield "Other games have these traits too, so name the one that you play in vaultkit.toml."


def _templates(found: Survey) -> Iterator[str]:
    for folder, count in found.templates.most_common():
        yield f"{folder} ({counted(count, 'note')}), left unchecked"
    for folder in found.unnamed_templates:
        yield f"{folder}, by its name and its blanks"


def _private(found: Survey) -> Iterator[str]:
    private = found.private
    if private.notes:
        yield f"By name, tag or property: {_some(private.notes)}"
    if private.with_sections:
        yield f"Sections, by their headings: {_some(private.with_sections)}"
    for folder, count in private.folders.most_common():
        yield f"The folder {folder} ({counted(count, 'note')})"
