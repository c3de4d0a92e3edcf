"""What the GM is told to type when an alteration cannot be written for them."""

from vaultkit.actions.adding import NewItem, detail_words
from vaultkit.actions.alterations import Alteration
from vaultkit.actions.spelling import as_yaml
from vaultkit.sheets.campaign import Campaign


def what_to_type(campaign: Campaign, alteration: Alteration) -> str:
    """The text to type comes last, after a colon."""
    sheet, key, value = alteration.sheet(campaign), alteration.key, alteration.value
    trait = sheet.trait(key)
    name, title = (trait.name, trait.title) if trait else (key, key)
    if alteration.verb == "add":
        new = NewItem(sheet, key, alteration.item, value, alteration.details)
        return f"Add this to its {title}, as an item of its own: {new.one_line(True)}"
    if alteration.verb == "clear":
        return f"Delete what it gives as {title}"
    if not alteration.item:
        return f"Put this among its properties: {name}: {as_yaml(value)}"
    item = alteration.found_item(campaign)
    if item is None:
        return alteration.words
    place = f"{item.typed.source.path}:{item.typed.text.line}"
    if alteration.verb == "remove":
        return f'Delete "{item.name}" at {place}, its details, and its name in the other {title}'
    if item.is_shared:
        return f'Give each of "{item.name}" at {place} an item of its own, and try again'
    field = item.fields[alteration.item_key]
    if value == []:
        return f'Delete the {field.title} of "{item.name}" at {place}'
    is_rating = alteration.item_key == item.siblings.rating_key
    words = f"({as_yaml(value)})" if is_rating else detail_words(field.name, value)
    return f'Type this after "{item.name}" at {place}, in place of any {field.title}: {words}'
