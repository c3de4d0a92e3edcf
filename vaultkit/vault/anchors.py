"""Which heading or block the part of a link after `#` names."""

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.facts import Heading, Named, Note
from vaultkit.vault.resolver import fold

_IGNORED = lazy_regex(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\]""")
_UNLINKABLE = lazy_regex(r"[:#|^\\\[\]`]|%%")


def heading_key(text: str) -> str:
    return " ".join(_IGNORED.sub(" ", fold(text)).split())


def heading_for_link(text: str) -> str:
    """As Obsidian writes it, and less the brackets and backticks that could end the link."""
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
        steps = self.steps(subpath)
        return steps[max(steps)] if steps else None

    def steps(self, subpath: str) -> dict[int, Heading | None]:
        """The heading that each part of `A#B` names, by its place, up to one that names none."""
        steps: dict[int, Heading | None] = {}
        line = level = 0
        for place, step in enumerate(subpath.split("#")):
            if step:
                matches = self._headings.get(heading_key(step), ())
                later = (h for h in matches if h.span.line > line and h.level > level)
                found = steps[place] = next(later, None)
                if found is None:
                    break
                line, level = found.span.line, found.level
        return steps
