"""One body's hidden text, cut until a fresh reading of what is left finds no more.

Comments go first, so that the rest is read as if they had never been typed. Reading again after
every round also catches what two pieces spell once the text between them is gone.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from vaultkit.redact import generated
from vaultkit.redact.comments import comment_cuts, stray_comment_cuts, whole_line_comment_cuts
from vaultkit.redact.cuts import Cut, CutText
from vaultkit.redact.definitions import definition_cuts
from vaultkit.redact.html import UNSHOWN_HINT, html_cuts
from vaultkit.redact.sections import SecretSections
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.limits import TooLargeError
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Ranges

MAX_ROUNDS = 20
_DEFINITION_HINT = re.compile(r"\]:(?<!\]\]:)")

MoreCuts = Callable[[str], list[Cut]]


def may_hide(text: str, words: SecretWords) -> bool:
    """Quick. When it says no, the text has nothing to hide but stats."""
    reading = _Reading(text, words)
    return reading.has_signs or reading.has_words or reading.has_unshown or reading.has_definitions


def cut_generated(draft: CutText, shows_sheet: bool = False) -> None:
    if generated.HINT.search(draft.text):
        draft.cut(generated.generated_cuts(Outline(draft.text), shows_sheet))


def cut_hidden(draft: CutText, words: SecretWords, more: MoreCuts | None = None) -> None:
    """Raises `TooLargeError` when the text is past a limit."""
    for _ in range(MAX_ROUNDS):
        cuts = next(filter(None, _Reading(draft.text, words).rounds(more)), None)
        if cuts is None:
            return
        draft.cut(cuts)
    raise TooLargeError("its hidden parts are nested too deeply", 1)


class _Reading:
    """Parses only when a quick look shows that there may be something to find."""

    def __init__(self, text: str, words: SecretWords) -> None:
        self.text, self.words = text, words

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.text)

    @property
    def has_signs(self) -> bool:
        return "%%" in self.text or "<!--" in self.text or "statblock" in self.text

    @cached_property
    def has_words(self) -> bool:
        words = self.words
        return words.may_be_in(self.text) and any(map(words.find, self.text.split("\n")))

    @property
    def has_unshown(self) -> bool:
        return "<" in self.text and bool(UNSHOWN_HINT.search(self.text))

    @property
    def has_definitions(self) -> bool:
        return "]:" in self.text and bool(_DEFINITION_HINT.search(self.text))

    def rounds(self, more: MoreCuts | None) -> Iterator[list[Cut]]:
        if self.has_signs:
            yield whole_line_comment_cuts(self.text, self.words) or []
            cuts = comment_cuts(self.outline, self.words)
            # Where the two readings differ, a title that the editor hides still shows in the other.
            if cuts and any(layer.body.scan.stray_sign for layer in self.outline.layers):
                commented = Ranges([(cut.start, cut.end) for cut in cuts])
                agreed = Ranges(
                    [a.placed(c) for a in self.outline.layers for c in a.body.scan.comments]
                )
                titled = self._titled(commented)
                cuts += [
                    cut for cut in titled if cut.start in commented and cut.start not in agreed
                ]
            yield cuts
            yield list(stray_comment_cuts(self.outline))
        yield self._titled(Ranges())
        if more:
            yield more(self.text)
        if self.has_definitions:
            yield definition_cuts(self.outline, self.words)

    def _titled(self, commented: Ranges) -> list[Cut]:
        cuts = SecretSections(self.outline, self.words, commented).cuts if self.has_words else []
        if "<" in self.text and (self.has_words or self.has_unshown):
            cuts += html_cuts(self.outline.prose, self.words)
        return cuts
