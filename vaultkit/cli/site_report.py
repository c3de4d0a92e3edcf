"""What a build tells the GM: what players get, what they do not, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator

from vaultkit.diagnostics import Finding
from vaultkit.disk.site_folder import SiteFolder
from vaultkit.disk.site_source import Built
from vaultkit.redact.redacted import Withheld
from vaultkit.report.findings import first_few
from vaultkit.report.terminal import safe, styled
from vaultkit.site.changes import Change, changes, differing_files
from vaultkit.wording import counted

_MOST_REASONS = 8
_MOST_PLACES = 3
_ALL = 1 << 62


def build_report(built: Built, private_links: list[Finding], in_full: bool) -> Iterator[str]:
    notes, attachments = built.redacted.notes, sorted(built.files.copied.values())
    amount = f"{counted(len(notes), 'note')} and {counted(len(attachments), 'attachment')}"
    if built.files.for_gm:
        yield styled(f"The GM's copy has {amount}, secrets and all. Do not share it.", "warning")
    else:
        yield styled(f"Published {amount}", "bold")
        paths = [*sorted(notes), *attachments]
        yield from _indented(map(safe, paths if in_full else first_few(_by_folder(paths))))
        yield from _withheld("file", [w for w in built.withheld if not w.line], in_full)
        yield from _withheld("passage", [w for w in built.withheld if w.line], in_full)
        if not in_full and len(built.withheld) > _MOST_PLACES:
            yield styled("For the whole list, run vaultkit site with --list.", "dim")
    yield from private_link_lines(private_links, in_full)
    yield from warning_lines(built.warnings)
    if not notes:
        yield "Nothing is published until you choose it. Add --publish FOLDER, list folders under"
        yield "[site] publish in vaultkit.toml, or give a note the property publish: true."


def private_link_lines(findings: list[Finding], in_full: bool) -> list[str]:
    lines = [
        f"{safe(f.path)}:{f.span.line}: {styled(f'warning {f.rule}', 'warning')}: "
        f"{safe(f.message)}\n  {safe(f.advice)}"
        for f in findings
    ]
    return first_few(lines, _ALL if in_full else _MOST_PLACES)


def warning_lines(warnings: Iterable[tuple[str, str]]) -> list[str]:
    label = styled("warning", "warning")
    return first_few(f"{safe(path)}: {label}: {safe(warning)}" for path, warning in warnings)


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _by_folder(paths: list[str]) -> list[str]:
    counts = Counter(path.partition("/")[0] for path in paths if "/" in path)
    folders = [f"{folder}/ ({count:,})" for folder, count in sorted(counts.items())]
    return [*folders, *sorted(path for path in paths if "/" not in path)]


def _withheld(noun: str, things: list[Withheld], in_full: bool) -> Iterator[str]:
    reasons: dict[str, list[str]] = {}
    for thing in things:
        place = f"{thing.path}:{thing.line}" if thing.line else thing.path
        reasons.setdefault(thing.why, []).append(place)
    groups = []
    for why, places in reasons.items():
        shown = first_few(places, _ALL if in_full else _MOST_PLACES)
        groups.append("\n    ".join([f"{safe(why)}:", *(styled(place, "dim") for place in shown)]))
    if things:
        yield styled(f"Withheld {counted(len(things), noun)}", "bold")
        yield from _indented(first_few(groups, _ALL if in_full else _MOST_REASONS))


def diff_report(built: Built, folder: SiteFolder) -> Iterator[str]:
    old, files = folder.players_files(), built.files

    def read_old(url: str) -> bytes | None:
        return folder.read(url) if url in old else None

    found = changes(files, old, read_old)
    lines = [line for change in sorted(found, key=lambda c: c.name) for line in _change(change)]
    for url, path in files.copied.items():
        if url not in old or not folder.has_copy(url, path):
            lines.append(styled(f"{'Changed' if url in old else 'New'} attachment {path}", "bold"))
    gone = sorted(url for url in old if url.startswith("files/") and url not in files.copied)
    lines += [styled(f"Removed attachment {url}", "bold") for url in gone]
    if not lines and (others := differing_files(files, read_old)):
        lines = [styled("No page's own content differs, but these files do", "bold")]
        lines += _indented(first_few(others))
    yield from lines or ["Players would see nothing new."]


def _change(change: Change) -> Iterator[str]:
    yield styled(f"{change.what} page {change.name}", "bold")
    yield from (styled(f"  {line}", "good" if line[0] == "+" else "bad") for line in change.lines)
