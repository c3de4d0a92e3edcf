"""Arguments as they were meant, on a system whose shells expand nothing."""

import os
import sys


def typed_arguments() -> list[str]:
    return as_meant(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]


def as_meant(arguments: list[str]) -> list[str]:
    """Expands `~` and `*` alone. Click would also rewrite `~Archive`, `$$` and `[Old]`."""
    from glob import escape, glob

    meant = []
    for argument in _with_quote_closed(arguments):
        if argument == "~" or argument.startswith(("~/", "~\\")):
            argument = os.path.expanduser("~") + argument[1:]
        pattern = "*".join(map(escape, argument.split("*")))
        meant += ("*" in argument and sorted(glob(pattern, recursive=True))) or [argument]
    return meant


def _with_quote_closed(arguments: list[str]) -> list[str]:
    """PowerShell ends a completed folder with a backslash, which escapes its closing quote."""
    folder, quote, rest = "".join(arguments[-1:]).partition('"')
    if quote and rest[:1] in ("", " ") and os.path.isdir(folder):
        return [*arguments[:-1], folder + os.sep, *rest.split()]
    return arguments
