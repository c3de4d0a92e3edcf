"""The names that formulas have without any page defining them."""

SHEET_NAMES = ("this", "name", "kind", "system", "tags", "player", "given", "stated", "meets")
ITEM_NAMES = ("item", "name", "note", "notes", "owner", "others", "unmatched", "remark", "repeated")
SECTION_NAMES = ("row", "column")
BLOCK_NAMES = ("linked", "everyone", "odds")
MOVE_NAMES = ("actor", "target", "targets", "by", "each", "thrown", "success", "so_far", "steps")
