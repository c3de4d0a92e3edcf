"""Generated blocks: pairs of markers, and the text between them that is never an input."""

import re
from bisect import bisect_right

from vaultkit.syntax.facts import Region
from vaultkit.syntax.faults import Faults
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.markers import MARKER, opening, read_record
from vaultkit.syntax.positions import Lines, Range, Ranges

_HINT = re.compile(r"<!--[ \t/]*+vaultkit", re.IGNORECASE)
_NOT_BLANK = re.compile(r"[^\s>]")
_COST = 20


def find_markers(lines: Lines, start: int, budget: Budget) -> list[re.Match[str]]:
    """Each line that looks like a marker, wherever it stands."""
    markers = []
    while hint := _HINT.search(lines.text, start):
        line = lines.index(hint.start())
        budget.spend(_COST, line + 1)
        start = lines.end(line)
        if marker := MARKER.match(lines.text, lines.begins[line], start):
            markers.append(marker)
    return markers


def pair_markers(
    markers: list[re.Match[str]], headings: list[int], lines: Lines, faults: Faults
) -> tuple[list[Region], Ranges]:
    """The regions, and all text to ignore. `headings` has the offset of each heading's line."""
    regions = []
    ignored: list[Range] = [marker.span() for marker in markers]
    opener = None

    def report(marker: re.Match[str], message: str, advice: str) -> None:
        span = lines.span(marker.end("prefix"), marker.end())
        faults.add("unclosed-marker", span, message, advice, unsafe=True)

    def abandon(opener: re.Match[str], reason: str) -> None:
        name = _name(opener)
        if name != "sheet" and _stands_alone(opener, headings, lines):
            regions.append(_region(opener, None, lines))
            return
        advice = f"Add <!-- /vaultkit:{name} --> where the block ends, or delete this line."
        report(opener, f'the "{name}" block is opened here but {reason}', advice)
        following = bisect_right(headings, opener.start())
        end = headings[following] if following < len(headings) else len(lines.text)
        ignored.append((opener.start(), end))

    for marker in markers:
        if not marker["closing"]:
            if opener:
                line = lines.index(marker.start()) + 1
                abandon(opener, f"not closed before the next block opens, on line {line}")
            opener = marker
        elif opener and _name(opener) == _name(marker):
            regions.append(_region(opener, marker, lines))
            ignored.append((opener.start(), marker.end()))
            opener = None
        else:
            name = _name(marker)
            advice = f"Add {opening(name)} where the block starts, or delete this line."
            report(marker, f'the "{name}" block is closed here but was never opened', advice)
    if opener:
        abandon(opener, "never closed")
    return regions, Ranges(ignored)


def _name(marker: re.Match[str]) -> str:
    return marker["name"].lower()


def _stands_alone(opener: re.Match[str], headings: list[int], lines: Lines) -> bool:
    """Whether nothing follows it that could be old generated text, so that it can be filled."""
    if not (words := _NOT_BLANK.search(lines.text, opener.end())):
        return True
    line = lines.index(words.start())
    start = lines.begins[line]
    if marker := MARKER.match(lines.text, start, lines.end(line)):
        return not marker["closing"]
    last = bisect_right(headings, start) - 1
    return last >= 0 and headings[last] == start and words[0] == "#"


def _region(opener: re.Match[str], closer: re.Match[str] | None, lines: Lines) -> Region:
    """Without a closing marker, it is empty and ends on the line where it starts."""
    first, last = lines.index(opener.start()), lines.index((closer or opener).start())
    record = read_record(closer["record"] if closer else "")
    prefix = opener["prefix"]
    body = "\n".join([_without(prefix, line) for line in lines.texts[first + 1 : last]])
    return Region(_name(opener), first + 1, last + 1, prefix, *record, body)


def _without(prefix: str, line: str) -> str:
    """Editors trim and respace the marks of a quote, so the prefix need not match exactly."""
    if line.startswith(prefix):
        return line[len(prefix) :]
    marks = len(line) - len(line.lstrip(" \t>"))
    return line[:marks].replace(">", "", prefix.count(">")).lstrip() + line[marks:]
