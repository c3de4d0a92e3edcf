"""Words of a command that is printed to be pasted into a shell."""

import re
import sys

_ON_WINDOWS = sys.platform == "win32"
_PLAIN = re.compile(r"[\w./:=-]+")
_POSIX_READS = re.compile(r"[\"$`\\!]")
_POWERSHELL_READS = re.compile(r"[\"$`“”„]")


def quoted(word: str) -> str:
    if _ON_WINDOWS and _POWERSHELL_READS.search(word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    if not _ON_WINDOWS and _POSIX_READS.search(word):
        return "'" + word.replace("'", "'\\''") + "'"
    # Double quotes are the ones that every shell knows.
    return word if _PLAIN.fullmatch(word) else f'"{word}"'
