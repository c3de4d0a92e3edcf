"""Regular expressions from a vault, within limits of size and time."""

import time
from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import Any, TypeVar

from vaultkit.formula.budget import spend
from vaultkit.formula.errors import FormulaError
from vaultkit.formula.limits import MAX_PATTERN_LENGTH, MAX_STEPS, PATTERN_SECONDS
from vaultkit.patterns import lazy_regex

T = TypeVar("T")
_COUNT = lazy_regex(r"\{0*([1-9]\d*)")


def using(pattern: str, work: Callable[[Any], T]) -> T:
    """Hands the compiled pattern to `work`, which must give it `PATTERN_SECONDS` at most."""
    import regex

    start = time.thread_time()
    try:
        result = work(_compiled(pattern))
    except TimeoutError:
        raise FormulaError("a pattern takes too long to match") from None
    except regex.error as error:
        raise FormulaError(f"a pattern cannot be read: {error}") from None
    # Many matches that are each just in time must not add up without end.
    spend(int(min(time.thread_time() - start, PATTERN_SECONDS) * MAX_STEPS))
    return result


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> Any:
    import regex

    # Compiling writes each counted repeat out, and cannot be timed out.
    counts = (int(count[:7]) for count in _COUNT.findall(pattern))
    if len(pattern) > MAX_PATTERN_LENGTH or len(pattern) * prod(counts) > MAX_PATTERN_LENGTH:
        raise FormulaError("a pattern is too long, or repeats too often")
    try:
        return regex.compile(pattern, regex.ASCII)
    except (ValueError, KeyError):
        raise FormulaError("a pattern cannot be read: its flags clash") from None
