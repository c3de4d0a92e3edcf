"""Whether one line, or one cell, gives a stat that players may not see, understood or not."""

import re

from vaultkit.redact.policy import StatPolicy
from vaultkit.redact.ratings import gives_rating
from vaultkit.sheets.amounts import DOT
from vaultkit.sheets.labels import labelled_values
from vaultkit.sheets.markup import bare, label_key, title_words
from vaultkit.sheets.near_numbers import mentions_in
from vaultkit.sheets.titles import RATING_WORDS, titled_label
from vaultkit.source import Text
from vaultkit.wording import key_of

_RATING = re.compile(rf"[●○⬤]|{DOT} ?{DOT}")
_NUMBER = re.compile(rf"(?<![\w.,])[0-9]{{1,3}}(?![0-9]|st|nd|rd|th)|[●○⬤]|{DOT} ?{DOT}")
_SPELT = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_SPELT_NUMBER = re.compile(rf"\W*+(?:(?:is|of|about) )?(?:{_SPELT})\b", re.IGNORECASE)
_SPELT_WORD = re.compile(rf"\b(?:{_SPELT})\b", re.IGNORECASE)
_BEFORE_NUMBER = re.compile(
    rf"\b(?=([^\W\d_]++(?: (?!is |of )[^\W\d_]++)?)(?: is| of)? ++(?:[0-9]|(?:{_SPELT})\b(?! \w)))",
    re.I,
)
_WORD_AT_NUMBER = re.compile(r"\b([^\W\d_]++)(?: is| of)?\W{1,8}[0-9]")
_FIRST_WORDS = re.compile(r"[\W_]{0,20}+((?:[^\W\d_]++[ _-]?){1,3})")
_WORD_END = re.compile(r"(?<=[^\W\d_])(?![^\W\d_])")
_RUNS_ON = re.compile(r"(?: |[,'’-] ?)[^\W\d_]|[.!?]")
_UNITS = "feet|foot|ft|inch|inches|cm|m|met(?:er|re)s?|kg|kilos?|lbs?|pounds?|stone|years?|yrs?"
_NO_NOUN = "dots?|points?|pts|stars?|out|of|in|on|at|to|or|and|but|as|is|if|for|from|with|when|now"
_MEASURE = re.compile(
    rf"""\d[\d.,]{{0,9}}+[ -]?(?i:{_UNITS})\b | \d\ ?['’′]\ ?(?:\d\d?["”″]?)?
       | \b(?i:aged?):?\ ++\d++ | \b[1-9]0['’]?s\b
       | \b(?i:has|have|with|and|missing|wears|bears|carries)\ \d++\ (?!(?:{_NO_NOUN})\b)[a-z]""",
    re.VERBOSE,
)
_SHEET_TITLES = ("statblock", "sheet", "charactersheet", "mechanics")


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(bare(text)))


def has_any_number(text: str) -> bool:
    """In digits, dots or words."""
    return has_number(text) or bool(_SPELT_WORD.search(text))


def may_rate(text: str) -> bool:
    """Whether it has a number that is no height, weight, age or count of things."""
    return has_number(_MEASURE.sub(" ", bare(text)))


def gathers_stats(title: str, policy: StatPolicy) -> bool:
    key = label_key(title)
    return not policy.is_open and (key in policy.vocabulary.groups or key in _SHEET_TITLES)


def title_label(title: str, policy: StatPolicy) -> str:
    """The label that a title is, or the hidden list that a short one names among its words."""
    words = [key_of(word) for word in title_words(title)] if len(title) < 60 else []
    named = (word for word in words if word in policy.vocabulary.lists and word.endswith("s"))
    hidden = (word for word in named if word in policy.hidden and len(words) <= 4)
    return titled_label(title, policy.vocabulary) or next(hidden, None) or ""


def is_prose(label: str, value: str, policy: StatPolicy) -> bool:
    return label in policy.everyday and not (may_rate(value) or _SPELT_NUMBER.match(value))


def labels_of(line: Text, policy: StatPolicy) -> set[str]:
    """Of the stats that a line gives or names beside a number, hidden or not."""
    vocabulary, seen = policy.vocabulary, bare(line.text)
    values = labelled_values(line, vocabulary)
    found = {each.key for each in values if not is_prose(each.key, each.value.text, policy)}
    if (key := label_key(line.text)) in vocabulary and not is_prose(key, line.text, policy):
        found.add(key)
    found.update(mention.label for mention in mentions_in(line, None, vocabulary))
    # A computed value is no field, so a sheet does not look for it in a sentence.
    found |= set(map(key_of, _BEFORE_NUMBER.findall(seen))) & policy.names & vocabulary.numbers
    if first := _FIRST_WORDS.match(seen):
        # A name that starts the line and is not part of a sentence, as in `**Name** ~ high`.
        for end in _WORD_END.finditer(seen, first.start(1), first.end(1)):
            key, rest = key_of(seen[first.start(1) : end.start()]), seen[end.start() :]
            is_label = key in policy.names and key in vocabulary and not _RUNS_ON.match(rest)
            if is_label and not is_prose(key, rest, policy):
                found.add(key)
    return found


def looks_like_stats(line: Text, policy: StatPolicy) -> bool:
    """With no label that the rules know."""
    title, colon, rest = line.text.partition(":")
    is_gathered = bool(colon) and gathers_stats(title, policy) and has_number(rest)
    if is_gathered:
        return True
    if not policy.is_open and (_RATING.search(line.text) or gives_rating(line.text)):
        return True
    # An item's secret field, away from its list.
    details = {label for labels in policy.secret_details.values() for label in labels}
    named = map(key_of, _WORD_AT_NUMBER.findall(bare(line.text)))
    return not (details - RATING_WORDS).isdisjoint(named)
