"""Text that a program wrote from the whole vault: computed blocks and saved Dataview tables."""

import re
from collections.abc import Iterator

from vaultkit.redact.cuts import Cut
from vaultkit.redact.redacted import SHEET_PLACE
from vaultkit.syntax.markers import MARKER
from vaultkit.syntax.outline import Outline

HINT = re.compile(r"<!--[ \t/]*+(?i:vaultkit)|DATAVIEW_PUBLISHER|SerializedQuery")
_SAVED = re.compile(
    r"%%\s*+DATAVIEW_PUBLISHER:\s*+(?:(?P<start>start)|end\s*+%%)"
    r"|<!--\s*+SerializedQuery(?:(?P<serialized>:)|\s++END\s*+-->)"
)
_QUERY = re.compile(
    r"\n[ \t>]*+(?P<fence>(`{3,}+)dataview[ \t]*+\n(?:(?![ \t>]*+\2).*+\n)*+[ \t>]*+\2)"
)


def generated_cuts(outline: Outline, shows_sheet: bool) -> list[Cut]:
    return [*_blocks(outline, shows_sheet), *_saved_tables(outline)]


def _blocks(outline: Outline, shows_sheet: bool) -> Iterator[Cut]:
    for layer in outline.layers:
        lines = layer.body.lines
        for region in layer.body.regions:
            start = lines.begins[region.line - 1] + len(region.prefix)
            put = SHEET_PLACE if shows_sheet and region.name == "sheet" else ""
            yield Cut(*layer.placed((start, lines.end(region.end_line - 1))), "", put)
    # With a marker missing, nothing tells how far the block reaches.
    why = "a computed block with a marker missing"
    for finding in outline.faults.findings:
        start, end = outline.lines.offsets(finding.span)
        if finding.rule == "unclosed-marker" and (marker := MARKER.match(outline.text[start:end])):
            yield Cut(0, end, why) if marker["closing"] else Cut(start, len(outline.text) - 1, why)


def _saved_tables(outline: Outline) -> Iterator[Cut]:
    """The query takes the table's place, to be answered again from what players may see."""
    text, done = outline.text, 0
    opener: re.Match[str] | None = None
    for mark in _SAVED.finditer(outline.prose):
        if mark["start"] or mark["serialized"]:
            opener = opener or mark
        else:
            yield _saved_table(text, opener.start() if opener else done, mark.end())
            opener, done = None, mark.end()
    if opener:
        yield _saved_table(text, opener.start(), len(text) - 1)


def _saved_table(text: str, start: int, end: int) -> Cut:
    query = _QUERY.search(text, start, text.find("%%", start + 2, end) + 1)
    return Cut(start, end, "", query["fence"] if query and text.startswith("%%", start) else "")
