"""Links as values."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from vaultkit.formula.collation import collation_key
from vaultkit.formula.values import Record, Value
from vaultkit.vault.resolver import note_name

if TYPE_CHECKING:
    from vaultkit.query.pages import Pages

_BREAKS_WIKILINK = re.compile(r"[#|\[\]\n]|%%|<!--")
_SIGN = re.compile(r"[!-/:-@\[-`{-~]")


@dataclass(frozen=True)
class Link(Record):
    type_name = "link"
    pages: Pages = field(repr=False)
    path: str
    """In full, or as typed when it leads nowhere."""
    subpath: str = ""
    display: str | None = None
    embed: bool = False

    def member(self, name: str) -> Value:
        page = self.pages.get(self.path)
        if page is None:
            self.pages.require(name)
        return page.member(name) if page else None

    def order_key(self) -> Any:
        return collation_key(self.path), re.findall(r"^\^|[\w-]+", self.subpath)

    def meta(self) -> dict[str, Value]:
        kind = "header" if self.subpath else "file"
        if self.subpath.startswith("^"):
            kind = "block"
        return {
            "display": self.display,
            "embed": self.embed,
            "path": self.path,
            "subpath": self.subpath.removeprefix("^") or None,
            "type": kind,
        }

    def __str__(self) -> str:
        within = f" > {self.subpath.removeprefix('^')}" if self.subpath else ""
        words = self.display or note_name(self.path) + within
        if _BREAKS_WIKILINK.search(self.path):
            return _SIGN.sub(r"\\\g<0>", words)
        destination = f"{self.path}#{self.subpath}" if self.subpath else self.path
        if self.embed and not self.display:
            return f"![[{destination}]]"
        link = f"[[{destination}|{words}]]"
        return f"!{link}" if self.embed else link
