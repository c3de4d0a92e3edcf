"""Finds the labelled values on one line of a note's body. Running prose has none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from vaultkit.sheets.amounts import AMOUNT, REMARK
from vaultkit.sheets.markup import bare, blank, unstruck
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.source import Text
from vaultkit.wording import key_of

_LONGEST_LINE = 20_000
_START = r"[^\w\[(`\"“]{0,12}+\s*+"
_LABEL = r"(?P<label>[^\W\d_](?:[^\W\d]|['’]|-(?=\w)|\ {1,6}+(?=[^\W\d])){0,48}+)\.?+"
_QUALIFIER = r"(?:\s*+\((?P<qualifier>[^()0-9●•]{1,60}+)\))?"
_PAIR = re.compile(
    rf"""{_START}{_LABEL}{_QUALIFIER}\s*+(?P<joint>::?|：|=|→|->|[-–—](?=\s)|\.{{2,}})?\s*+
         (?P<value>{AMOUNT}{REMARK}*+)""",
    re.VERBOSE,
)
_TITLED = re.compile(rf"{_START}{_LABEL}{_QUALIFIER}\s*+(?:::?|：|→)", re.VERBOSE)
_BOLD_START = re.compile(r"\s*+(\*\*|__)(?P<label>[^*_]{1,48})\1\s*+[-–—]?")
_INLINE_FIELD = re.compile(
    r"(?:\[|(\())(?P<label>[^\[\]():]{1,60})::"
    r"(?P<value>(?:\[\[[^\[\]]*+\]\]|\([^()]*+\)|[^\[\]()])*+)(?(1)\)|\])"
)
_GAP = re.compile(r"(?<=[^\s.!?])(?:\s{2,}+|\t)|[;|·]|\s[•/]\s")
_SEPARATOR = re.compile(r"\s*+[,;|·•/]")


@dataclass(frozen=True, slots=True)
class Labelled:
    key: str
    label: Text
    value: Text
    qualified: bool = False


def labelled_values(line: Text, vocabulary: Vocabulary) -> Iterator[Labelled]:
    if len(line.text) > _LONGEST_LINE:
        return
    if "::" in line.text:
        outside_code = re.sub(r"`[^`]*+`", blank, unstruck(line.text))
        for field in _INLINE_FIELD.finditer(outside_code):
            if (key := key_of(bare(field["label"]))) in vocabulary:
                yield Labelled(key, line.cut(*field.span("label")), line.cut(*field.span("value")))
        line = Text(_INLINE_FIELD.sub(blank, line.text), line.line, line.column)
    yield from _Line(line, vocabulary).read()


class _Line:
    def __init__(self, line: Text, vocabulary: Vocabulary) -> None:
        self._line = line
        self._seen = bare(line.text).rstrip()
        self._vocabulary = vocabulary

    def read(self) -> Iterator[Labelled]:
        position: int | None = 0
        while position is not None and position < len(self._seen):
            found, position = self._at(position)
            if found and found.key in self._vocabulary:
                yield found

    def _at(self, position: int) -> tuple[Labelled | None, int | None]:
        """What starts here, and where to look next."""
        pair = _PAIR.match(self._seen, position)
        if pair and self._stands_alone(pair):
            return self._labelled(pair, *pair.span("value")), pair.end()
        if titled := _TITLED.match(self._seen, position):
            key = key_of(titled["label"])
            found = self._labelled(titled, titled.end(), None)
            if key in self._vocabulary.groups:
                return found, titled.end()
            if key in self._vocabulary.lists:
                return found, None
            gap = self._next_label(titled.end())
            return self._labelled(titled, titled.end(), gap), gap
        bold = _BOLD_START.match(self._line.text) if position == 0 else None
        if bold and key_of(bold["label"]) not in self._vocabulary.numbers:
            label, value = self._line.cut(*bold.span("label")), self._line.cut(bold.end())
            if key_of(bold["label"]) in self._vocabulary:
                return Labelled(key_of(bold["label"]), label, value), None
        # Only a line that has already shown itself to be a row of traits is searched further.
        return None, self._next_label(position + 1) if position else None

    def _stands_alone(self, pair: re.Match[str]) -> bool:
        """Whether the number ends the phrase, rather than running on into a sentence."""
        joint, rest = pair["joint"], self._seen[pair.end() :]
        marked = joint or pair["bracket"] or pair["dots"]
        if not joint and (pair["digits"] or "0")[0] in "+-−":
            return False  # A modifier, not a rating.
        if not rest.strip(" ,;") or (marked and re.match(r"\s*+(\.$|[-–—]\s++[^\W\d])", rest)):
            return True
        if _GAP.match(self._line.text, pair.end()) and self._next_label(pair.end()) is not None:
            return True
        separator = _SEPARATOR.match(self._seen, pair.end())
        after = separator.end() if separator else pair.end()
        following = _PAIR.match(self._seen, after) or _TITLED.match(self._seen, after)
        if not following or re.match(r"(?i)(or|to|and|but|if|when|from)\b", following["label"]):
            return False
        return len(following["label"].split()) <= 3

    def _next_label(self, position: int) -> int | None:
        """The next wide gap or dividing mark that a label follows."""
        for gap in _GAP.finditer(self._line.text.replace("<br>", ";   "), position):
            if self._seen[position : gap.start()].strip() or gap.start() == position:
                after = gap.end()
                if _PAIR.match(self._seen, after) or _TITLED.match(self._seen, after):
                    return after
        return None

    def _labelled(self, match: re.Match[str], start: int, end: int | None) -> Labelled:
        key, qualifier = key_of(match["label"]), key_of(match["qualifier"] or "")
        if qualifier and qualifier + key in self._vocabulary:
            key, qualifier = qualifier + key, ""
        value = self._line.cut(start, end)
        # The emphasis that closes a label, as in **Label:** value, is not part of the value.
        closing = re.match(r"(?:[*_]{1,3}|</\w+>)++(?=\s|$)", value.text)
        value = value.cut(closing.end() if closing else 0, len(value.text.rstrip(";|·")))
        return Labelled(key, self._line.cut(*match.span("label")), value, bool(qualifier))
