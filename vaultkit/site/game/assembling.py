"""All that the game adds to a site."""

from collections.abc import Iterator
from functools import cache

from vaultkit.redact.redacted import ShownSheet
from vaultkit.rulebook.rules import COMMON
from vaultkit.sheets.campaign import Campaign
from vaultkit.sheets.sheet import Sheet
from vaultkit.site.extras import ExtraPage, Extras
from vaultkit.site.game import calculator
from vaultkit.site.game.graph import graph_page
from vaultkit.site.game.reference import blocks_html, quick_page, reference_page
from vaultkit.site.game.sheets import sheet_html
from vaultkit.site.game.systems import GameSystem, RulePage, published_pages
from vaultkit.site.library import Library
from vaultkit.site.templates import FOLDER, render
from vaultkit.wording import key_of

_STYLES = "assets/game.css"


def game_extras(library: Library, campaign: Campaign) -> Extras:
    published = published_pages(library, campaign)
    system_of = cache(lambda key: GameSystem(key, library, campaign, published))
    sheets = list(_sheets(library, campaign))
    systems = list(map(system_of, _in_use(campaign, published, [sheet for sheet, _ in sheets])))
    calculators = [each for system in systems for each in calculator.calculators_of(system)]

    def odds(system: GameSystem) -> dict[str, str]:
        return {c.key: f"{calculator.URL}#{c.id}" for c in calculators if c.system is system}

    references = [reference_page(each, odds(each), listed=len(systems) == 1) for each in systems]
    pages = [*references, *map(quick_page, systems)]
    files = {_STYLES: (FOLDER / "game" / "game.css").read_bytes()}
    if len(systems) > 1:
        html = render(
            "game/systems", systems=zip(systems, references, map(odds, systems), strict=True)
        )
        pages.append(ExtraPage("rules.html", "Rulebooks", html, "The rules, with our own changes."))
    if calculators:
        players = [sheet for sheet, _ in sheets if campaign.is_player(sheet.path)]
        page, scripts = calculator.odds_page(calculators, players)
        pages.append(page)
        files |= scripts
    if sheets and (graph := graph_page(library, campaign, sheets[0][0].path)):
        pages.append(graph)
    owners = {path: system_of(key_of(page.page.system)) for path, page in published.items()}
    return Extras(
        tuple(pages),
        {sheet.path: sheet_html(library, sheet, may_show) for sheet, may_show in sheets},
        {path: blocks_html(own, published[path], odds(own)) for path, own in owners.items()},
        files,
        (_STYLES,),
    )


def _sheets(library: Library, campaign: Campaign) -> Iterator[tuple[Sheet, ShownSheet]]:
    for path, note in sorted(library.redacted.notes.items()):
        if note.sheet and path in library.redacted.sheet_texts:
            is_guarded = campaign.is_player(path) and not library.redacted.for_gm
            if sheet := (campaign.as_players_see_it if is_guarded else campaign).sheet(path):
                yield sheet, note.sheet


def _in_use(campaign: Campaign, published: dict[str, RulePage], sheets: list[Sheet]) -> list[str]:
    """One that is only built on, or only amended, stands within the references that need it."""
    known = campaign.rules.systems
    played = [*map(key_of, campaign.settings.system)]
    played += (key for sheet in sheets for key in sheet.ruleset.systems)
    written = [key_of(page.page.system) for page in published.values()]
    built_on = {
        key for each in (*played, *written) if each in known for key in known[each].ancestors
    }
    keys = dict.fromkeys([*played, *(key for key in written if key not in built_on)])
    return [key for key in keys if key in known and key != COMMON]
