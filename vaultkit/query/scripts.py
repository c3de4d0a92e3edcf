"""Which code in a note is a query, and which belongs to a plugin that is never run."""

import re

from vaultkit.syntax.facts import Script

_INLINE_QUERY = re.compile(r"=\s*[^\s=>]")


def is_inline_query(code: str) -> bool:
    """Not for `=`, `=>` or `==marked==`, which are only written about."""
    return bool(_INLINE_QUERY.match(code.strip()))


def is_query(script: Script) -> bool:
    return is_inline_query(script.text) if script.inline else script.language == "dataview"


def plugin_of(script: Script) -> str | None:
    if script.language == "dataviewjs" or (script.inline and re.match(r"\$=\s*\S", script.text)):
        return "DataviewJS"
    is_field = script.inline and script.text.startswith(("INPUT[", "VIEW[", "BUTTON["))
    return "Meta Bind" if is_field or script.language.startswith("meta-bind") else None
