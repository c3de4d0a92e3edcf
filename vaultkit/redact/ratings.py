"""Ratings under labels that no rulebook knows, told by their form alone."""

import re

from vaultkit.sheets.markup import bare

_WORDS = r"[^\W\d_]++(?:[ ][^\W\d_]++){0,2}+"
_DIGIT = re.compile(r"[0-9]")
_ABBREVIATED = re.compile(r"\W*+(?P<label>[A-Z]{2,4})\b(?= *+[:=]? *+[0-9]{1,3}\b)")
_EMPHASISED = re.compile(
    r"[^\w*<]*+(?:[*_]{1,3}+|<(?:b|strong)>)(?P<label>[^\W\d_][^*_<]{0,60}+)(?:[*_]++|</\w++>)"
)
_PLAIN = re.compile(rf"\W*+(?P<label>{_WORDS})(?= *+(?:[:=]|[-–—] ))")
_MODIFIED = re.compile(rf"\W*+(?P<label>{_WORDS})(?= ++[+−][0-9])")
_VALUE = re.compile(
    rf"""\s*+(?:[:=]{{1,2}}+|[-–—]\ )?\s*+
    (?: [+−-]?[0-9]{{1,3}}+ (?:\ ?/\ ?[0-9]++)? %?
        (?: \.?\s*+$ | \s*+[(\[] | \s*+[,;|·]\s*+{_WORDS}[\s:=–—-]++[+−]?[0-9] )
      | \+[0-9]{{1,2}}+\ to\ [^\W\d]
      | (?:(?!(?i:about|around|over|under|nearly|some)\ )[^\W\d_]++\ )?
        [1-9][0-9]?[05]\ ?ft\b(?!\.?\ (?:tall|high|long)) )""",
    re.VERBOSE,
)
_DICE = r"\b[0-9]{1,2}d[0-9]{1,3}"
_ROLL = re.compile(rf"{_DICE}\b|\bDC ?[0-9]|(?<![^\s(])(?<!\ba )[+−][0-9]{{1,2}}\b(?![ -][0-9(])")
_WORKED_ROLL = re.compile(rf"{_DICE} ?[+−-] ?[0-9]|[0-9] \({_DICE}\)")
_LABEL_WORD = re.compile(r"[^\W\d_]++")
_NO_RATING = frozenset(
    "age aged born birth birthday dob died death married joined founded since reign era date year "
    "years month day height tall weight children siblings population address phone "
    "session chapter episode act scene page room floor ad bc roll".split()
)


def gives_rating(line: str) -> bool:
    """As `HP 12`, `**Haggling** 3 (horses)` and `*Bite.* 1d6` do, and no age, height or date."""
    if not _DIGIT.search(line):
        return False
    seen = bare(line)
    if _is_rated(_ABBREVIATED.match(seen)) or _WORKED_ROLL.search(seen):
        return True
    if (modified := _MODIFIED.match(seen)) and _is_rated(modified):
        return bool(_VALUE.match(seen, modified.end()))
    return any(
        _VALUE.match(seen, label.end()) or _ROLL.search(seen, label.end())
        for label in (_EMPHASISED.match(line), _PLAIN.match(seen))
        if label and _is_rated(label)
    )


def stat_like_label(line: str) -> str:
    """The emphasised label that starts a line, unless it is that of an age, a height or a date."""
    label = _EMPHASISED.match(line)
    return label["label"] if label and _is_rated(label) and line[label.end() :].strip() else ""


def is_rating(name: str, value: object) -> bool:
    """Of a property, by the test for a line."""
    if isinstance(value, dict):
        return any(is_rating(str(inner), each) for inner, each in value.items())
    return gives_rating(f"{' '.join(_LABEL_WORD.findall(name))}: {value}")


def _is_rated(label: re.Match[str] | None) -> bool:
    words = _LABEL_WORD.findall(label["label"].lower()) if label else []
    # `dice: 1d6` is the Dice Roller plugin's.
    return bool(words) and words[0] != "dice" and _NO_RATING.isdisjoint(words)
