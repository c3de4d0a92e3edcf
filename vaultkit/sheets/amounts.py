"""Numbers as sheets spell them: `4`, `[4]`, `●●●●○`, `20+`, `4/7`."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from vaultkit.formula.values import Number, tidy
from vaultkit.patterns import lazy_regex
from vaultkit.sheets.markup import bare
from vaultkit.source import Text

FILLED_DOTS = "●•⬤◉◆■★⚫⏺∙⦿⭐🔴🔵🟢🟡🟠🟣"
EMPTY_DOTS = "○◦◯◇□☆⚪⭘"
DOT = f"[{FILLED_DOTS}{EMPTY_DOTS}]"
# A lone • before a word parts one trait from the next.
_DOTS = rf"(?:{DOT}(?:{DOT}| {{1,2}}(?!• +[^\W\d]){DOT}){{0,40}}+)"
UNIT = r"(?:dots?|points?|pts?|levels?|ranks?)\b"
AMOUNT = rf"""
    (?P<bracket>[\[(]\s*+)?
    (?: (?P<digits>[+−-]?\d{{1,18}}+(?:,\d{{3}}(?!\d))*+(?:\.\d{{1,18}})?+) \+?+
        (?: \s*+(?:/|of\b|out\ of\b)\s*+ (?P<out_of>\d{{1,18}}+) )?
        (?: [\s-]++{UNIT} | \s*+(?!•\ +[^\W\d])(?P<in_dots>(?-x:{_DOTS})) )?
      | (?P<dots>(?-x:{_DOTS}))
        (?:\ {{0,2}}+(?P<in_digits>\d{{1,2}}+(?![\w/])|\(\d++\)|\[\d++\]))? )
    (?(bracket)\s*+[\])])
"""
# A specialty or remark in brackets. One that holds only a number would be a second amount.
REMARK = r"(?:\s*+[\[(](?=[^()\[\]]{0,200}[^\W\d])[^()\[\]]{1,200}+[\])])"
_WHOLE_VALUE = lazy_regex(
    rf"\s*+{AMOUNT}{REMARK}*+\s*+(?:[.,;]?\s*+$|[-–—]\s++[^\W\d])",
    re.VERBOSE,
)
_ONE_TRACK = lazy_regex(rf"(?:([{FILLED_DOTS}])(?:\1| )*+)?[{EMPTY_DOTS} ]*+")
WHOLE_WORDS = ("maximum", "max", "permanent", "perm", "total")
"""Labels for all of a pool, as against what is left of it."""
_ASPECT = (
    rf"(?:(?P<whole>{'|'.join(WHOLE_WORDS)}|(?:out )?of)|(?P<spent>spent|used|taken|lost)"
    r"|current|temporary|temp|left|remaining|now)"
)
_OTHER_NUMBER = (
    lazy_regex(rf"(?i)[\[(]\s*+{_ASPECT}[.:]?\s*+(?P<digits>\d{{1,9}}+)\s*+[\])]"),
    lazy_regex(rf"(?i)[\[(]\s*+(?P<digits>\d{{1,9}}+)\s++(?:{UNIT}\s++)?{_ASPECT}\.?\s*+[\])]"),
)
ANY_NUMBER = lazy_regex(rf"[\d{FILLED_DOTS}{EMPTY_DOTS}]")


@dataclass(frozen=True, slots=True)
class Amount:
    number: Number
    typed: Text
    """The digits or dots alone."""
    out_of: "Amount | None" = None
    indirect: bool = False
    """Changing `typed` would not do: dots spell it again, or it is what is left after `typed`."""
    is_spent: bool = False
    """`typed` says how much of `out_of` is gone."""


def read_amount(text: Text) -> Amount | None:
    """None unless the whole text is one amount, remarks aside."""
    if text.text.isdecimal() and len(text.text) < 19:
        return Amount(int(text.text), text)
    match = ANY_NUMBER.search(text.text) and _WHOLE_VALUE.match(bare(text.text))
    if not match:
        return None
    if match["dots"]:
        filled, again = _count(match["dots"]), match["in_digits"]
        if filled is None or (again and int(again.strip("()[]")) != filled):
            return None
        return Amount(filled, text.cut(*match.span("dots")), indirect=bool(again))
    digits, again = match["digits"].replace(",", "").replace("−", "-"), match["in_dots"]
    if digits[-4:-3] == ".":
        return None  # 1.200 is twelve hundred in half the world.
    number = tidy(Fraction(digits)) if "." in digits else int(digits)
    if again and _count(again) != number:
        return None
    whole = match["out_of"] and Amount(int(match["out_of"]), text.cut(*match.span("out_of")))
    return Amount(number, text.cut(*match.span("digits")), whole or None, bool(again))


def read_pool(text: Text) -> Amount | None:
    """Also takes `3 (max 5)`, `5 (3 left)` and `5 (2 spent)` for 3 out of 5."""
    amount = read_amount(text)
    if amount is None or amount.out_of:
        return amount
    seen = bare(text.text)
    match = next(filter(None, (pattern.search(seen) for pattern in _OTHER_NUMBER)), None)
    if match is None:
        return amount
    other = Amount(int(match["digits"]), text.cut(*match.span("digits")))
    if match["whole"]:
        return replace(amount, out_of=other)
    if match["spent"]:
        return Amount(
            amount.number - other.number, other.typed, amount, indirect=True, is_spent=True
        )
    return replace(other, out_of=amount)


def _count(dots: str) -> int | None:
    """None for two tracks side by side, such as a rating in dots and its points in boxes."""
    return sum(dot in FILLED_DOTS for dot in dots) if _ONE_TRACK.fullmatch(dots) else None
