"""When two things go by the same name."""

import re
import unicodedata
from functools import lru_cache

from vaultkit.formula.functions.registry import function
from vaultkit.formula.values import Value, shown
from vaultkit.patterns import lazy_regex

# What a link does not show: the target before its words, or the folders before its name.
_UNSEEN = lazy_regex(r"\[\[(?:[^\[\]|]*+\||[^\[\]|]*/)")
_REMARK = lazy_regex(r"(?<=\S)(?: \([^()]*+\)| [-–—] .*+|: .*+)$")


@lru_cache(maxsize=1 << 14)
def loose_name(name: str) -> str:
    """The same whatever the letter case, spacing, punctuation and links."""
    seen = unicodedata.normalize("NFKC", _UNSEEN.sub("", name))
    return re.sub(r"[\W_]+", "", seen.casefold()) or name


def name_of(thing: Value) -> str:
    return shown(thing.get("name") if isinstance(thing, dict) else thing)


def _other_names(thing: Value) -> list[str]:
    """Its aliases, and its name less a remark such as "(an old friend)"."""
    aliases = thing.get("aliases") if isinstance(thing, dict) else None
    return [
        *map(shown, aliases if isinstance(aliases, list) else []),
        _REMARK.sub("", name_of(thing)),
    ]


def by_names(things: list[Value]) -> dict[str, Value]:
    """By `loose_name`. A thing's own name wins over another's other names, and the first of two."""
    others = {loose_name(name): thing for thing in reversed(things) for name in _other_names(thing)}
    return {**others, **{loose_name(name_of(thing)): thing for thing in reversed(things)}}


@function
def _same_name(one: Value, other: Value) -> Value:
    return any(loose_name(name_of(a)) in by_names([b]) for a, b in ((one, other), (other, one)))
