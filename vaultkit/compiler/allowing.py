"""Comments that allow a finding on one line."""

import re

from vaultkit.wording import key_of

_NAME = r"vaultkit[-_ ]?allow"
_COMMENT = re.compile(
    rf"%%[ \t]*+{_NAME}[ \t]*+:([^%\n]*+)%%|<!--[ \t]*+{_NAME}[ \t]*+:([^<>\n]*)-->", re.IGNORECASE
)
_CODE = re.compile(r"(?<!`)(`{1,3}+)[^`\n]++\1")


def allowed_by_line(text: str) -> dict[int, set[str]]:
    """The `key_of` each rule that is allowed. A comment that stands alone is for the next line."""
    allowed: dict[int, set[str]] = {}
    if not _COMMENT.search(text):
        return allowed
    waiting: set[str] = set()
    for number, typed in enumerate(text.split("\n"), 1):
        line = _CODE.sub("code", typed)
        comments = [obsidian or html for obsidian, html in _COMMENT.findall(line)]
        for names in comments:
            waiting.update(map(key_of, [*names.split(","), *re.findall(r"[\w-]+", names)]))
        if waiting and (not comments or _COMMENT.sub("", line).strip(" \t>")):
            allowed[number], waiting = waiting, set()
    return allowed
