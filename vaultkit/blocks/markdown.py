"""Values as Markdown for one note. Text from notes stays text."""

import re

from vaultkit.formula.values import Phrase, Value, shown
from vaultkit.patterns import lazy_regex
from vaultkit.redact.notes import why_hidden
from vaultkit.rulebook.definitions import Place
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.items import Backlink, Item
from vaultkit.sheets.references import Reference
from vaultkit.vault.link_writing import write_link

_ACTIVE = lazy_regex(
    r"[\\`*\[\]<$~^]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#|^>|(?<=%)%|%(?=%)|(?<==)=|(?<=:):|&(?=#?\w+;)"
)
_COMMENT = lazy_regex(r"<(?=!--)|(?<=%)%")
# Obsidian's editing and reading views disagree on escapes around these, but not on code.
_NEEDS_CODE = lazy_regex(r"\\|\$\$")
_FITS_CODE = lazy_regex(r"\w[^`:|<]*(?:<[^`:|<!]*)*")


def escape(text: str) -> str:
    text = re.sub(r"[\s\x00-\x1f]+", " ", text)
    if _NEEDS_CODE.search(text) and _FITS_CODE.fullmatch(text):
        return f"`{text}`"
    return _ACTIVE.sub(r"\\\g<0>", text)


def in_table(markdown: str) -> str:
    return markdown.replace("|", "\\|")


class Writer:
    def __init__(self, campaign: Campaign, path: str) -> None:
        self._campaign, self._path = campaign, path

    def markdown(self, value: Value) -> str:
        if isinstance(value, Phrase):
            return "".join(
                self.markdown(part) if place % 2 else _rulebook_words(part)
                for place, part in enumerate(value.parts)
            )
        if isinstance(value, list):
            return ", ".join(map(self.markdown, value))
        if isinstance(value, Item):
            return self.markdown(value.phrase)
        if isinstance(value, Backlink):
            return self.markdown(value.note)
        if isinstance(value, Reference):
            return self._reference(value)
        return escape(shown(value))

    def _reference(self, reference: Reference) -> str:
        words = escape(reference.words) if reference.words != reference.name else ""
        if reference.path is None or reference.path == self._path:
            return words or escape(reference.name)
        return self.link(
            reference.path, words, "" if "^" in reference.heading else reference.heading
        )

    def link(self, path: str, words: str = "", heading: str = "") -> str:
        vault, link_format = self._campaign.vault, self._campaign.settings.link_format
        return write_link(vault, link_format, path, self._path, words, heading)

    def rule_link(self, title: str, place: Place) -> str:
        """A value's title, linked to its rule where that is a page of the vault."""
        campaign = self._campaign
        if place.built_in or (
            campaign.for_players and why_hidden(campaign.vault.note(place.path), campaign.settings)
        ):
            return escape(title)
        return self.link(place.path, escape(title), place.heading)


def _rulebook_words(words: str) -> str:
    """They are Markdown, but stay on their line and open no comment."""
    return _COMMENT.sub(r"\\\g<0>", words.replace("\n", " "))
