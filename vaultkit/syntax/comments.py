"""What a note's comments hide.

Reading view and the editor disagree about a comment that opens in the middle of a line and closes
on a later one. Whatever either of them hides counts as hidden.
"""

from msgspec import Struct

from vaultkit.syntax.faults import Faults
from vaultkit.syntax.inline.scan import Scan
from vaultkit.syntax.positions import Lines, Range, Ranges

_SIGNS = {"%": ("%%", "%%"), "<": ("<!--", "-->")}


class Comments(Struct, frozen=True):
    obsidian: Ranges
    """Between `%%` signs."""
    html: Ranges


def find_comments(scan: Scan, left_open: dict[int, int], lines: Lines, faults: Faults) -> Comments:
    """`left_open` has the start and end of each comment block that Reading view never closes."""
    hidden = [*scan.comments, *left_open.items()]
    if scan.stray_sign or left_open:
        hidden += _as_the_editor_reads(scan, left_open, lines, faults)
    text = lines.text
    return Comments(
        Ranges([comment for comment in hidden if text[comment[0]] == "%"]),
        Ranges([comment for comment in hidden if text[comment[0]] == "<"]),
    )


def _as_the_editor_reads(
    scan: Scan, left_open: dict[int, int], lines: Lines, faults: Faults
) -> list[Range]:
    """There, a pair of signs hides its text wherever it opens."""
    text = lines.text
    hidden = []
    read = dict(scan.comments)
    unclosed = dict(left_open)
    last_closer = {sign: text.rfind(closer) for sign, (_, closer) in _SIGNS.items()}

    done = 0
    agreed = True
    for start in sorted(scan.comment_signs):
        if start < done:
            continue
        opener, closer = _SIGNS[text[start]]
        if last_closer[text[start]] < start + 2:
            done = unclosed.setdefault(start, len(text))
        else:
            done = text.find(closer, start + 2) + len(closer)
            # One stray sign puts all later pairs out of step, and is one fault.
            if agreed and read.get(start) != done and start not in unclosed:
                _report_difference(start, done, opener, lines, faults)
            agreed = read.get(start) == done
        hidden.append((start, done))

    _report_unclosed(unclosed, lines, faults)
    return hidden


def _report_unclosed(unclosed: dict[int, int], lines: Lines, faults: Faults) -> None:
    text_end = len(lines.text.rstrip())
    for start, end in unclosed.items():
        opener, closer = _SIGNS[lines.text[start]]
        how = "never closed" if end >= text_end else "not closed within its quote or list item"
        faults.add(
            "unclosed-comment",
            lines.span(start, start + len(opener)),
            f"this {opener} opens a comment that is {how}, so the text after it is hidden",
            f"Add {closer} where the comment ends, or put the sign in `backticks` if it is text.",
            unsafe=end >= text_end,
        )


def _report_difference(start: int, end: int, opener: str, lines: Lines, faults: Faults) -> None:
    faults.add(
        "unclosed-comment",
        lines.span(start, start + len(opener)),
        f"this comment runs to line {lines.index(end - 1) + 1} in the editor, "
        "but Reading view shows its text",
        f"Start a comment of several lines with {opener} on a line of its own.",
        unsafe=False,
    )
