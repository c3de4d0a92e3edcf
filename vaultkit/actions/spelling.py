"""New values in the spelling that the GM used for the old."""

import json
import re

from vaultkit.formula.values import Value, shown
from vaultkit.sheets.amounts import EMPTY_DOTS, FILLED_DOTS

_MOST_DOTS = 20
_PLAIN_YAML = re.compile(r"[^\W\d][\w '’.!?()●•○-]*(?<! )")
_YAML_WORDS = {"true", "false", "null", "yes", "no", "on", "off", "y", "n"}


def respelt(typed: str, number: Value) -> str:
    """`3` to `2`, `●●●` to `●●`, `●●●○○` to `●●○○○`, `1,300` to `1,250`."""
    dots = [character for character in typed if character in FILLED_DOTS + EMPTY_DOTS]
    if not dots or not isinstance(number, int) or not 0 <= number <= _MOST_DOTS:
        return f"{number:,}" if "," in typed and isinstance(number, int) else shown(number)
    filled = next((dot for dot in dots if dot in FILLED_DOTS), None)
    empty = next((dot for dot in dots if dot in EMPTY_DOTS), None)
    filled = filled or FILLED_DOTS[0]
    if empty is None:
        return filled * number or EMPTY_DOTS[0]
    track = iter(filled * number + empty * (len(dots) - number))
    return "".join(next(track) if c in dots else c for c in typed) + "".join(track)


def as_yaml(value: Value) -> str:
    """Safe in a block, and between the brackets of a list."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return f"[{', '.join(map(as_yaml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{as_yaml(k)}: {as_yaml(v)}' for k, v in value.items())}}}"
    text = shown(value)
    is_plain = _PLAIN_YAML.fullmatch(text) and text.lower() not in _YAML_WORDS and "?" not in text
    return text if is_plain or not isinstance(value, str) else json.dumps(text, ensure_ascii=False)
