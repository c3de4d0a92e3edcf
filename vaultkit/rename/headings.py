"""Keeps links with a heading whose text changes."""

from collections.abc import Iterable, Mapping

from vaultkit.diagnostics import CannotRunError
from vaultkit.rename.sources import Sources
from vaultkit.source import Edit, Span, apply_edits
from vaultkit.syntax.facts import Heading, Note
from vaultkit.syntax.note import read_note
from vaultkit.syntax.positions import Lines
from vaultkit.vault.anchors import heading_for_link, heading_key
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import name_key, note_name
from vaultkit.wording import did_you_mean

Edits = dict[str, list[Edit]]


def rename_heading(sources: Sources, path: str, subpath: str, text: str) -> Edits:
    """Raises `CannotRunError` where links could not be kept."""
    vault = sources.vault
    note, heading = vault.note(path), vault.anchors(path).find(subpath)
    if not isinstance(heading, Heading):
        hint = did_you_mean(subpath, [each.text for each in note.headings])
        raise CannotRunError(f'{note_name(path)} has no heading "{subpath}"{hint}')
    if not heading_key(text):
        raise CannotRunError("the new heading needs a letter or a digit, or no link can name it")
    rivals = (h for h in note.headings if heading_key(h.text) == heading_key(text))
    if heading_key(text) != heading_key(heading.text) and (rival := next(rivals, None)):
        raise CannotRunError(
            f'{path} already has a heading "{rival.text}", on line {rival.span.line}'
        )
    edit = Edit(_text_span(vault, note, heading), text)
    after = read_note(path, apply_edits(vault.text(path), [edit]))
    same_levels = [h.level for h in after.headings] == [h.level for h in note.headings]
    if "\n" in text or "\r" in text or not same_levels or len(after.findings) > len(note.findings):
        raise CannotRunError(f'"{text}" would not read as the text of a heading')
    return with_anchors_followed(sources, {path: [edit]})


def _text_span(vault: Vault, note: Note, heading: Heading) -> Span:
    """Less the `#` signs or the underline, and a block id."""
    lines = Lines(vault.text(note.path))
    start, end = lines.offsets(heading.span)
    if heading.span.end_line > heading.span.line:
        end = lines.end(heading.span.end_line - 2)
    else:
        start = lines.text.index(heading.text, start + heading.level)
        end = start + len(heading.text)
    ids = (lines.offsets(block.span)[0] for block in note.block_ids)
    end = next((at for at in ids if start < at < end), end)
    return lines.span(start, start + len(lines.text[start:end].rstrip()))


def with_anchors_followed(sources: Sources, edits: Mapping[str, Iterable[Edit]]) -> Edits:
    """Adds what the edits call for where they reword a heading, as `## [[Old name]]` would be."""
    vault = sources.vault
    followed = {path: list(its_edits) for path, its_edits in edits.items()}
    reworded = {path: r for path in followed if (r := _reworded(vault, path, followed[path]))}
    names = {"", *map(name_key, reworded)}
    for source, links in sources.links.items() if reworded else ():
        for link in links:
            if not link.subpath or name_key(link.target) not in names:
                continue
            path = vault.resolve(link.target, source)
            if path is None or path not in reworded or link.subpath.startswith("^"):
                continue
            for place, heading in vault.anchors(path).steps(link.subpath).items():
                if heading in reworded[path]:
                    edit = sources.editor(source).step(link, place, reworded[path][heading])
                    followed.setdefault(source, []).append(edit)
    return {path: without_overlaps(its_edits) for path, its_edits in followed.items()}


def _reworded(vault: Vault, path: str, edits: list[Edit]) -> dict[Heading | None, str]:
    before = vault.note(path).headings
    lines = {edit.span.line for edit in edits}
    if not any(line in lines for h in before for line in range(h.span.line, h.span.end_line + 1)):
        return {}
    after = read_note(path, apply_edits(vault.text(path), without_overlaps(edits))).headings
    return {
        old: new.text
        for old, new in zip(before, after, strict=False)
        if heading_for_link(old.text) != heading_for_link(new.text)
    }


def without_overlaps(edits: Iterable[Edit]) -> list[Edit]:
    """Of two that touch the same text, the one that starts first."""
    kept: list[Edit] = []
    for edit in sorted(dict.fromkeys(edits), key=lambda edit: edit.span):
        span = edit.span
        if not kept or (kept[-1].span.end_line, kept[-1].span.end_column) <= (
            span.line,
            span.column,
        ):
            kept.append(edit)
    return kept
