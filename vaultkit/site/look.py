"""The GM's choices about the site, with the files that they name already read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Look:
    title: str
    url: str = ""
    """Where the site will be, ending in a slash."""
    css: bytes = b""
    mermaid: bytes = b""
