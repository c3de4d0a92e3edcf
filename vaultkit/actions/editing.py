"""The edits to a note's text that make one alteration."""

import re
from collections.abc import Iterator

from vaultkit.actions.adding import NewItem, add_detail
from vaultkit.actions.alterations import Alteration
from vaultkit.actions.page import Page, last_line, whole_lines
from vaultkit.actions.removing import mentions_of, remove_item, remove_mention
from vaultkit.actions.spelling import as_yaml, respelt
from vaultkit.blocks.markdown import escape
from vaultkit.formula.values import Value, is_number, shown
from vaultkit.sheets.amounts import EMPTY_DOTS, FILLED_DOTS, read_amount, read_pool
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.items import Item
from vaultkit.sheets.readings import Reading
from vaultkit.sheets.sheet import Sheet
from vaultkit.source import Edit, Text

_NUMERAL = re.compile(f"[0-9]+|[{FILLED_DOTS}{EMPTY_DOTS}][{FILLED_DOTS}{EMPTY_DOTS} ]*")


def _spellings(sheet: Sheet, key: str) -> set[str]:
    return {name for name, meant in sheet.ruleset.spellings.items() if key in dict(meant)}


def tidying(campaign: Campaign, alteration: Alteration) -> Iterator[Edit]:
    """What must go first: others' mentions of an item, the old names in a field, a list's items."""
    sheet, key = alteration.sheet(campaign), alteration.key
    item = alteration.found_item(campaign) if alteration.item else None
    mentions: list[Text] = []
    if alteration.verb == "remove" and item and not item.member("repeated"):
        others = (other for other in item.siblings if other is not item)
        mentions = [text for other in others for text in mentions_of(other, item)]
    elif alteration.verb == "set" and item:
        mentions = list(mentions_of(item, None, alteration.item_key))
    elif alteration.verb == "clear" and sheet.listings(key):
        page = Page(campaign.vault, sheet.path)
        if not page.property_named(_spellings(sheet, key)):
            yield from (remove_item(page, item) for item in _own(sheet.items_at(key)))
    if item and not item.typed.source.embed:
        yield from (remove_mention(Page(campaign.vault, sheet.path), text) for text in mentions)


def _own(items: list[Item]) -> list[Item]:
    """Not those of an embedded note, which other sheets may share."""
    return [item for item in items if not item.typed.source.embed]


def edits_for(campaign: Campaign, alteration: Alteration) -> Iterator[Edit]:
    sheet, key, value = alteration.sheet(campaign), alteration.key, alteration.value
    page, spellings = Page(campaign.vault, sheet.path), _spellings(sheet, key)
    if alteration.verb == "add":
        new = NewItem(sheet, key, alteration.item, value, alteration.details)
        yield new.edit(page, spellings)
    elif alteration.verb == "clear":
        if pair := page.property_named(spellings):
            yield Edit(whole_lines(pair[0].span.line, last_line(pair[1])), "")
        elif reading := sheet.reading(key):
            yield page.delete(reading.entry.value.span)
    elif not alteration.item:
        edits = _replacements(page, sheet.readings.get(key, []), value)
        trait = sheet.trait(key)
        name = trait.name if trait else key
        yield from edits or [page.set_property(name, spellings, as_yaml(value))]
    elif (item := alteration.found_item(campaign)) and _own([item]):
        if alteration.verb == "remove":
            yield remove_item(page, item)
        elif value != [] and not item.is_shared:
            edits = _replacements(page, item.readings.get(alteration.item_key, []), value)
            yield from edits or [add_detail(page, item, alteration.item_key, value)]


def _replacements(page: Page, readings: list[Reading], value: Value) -> list[Edit]:
    """Every place where the note gives the value that counts."""
    edits = []
    for reading in readings:
        if reading.entry.source.embed or reading.is_prose or reading.value != readings[0].value:
            continue
        typed = reading.entry.value
        pool = read_pool(typed) if is_number(value) and reading.typed is None else None
        if pool and pool.is_spent and pool.out_of:
            # More than the whole cannot be written so; reading it back then refuses the edit.
            edits.append(page.replace(pool.typed, shown(max(pool.out_of.number - value, 0))))
        elif is_number(value) and (numerals := _numerals(reading)):
            edits += [page.replace(each, respelt(each.text, value)) for each in numerals]
        elif (scalar := page.scalar_at(typed)) and scalar.text.strip() == typed.text:
            edits.append(Edit(scalar.span, as_yaml(value)))
        else:
            edits.append(page.replace(typed, escape(shown(value))))
    return list(dict.fromkeys(edits))


def _numerals(reading: Reading) -> list[Text]:
    """The number as it is typed; both, where it is spelt twice, as in `●●● (3)`."""
    if reading.typed:
        return [reading.typed]
    value = reading.entry.value
    numerals = (value.cut(*match.span()) for match in _NUMERAL.finditer(value.text))
    return [n for n in numerals if (read := read_amount(n)) and read.number == reading.value][:2]
