"""Numbers as sheets spell them: `4`, `[4]`, `●●●●○`, `20+`, `4/7`."""

import re
from dataclasses import dataclass
from fractions import Fraction

from vaultkit.formula.values import Number, tidy
from vaultkit.sheets.markup import bare
from vaultkit.source import Text

FILLED_DOTS = "●•⬤◉◆■★⚫⏺"
EMPTY_DOTS = "○◦◯◇□☆⚪⭘"
_DOT = f"[{FILLED_DOTS}{EMPTY_DOTS}]"
# A lone • before a word parts one trait from the next.
_DOTS = rf"(?:{_DOT}(?:{_DOT}| {{1,2}}(?!• +[^\W\d]){_DOT}){{0,40}}+)"
AMOUNT = rf"""
    (?P<bracket>[\[(]\s*+)?
    (?: (?P<digits>[+−-]?[0-9]{{1,18}}+(?:,[0-9]{{3}}(?![0-9]))*+(?:\.[0-9]{{1,18}})?+) \+?+
        (?: \s*+(?:/|of\b|out\ of\b)\s*+ (?P<out_of>[0-9]{{1,18}}+) )?
        (?: \s++dots?\b | \s*+(?!•\ +[^\W\d])(?-x:{_DOTS}) )?
      | (?P<dots>(?-x:{_DOTS})) )
    (?(bracket)\s*+[\])])
"""
# A specialty or remark in brackets. One that holds only a number would be a second amount.
REMARK = r"(?:\s*+[\[(](?=[^()\[\]]{0,200}[^\W\d])[^()\[\]]{1,200}+[\])])"
_WHOLE_VALUE = re.compile(
    rf"\s*+{AMOUNT}(?:{REMARK}|(?(dots)\s*+[\[(]?[0-9]++[\])]?|(?!)))*+"
    r"\s*+(?:[.,;]?\s*+$|[-–—]\s++[^\W\d])",
    re.VERBOSE,
)
ANY_NUMBER = re.compile(rf"[0-9{FILLED_DOTS}{EMPTY_DOTS}]")


@dataclass(frozen=True, slots=True)
class Amount:
    number: Number
    typed: Text
    """The digits or dots alone."""
    out_of: "Amount | None" = None


def read_amount(text: Text) -> Amount | None:
    """None unless the whole text is one amount, remarks aside."""
    if text.text.isascii() and text.text.isdigit() and len(text.text) < 19:
        return Amount(int(text.text), text)
    match = _WHOLE_VALUE.match(bare(text.text))
    if not match:
        return None
    if match["dots"]:
        filled = sum(dot in FILLED_DOTS for dot in match["dots"])
        return Amount(filled, text.cut(*match.span("dots")))
    if re.search(r"\.[0-9]{3}$", match["digits"]):
        return None  # 1.200 is twelve hundred in half the world.
    number = tidy(Fraction(match["digits"].replace(",", "").replace("−", "-")))
    whole = match["out_of"] and Amount(int(match["out_of"]), text.cut(*match.span("out_of")))
    return Amount(number, text.cut(*match.span("digits")), whole or None)
