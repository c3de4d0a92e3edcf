"""Whether a note that nothing calls a character holds a sheet all the same."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from vaultkit.config import Settings
from vaultkit.redact.policy import STATBLOCK, rule_texts
from vaultkit.redact.properties import frontmatter_of
from vaultkit.rulebook.definitions import Field
from vaultkit.sheets.amounts import EMPTY_DOTS, FILLED_DOTS
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.sheet import Sheet
from vaultkit.syntax.outline import Outline
from vaultkit.vault.index import vault_of_texts
from vaultkit.wording import key_of

_SEVERAL = 2
_PATH = "Note.md"
_WORD = re.compile(r"[^\W\d_]+")
_ONLY_LETTERS = bytes(byte if chr(byte).islower() else ord(" ") for byte in range(256))
_DOTS = FILLED_DOTS + EMPTY_DOTS
# For a text that is read backwards, which spares a try at every word.
_LABEL_END = re.compile(rf"[0-9{_DOTS}|:(\n][\W\d_]*+([^\W\d_]*+)(?=[ _-]++([^\W\d_]++)|)")
_RATED = re.compile(
    rf"\b(?:[^\W\d_]++[ _-])?[^\W\d_]++(?=[^\w\n]{{0,20}}?(?:[0-9]{{1,3}}\b(?!\.\d)|[{_DOTS}]))"
)
_LEADING = re.compile(
    r"(?m)(?:^|\|)[^\w\n\[]{0,20}+[^\W\d_]++(?:[ _-][^\W\d_]++)?+(?=[^\w\n]{0,40}?(?:[|:(]|$))"
    r"|(?:# |\[!|\*\*|title:).{0,60}+$"
)
_RULE_NAME = re.compile(r"\b(\w++):")


class Candidate(NamedTuple):
    """What would be public of a note."""

    properties: Mapping[str, Any]
    body: str
    has_type: bool


class UnmarkedSheets:
    """It is given only what would be public, so that nothing hidden decides what is shown."""

    def __init__(self, campaign: Campaign, kinds: list[str], rules_are_broken: bool) -> None:
        self._rules, self._kinds = campaign.rules, kinds
        self._guessed_labels = _names_in_rules(campaign) if rules_are_broken else set()

    def holds_one(self, candidate: Candidate) -> bool:
        """This asks nothing of the vault, so any process can do it."""
        properties, body, has_type = candidate
        return (
            (has_type and STATBLOCK in body and _has_statblock(body))
            or self._reads_as_one(properties, body)
            or self._may_hold_one(body)
        )

    def _reads_as_one(self, properties: Mapping[str, Any], body: str) -> bool:
        """It has a system's marks, or gives several of its numbers."""
        text = frontmatter_of(properties) + body if properties else body
        kinds = self._likely_kinds(text)
        return any(self._reads_as(kind, properties, body) for kind in kinds)

    def _likely_kinds(self, text: str) -> Iterator[str]:
        """Ever closer looks, since reading a note as a sheet is slow."""
        if self._label_words.isdisjoint([b"", *_latin_words(text)]):
            return
        ends = _label_ends(text)
        if all(map(ends.isdisjoint, self._fields.values())):
            return
        rated, leading = (_label_ends("\n".join(r.findall(text))) for r in (_RATED, _LEADING))
        for kind, fields in self._fields.items():
            led = [fields[end] for end in leading & fields.keys()]
            if rated & fields.keys() or len(led) >= _SEVERAL or any(f.is_list for f in led):
                yield kind

    def _may_hold_one(self, body: str) -> bool:
        """For when a rulebook page is broken, and its labels can only be guessed."""
        labels = _RATED.findall(body) if self._guessed_labels else ()
        rated = {key_of(label.split()[-1]) for label in labels}
        return len(rated & self._guessed_labels) >= _SEVERAL

    @cached_property
    def _labels(self) -> dict[str, dict[str, Field]]:
        """Each kind's fields that could tell, by every spelling."""
        return {
            kind: {
                name: field
                for system in self._rules.systems
                for label, traits in self._rules.ruleset((system,), kind).spellings.items()
                for _, field in traits
                if isinstance(field, Field) and _is_telling(field)
                for name in (label, field.name, field.title, *field.aliases)
            }
            for kind in self._kinds
        }

    @cached_property
    def _fields(self) -> dict[str, dict[str, Field]]:
        """The same, by their labels as `_label_ends` gives them."""
        return {
            kind: {"".join(_WORD.findall(n.casefold()[::-1])[:2]): f for n, f in labels.items()}
            for kind, labels in self._labels.items()
        }

    @cached_property
    def _label_words(self) -> set[bytes]:
        """The longest of each label. It is empty for one in another alphabet."""
        names = (name for labels in self._labels.values() for name in labels)
        return {max(_latin_words(name), key=len, default=b"") for name in names}

    def _reads_as(self, kind: str, properties: Mapping[str, Any], body: str) -> bool:
        head = {k: v for k, v in properties.items() if key_of(k) not in ("type", "system")}
        vault = vault_of_texts({_PATH: frontmatter_of(head | {"type": kind}) + body})
        # With no default system, only its marks bring one in.
        campaign = Campaign(vault, self._rules, Settings(), dict)
        entries = campaign.entries(_PATH)
        if not (entries.singles or entries.listings):
            return False
        choice = campaign.choice(_PATH)
        sheets = (campaign.on_trial(_PATH, (system,)) for system in self._rules.systems)
        return bool(choice.systems or choice.rivals) or any(map(_gives_several, sheets))


def _latin_words(text: str) -> list[bytes]:
    return text.casefold().encode("ascii", "replace").translate(_ONLY_LETTERS).split()


def _label_ends(text: str) -> set[str]:
    """The last word, and the last two, of whatever may be a label: backwards, and in lower case."""
    pairs = set(_LABEL_END.findall(f"{text}\n".casefold()[::-1]))
    return {end for last, before in pairs for end in (last, last + before)}


def _is_telling(field: Field) -> bool:
    return field.is_list or (field.type == "number" and (field.secret or not field.also_prose))


def _gives_several(sheet: Sheet) -> bool:
    given = (sheet.fields[key] for key in sheet.given() if key in sheet.fields)
    return sum(field.type == "number" and not field.also_prose for field in given) >= _SEVERAL


def _has_statblock(body: str) -> bool:
    return any(b.kind == "fence" and b.info == "statblock" for b in Outline(body).all_blocks)


def _names_in_rules(campaign: Campaign) -> set[str]:
    return {
        key_of(word)
        for text in rule_texts(campaign)
        for name in _RULE_NAME.findall(text)
        for word in (name, name.rpartition("_")[2])
    }
