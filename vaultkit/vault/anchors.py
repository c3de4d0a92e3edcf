"""Which heading or block the part of a link after `#` names."""

import re

from vaultkit.syntax.facts import Heading, Named, Note
from vaultkit.vault.resolver import fold

_IGNORED = re.compile(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\]""")
_UNLINKABLE = re.compile(r"[:#|^\\]|%%|\[\[|\]\]")


def heading_key(text: str) -> str:
    return " ".join(_IGNORED.sub(" ", fold(text)).split())


def heading_for_link(text: str) -> str:
    """A heading as Obsidian writes it in a link."""
    return " ".join(_UNLINKABLE.sub(" ", text).split())


class Anchors:
    """The places in one note that links can name."""

    def __init__(self, note: Note) -> None:
        self._blocks = {block.name.lower(): block for block in note.block_ids}
        self._headings: dict[str, list[Heading]] = {}
        for heading in note.headings:
            self._headings.setdefault(heading_key(heading.text), []).append(heading)

    def find(self, subpath: str) -> Heading | Named | None:
        if subpath.startswith("^"):
            return self._blocks.get(subpath[1:].strip().lower())
        found: Heading | None = None
        for step in filter(None, subpath.split("#")):
            line, level = (found.span.line, found.level) if found else (0, 0)
            matches = self._headings.get(heading_key(step), ())
            found = next((h for h in matches if h.span.line > line and h.level > level), None)
            if found is None:
                break
        return found
