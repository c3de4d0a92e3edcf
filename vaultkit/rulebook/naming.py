"""When two things go by the same name."""

import re
import unicodedata
from functools import lru_cache

from vaultkit.formula.functions.registry import function
from vaultkit.formula.values import Value, shown

# What a link does not show: the target before its words, or the folders before its name.
_UNSEEN = re.compile(r"\[\[(?:[^\[\]|]*+\||[^\[\]|]*/)")


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """The same whatever the letter case, spacing, punctuation and links."""
    seen = unicodedata.normalize("NFKC", _UNSEEN.sub("", name))
    return re.sub(r"[\W_]+", "", seen.casefold()) or name


def name_of(thing: Value) -> str:
    return shown(thing.get("name") if isinstance(thing, dict) else thing)


@function
def _same_name(one: Value, other: Value) -> Value:
    return name_key(name_of(one)) == name_key(name_of(other))
