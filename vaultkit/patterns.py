"""Regular expressions that are compiled when first used. Compiling them all would slow start-up."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Kept as an attribute, so that later uses do not come this way.
        value = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy_regex(text: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Lazy(text, flags))
