"""Secret labels on a line of text: `**Secret:** …`, `GM note: …`, `(DM only)`, `secret:: …`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vaultkit.redact.words import SecretWords

MOST_WORDS = 4
"""In a label that is not bold. More words before a colon are a sentence."""

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*+)(?:\s[^<>]{0,1000}+)?/?>")
_BOLD = ("b", "strong", "u", "mark")
_BREAKS = ("br", "p", "li", "td", "div")
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_BOLD_START = re.compile(
    r"(?:\s*+\[.\]\s)?[^\w*=]*+(?:\*(?=__)|_(?=\*\*))?(\*\*|__|==)(?P<label>.{1,300}?)(?:\1|$)"
)
_BOLD_WITH_COLON = re.compile(r"(\*\*|__)(?P<label>[^*:]{1,100}?)(?::\s*+\1|\1\s*+:)")
_SENTENCE_START = r"^(?:\s*+\[.\]\s)?|(?<=[.!?;…]\s)|(?<=[.!?…][\"'”’»)*_]\s)|(?<=[(\[|])"
_BREAK = r"(?:(?<=[-—–\"”»]\s)|(?:(?<=[—–])|(?<=[\s-]-))(?!\s))(?!an?\s|the\s)"
_BOUNDARY = rf"(?:{_SENTENCE_START}|(?P<after_break>{_BREAK})|(?P<after_sign>(?<=[^\w\s]\s)))"
_PLAIN = re.compile(
    rf"{_BOUNDARY}(?=(?P<label>(?:[^.!?;:：()\[\]|—–-]|(?<!\s)-|\([^()]{{1,40}}+\)){{1,80}}+)"
    r"(?P<joint>::?(?!//)|：|[—–]|-\s))"
)
_BRACKETED = re.compile(r"(?<![\[\]])[(\[](?!\^)(?P<label>[^()\[\]]{1,60}+)[)\]](?![\](])")
_CAPTION = re.compile(r"!\[(?:\[[^\[\]|]{1,300}+\|)?(?P<label>[^\[\]|]{1,60}+)")
_CALLOUT_LIKE = re.compile(r"\s*+(?:\[\s*+!|!!!|\?\?\?|:::)")
_TAG_LIKE = re.compile(r"(?<![^\s|*])#(?P<label>[\w/-]++)")
_TAG_OR_ID = re.compile(r"(?<![^\s*])(?:#(?!\d++\b)[\w/-]++|\^[A-Za-z0-9-]++(?=\s*+$))")
_LEAD_IN = re.compile(r"(?:--?|[—–,])\s?$")
_BRACKETS = {"(": re.compile(r"[()]"), "[": re.compile(r"[\[\]]")}


class Label(NamedTuple):
    start: int
    end: int | None
    """Where its brackets close. Without brackets it takes the rest of its paragraph."""
    word: str
    is_title: bool = False
    """It is all that the line holds, so what it labels stands below."""


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def without_tags(line: str) -> str:
    """HTML tags become the Markdown that they stand for, and every column stays true."""
    return _TAG.sub(_stand_in, line)


def _stand_in(tag: re.Match[str]) -> str:
    name, width = tag[1].lower(), len(tag[0])
    return ("**" if name in _BOLD else "").ljust(width - (name in _BREAKS)) + "|" * (
        name in _BREAKS
    )


def secret_labels(line: str, words: SecretWords) -> list[Label]:
    """In order. None but the last takes the rest of the line."""
    if not words.find(line):
        return []
    line = without_tags(line) if "<" in line else line
    # Tags and a block id are no text, so a title that has them is still alone on its line.
    line = _TAG_OR_ID.sub(lambda tag: tag[0] if words.find(tag[0]) else " " * len(tag[0]), line)
    if whole := _whole_line(line, words):
        return [whole]
    labels: list[Label] = []
    for start, word, end_of_label in sorted(_labels_within(line, words)):
        if labels and start < (labels[-1].end or len(line)):
            continue
        closer = _closer(line, start - 1) if line[start - 1 : start] in ("(", "[") else None
        is_title = not closer and not _WORD.search(line, end_of_label)
        start -= 2 if line.endswith("^[", 0, start) else line.endswith(("(", "["), 0, start)
        if not closer and (lead_in := _LEAD_IN.search(line, max(start - 3, 0), start)):
            start = lead_in.start()
        start = start if closer or _WORD.search(line, 0, start) else 0
        labels.append(Label(start, closer, word, is_title))
    return labels


def _whole_line(line: str, words: SecretWords) -> Label | None:
    is_link = "[[" in line or "](" in line
    if (words.is_mark(line) and not is_link) or _CALLOUT_LIKE.match(line):
        word = words.find(line)
        return Label(0, None, word, is_title=True) if word else None
    if (bold := _BOLD_START.match(line)) and (word := words.find(bold["label"])):
        is_short = count_words(bold["label"]) <= 2 * MOST_WORDS
        has_text = _WORD.search(bold["label"].partition(":")[2]) or _WORD.search(
            _BRACKETED.sub("", line[bold.end() :])
        )
        return Label(0, None, word, is_title=is_short and not has_text)
    for mark in _BRACKETED.finditer(line):
        # `the Game Master (GM)` only spells out a name.
        if words.is_mark(mark["label"]) and not re.fullmatch("[A-Z]{2}", mark["label"]):
            is_title = bool(bold) and not _WORD.search(line, mark.end())
            return Label(0, None, words.find(mark["label"]) or "", is_title)
    marks = [tag["label"] for tag in _TAG_LIKE.finditer(line)]
    marks += filter(words.is_mark, (caption["label"] for caption in _CAPTION.finditer(line)))
    return next((Label(0, None, word) for word in map(words.find, marks) if word), None)


def _labels_within(line: str, words: SecretWords) -> Iterator[tuple[int, str, int]]:
    for bold in _BOLD_WITH_COLON.finditer(line):
        if word := words.find(bold["label"]):
            yield bold.start(), word, bold.end()
    for plain in _PLAIN.finditer(line):
        if (word := words.find(plain["label"])) and _is_label(plain, words):
            yield plain.start(), word, plain.end("joint")


def _is_label(plain: re.Match[str], words: SecretWords) -> bool:
    """The less that parts it from the words before it, the plainer it must be."""
    label, joint = plain["label"], plain["joint"]
    has_colon = joint[0] in ":："
    if plain["after_sign"] is not None:
        return has_colon and words.is_mark(label)
    if plain["after_break"] is not None and not has_colon:
        return label[0].isupper() and words.is_mark(label)  # Not `the door — hidden — opens`.
    return joint == "::" or (has_colon and count_words(label) <= MOST_WORDS) or words.is_mark(label)


def _closer(line: str, opener: int) -> int | None:
    depth = 0
    for bracket in _BRACKETS[line[opener]].finditer(line, opener):
        depth += 1 if bracket[0] == line[opener] else -1
        if depth == 0:
            return bracket.end()
    return None
