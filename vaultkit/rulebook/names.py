"""The names that formulas have without any page defining them."""

SHEET_NAMES = ("this", "name", "kind", "system", "tags", "player", "given")
ITEM_NAMES = ("item", "name", "note", "notes", "owner", "others", "unmatched", "repeated")
SECTION_NAMES = ("row", "column")
