"""What each of a note's blocks should hold."""

from vaultkit.blocks.plan import SHEET
from vaultkit.blocks.sheet_block import Content, sheet_content
from vaultkit.sheets.campaign import Campaign


def block_contents(campaign: Campaign, path: str) -> dict[str, Content] | None:
    """None while the note's rules are in doubt: then it is best left as it is."""
    sheet = campaign.sheet(path)
    if campaign.choice(path).rivals or (sheet and sheet.ruleset.broken):
        return None
    contents = {SHEET: sheet_content(sheet)} if sheet else {}
    for name in {region.name for region in campaign.vault.note(path).regions} - {SHEET}:
        from vaultkit.blocks.placed_block import placed_content

        if content := placed_content(campaign, path, name):
            contents[name] = content
    return contents
