"""Finds the labelled values on one line of a note's body. Running prose has none."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from vaultkit.patterns import lazy_regex
from vaultkit.sheets.amounts import AMOUNT, ANY_NUMBER, REMARK, WHOLE_WORDS
from vaultkit.sheets.markup import LETTER, LONGEST_LINE, bare, blank, unstruck, with_breaks
from vaultkit.sheets.titles import standing_of
from vaultkit.sheets.vocabulary import Vocabulary
from vaultkit.source import Text
from vaultkit.wording import key_of

_START = r"\s*+[^\w\[(`\"“‘'«]{0,12}+\s*+"
_LABEL = (
    rf"(?P<label>(?:(?:Mrs?|Ms|Dr|St)\.\ )?+{LETTER}"
    rf"(?:{LETTER}|['’_]|-(?={LETTER})|\ {{1,6}}+(?={LETTER})){{0,48}}+)"
)
_QUALIFIER = r"(?:\s*+[(\[](?=\s*+[^\W\d])(?P<qualifier>[^()\[\]]{1,60}+)[)\]])?"
_PAIR = lazy_regex(
    rf"""{_START}{_LABEL}(?:\.(?!\.))?+{_QUALIFIER}\s*+
         (?P<joint>::?|：|=|→|->|[-–—](?=\s)|[–—]|\.{{2,}}+|…++)?\s*+(?P<value>{AMOUNT}{REMARK}*+)""",
    re.VERBOSE,
)
_TITLED = lazy_regex(rf"{_START}{_LABEL}\.?+{_QUALIFIER}\s*+(?:::?|：|→)", re.VERBOSE)
_JOINT = lazy_regex(r"[:：→–—]|\*\*|__| - ")
_DASHED = lazy_regex(rf"{_START}{_LABEL}\s++[-–—]\s++(?=[^\W\da-z]|\[\[)")
_NUMBERED = lazy_regex(rf"{_START}{_LABEL}\s*+#?\d\d?+\s*+::?+\s*+(?=[^\W\d]|\[\[)")
_BOLD_START = lazy_regex(r"\s*+(\*\*|__)(?P<label>[^*_]{1,48})\1\s*+(?P<dash>[-–—])?")
_INLINE_FIELD = lazy_regex(
    r"(?:\[|(\())(?P<label>[^\[\]():]{1,60}+)::"
    r"(?P<value>(?:\[\[[^\[\]]*+\]\]|\([^()]*+\)|[^\[\]()])*+)(?(1)\)|\])"
)
_GAP = lazy_regex(r"(?<=[^\s.!?])(?:\s{2,}+|\t)|[;|·]|\s[•/]\s|(?P<comma>[,，、])")
_SEPARATOR = lazy_regex(r"\s*+[,;|·•/，、]")
_NEXT_COLUMN = lazy_regex(r"(?:\s{2,}+|\t)[A-Z]")
_END = lazy_regex(r"[\s,;|]*+$")
_FULL_STOP = lazy_regex(r"\s*+(?:\.$|[-–—]\s++[^\W\d])")
_CLOSING_EMPHASIS = lazy_regex(r"(?:[*_]{1,3}+|</\w+>)++(?=\s|$)")
_RUNS_ON = lazy_regex(r"(?i)(or|to|and|but|if|when|from|with|for|at|in|vs|against|plus)\b")


@dataclass(frozen=True, slots=True)
class Labelled:
    key: str
    label: Text
    value: Text
    qualified: bool = False
    misspelt: bool = False
    """The label is only like `key`."""


def labelled_values(line: Text, vocabulary: Vocabulary) -> list[Labelled]:
    text = line.text
    if len(text) > LONGEST_LINE:
        return []
    if not (_JOINT.search(text) or ANY_NUMBER.search(text)):
        return []
    found = []
    if "::" in text:
        outside_code = re.sub(r"`[^`]*+`", blank, unstruck(text))
        for field in _INLINE_FIELD.finditer(outside_code):
            if (key := key_of(bare(field["label"]))) in vocabulary:
                label, value = line.cut(*field.span("label")), line.cut(*field.span("value"))
                found.append(Labelled(key, label, value))
        line = Text(_INLINE_FIELD.sub(blank, text), line.line, line.column)
    return found + _Line(line, vocabulary).read()


class _Line:
    """A row of traits is read from its start, and only for as long as it looks like one."""

    def __init__(self, line: Text, vocabulary: Vocabulary) -> None:
        self._line = line
        self._seen = bare(line.text).rstrip()
        self._vocabulary = vocabulary
        self._found: list[Labelled] = []

    def read(self) -> list[Labelled]:
        position = None if self._keep_list(_NUMBERED.match(self._seen)) else 0
        while position is not None and position < len(self._seen):
            position = self._read_at(position)
        return self._found

    def _read_at(self, position: int) -> int | None:
        """Keeps what starts here, and gives the place to look next."""
        pair = _PAIR.match(self._seen, position)
        if pair and self._is_foreign(pair):
            return None
        if pair and self._stands_alone(pair, in_row=position > 0):
            self._keep(pair, *pair.span("value"))
            return pair.end()
        if titled := _TITLED.match(self._seen, position):
            return self._read_titled(titled)
        if position:
            return self._next_label(position + 1)
        if bold := _BOLD_START.match(self._line.text):
            key, value = key_of(bold["label"]), self._line.cut(bold.end())
            # A sentence may start with a bold word too.
            is_label = bold["dash"] or not (value.text[:1].islower() or value.text.endswith("."))
            if key in self._vocabulary and key not in self._vocabulary.numbers and is_label:
                self._found.append(Labelled(key, self._line.cut(*bold.span("label")), value))
        elif not self._seen.endswith("."):
            self._keep_list(_DASHED.match(self._seen))
        return None

    def _keep_list(self, match: re.Match[str] | None) -> bool:
        if not (match and (key := key_of(match["label"])) in self._vocabulary.lists):
            return False
        label = self._line.cut(*match.span("label"))
        self._found.append(Labelled(key, label, self._line.cut(match.end())))
        return True

    def _read_titled(self, titled: re.Match[str]) -> int | None:
        key, vocabulary = key_of(titled["label"]), self._vocabulary
        if key in vocabulary.lists:
            self._keep(titled, titled.end(), None)
        if key in vocabulary.groups:
            return titled.end()
        if key in vocabulary.lists or self._is_foreign(titled):
            return None
        # What follows a name, as in "Her hound: Grit 2; Wit 1", is that one's.
        inner = _PAIR.match(self._seen, titled.end())
        if key not in vocabulary and inner and key_of(inner["label"]) in vocabulary.numbers:
            return None
        start, end = self._gap_before_label(titled.end()) or (None, None)
        self._keep(titled, titled.end(), start)
        return end

    def _is_foreign(self, match: re.Match[str]) -> bool:
        """Whether a label shows that the rest of the line is prose, or about something else."""
        label = match["label"]
        if key_of(label) in self._vocabulary:
            return False
        if standing_of(label, self._vocabulary):
            return True
        words = label.split()
        if not _is_pair(match) or match["joint"]:
            return False
        return len(words) > 3 or key_of(words[-1]) in self._vocabulary.numbers

    def _stands_alone(self, pair: re.Match[str], in_row: bool) -> bool:
        """Whether the number ends the phrase, rather than running on into a sentence."""
        seen, end, joint = self._seen, pair.end(), pair["joint"]
        if not joint and (pair["digits"] or "0")[0] in "+-−":
            return False  # A modifier, not a rating.
        if _END.match(seen, end):
            return True
        if (joint or pair["bracket"] or pair["dots"] or in_row) and _FULL_STOP.match(seen, end):
            return True
        if _NEXT_COLUMN.match(self._typed, end):
            return True
        separator = _SEPARATOR.match(seen, end)
        after = separator.end() if separator else end
        following = _TITLED.match(seen, after) or _PAIR.match(seen, after)
        if not following:
            return False
        words = following["label"].split()
        if key_of(following["label"]) in self._vocabulary.numbers:
            return not _RUNS_ON.match(words[0]) or not words[0].islower()
        if len(words) > 3 or _RUNS_ON.match(words[0]):
            return False
        if not _is_pair(following) or key_of(words[0]) in self._vocabulary:
            return True
        # An unknown name is another trait if it is spelt as this one is, and no sentence goes on.
        alike = all(word[0].islower() == pair["label"][0].islower() for word in words[::2])
        runs_on = re.match(r"\s*+[a-z]", seen[following.end() : following.end() + 9])
        return alike and words[-1][0].islower() == words[0][0].islower() and not runs_on

    @cached_property
    def _typed(self) -> str:
        return with_breaks(self._line.text)

    def _next_label(self, position: int) -> int | None:
        gap = self._gap_before_label(position)
        return gap and gap[1]

    def _gap_before_label(self, position: int) -> tuple[int, int] | None:
        """The next wide gap or dividing mark that a label follows."""
        seen, vocabulary = self._seen, self._vocabulary
        for gap in _GAP.finditer(self._typed, position):
            start, after = gap.span()
            if gap["comma"]:
                # After a mere comma, only a trait's own name and a colon will do.
                titled = _TITLED.match(seen, after)
                if titled and key_of(titled["label"]) in vocabulary:
                    return start, after
            elif match := _TITLED.match(seen, after) or _PAIR.match(seen, after):
                label = match["label"]
                is_label = not label[0].islower() or key_of(label) in vocabulary
                if is_label and (start == position or seen[position:start].strip()):
                    return start, after
        return None

    def _as_aspect(self, key: str) -> str:
        """In "Grit 5, Current 3" and "Grit 3, Max 5", the second label is about the first."""
        last, numbers = self._found[-1] if self._found else None, self._vocabulary.numbers
        if last and key in WHOLE_WORDS and f"current{last.key}" in numbers:
            self._found[-1] = replace(last, key=f"current{last.key}")
            return last.key
        return key + last.key if last and key + last.key in numbers else key

    def _keep(self, match: re.Match[str], start: int, end: int | None) -> None:
        vocabulary = self._vocabulary
        key, qualifier = key_of(match["label"]), key_of(match["qualifier"] or "")
        if qualifier and qualifier + key in vocabulary:
            key, qualifier = qualifier + key, ""
        if key not in vocabulary and _is_pair(match):
            key = self._as_aspect(key)
        meant = key if key in vocabulary else _is_pair(match) and vocabulary.slip_for(key)
        if not meant:
            return
        value = self._line.cut(start, end)
        # The emphasis that closes a label, as in **Label:** value, is not part of the value.
        closing = _CLOSING_EMPHASIS.match(self._line.text, start)
        if closing and not _is_pair(match):
            value = self._line.cut(closing.end(), end)
        label = self._line.cut(*match.span("label"))
        self._found.append(Labelled(meant, label, value, bool(qualifier), meant != key))


def _is_pair(match: re.Match[str]) -> bool:
    """A label with its number, and not a label alone."""
    return "joint" in match.re.groupindex
