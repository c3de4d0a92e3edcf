"""The odds page. Its script only looks up the tables that are made here."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from vaultkit.diagnostics import CannotRunError
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.values import shown
from vaultkit.odds.situation import fits
from vaultkit.rulebook.moves import Roll
from vaultkit.sheets.sheet import Sheet
from vaultkit.site.extras import ExtraPage
from vaultkit.site.game.moves import success_line
from vaultkit.site.game.phrasing import heading_of
from vaultkit.site.game.supposing import Nobody, Supposed
from vaultkit.site.game.systems import GameSystem
from vaultkit.site.game.tabulating import OddsTable, tabulate
from vaultkit.site.templates import FOLDER, render
from vaultkit.site.urls import stem

URL = "odds.html"
_DATA, _SCRIPT = "data/odds.js", "assets/odds.js"
_MOST_PRINTED_CELLS = 2_400
_MOST_PLAYERS = 50
_LAST_TABLES: dict[str, tuple[object, dict[str, OddsTable | None]]] = {}
"""By system, with the rules that they are for: a live preview's edits are mostly to sheets."""


@dataclass(frozen=True)
class Calculator:
    system: GameSystem
    key: str
    roll: Roll
    table: OddsTable

    @property
    def id(self) -> str:
        return stem("roll", f"{self.system.key}:{self.key}", self.roll.name)

    @property
    def title(self) -> str:
        return heading_of(self.roll)

    @property
    def rows(self) -> list[tuple[tuple[int, ...], list[str]]]:
        """The table for reading without the script: the last input runs across."""
        inputs, cells = self.table.inputs, self.table.cells
        if len(cells) > _MOST_PRINTED_CELLS:
            return []
        ends: list[tuple[int, ...]] = [(value,) for value in inputs[-1].values] if inputs else [()]
        return [
            (start, [cell.chance if (cell := cells[(*start, *end)]) else "" for end in ends])
            for start in product(*(each.values for each in inputs[:-1]))
        ]


def calculators_of(system: GameSystem) -> list[Calculator]:
    nobody = Nobody(system.campaign, system.key)
    rolls, rules = system.book.rolls, (system.book, nobody.ruleset.broken)
    tabulated, tables = _LAST_TABLES.get(system.key, (None, {}))
    if tabulated != rules:
        tables = {key: tabulate(nobody, roll) for key, roll in rolls.items()}
        _LAST_TABLES[system.key] = rules, tables
    return [Calculator(system, key, rolls[key], table) for key, table in tables.items() if table]


def odds_page(
    calculators: list[Calculator], players: list[Sheet]
) -> tuple[ExtraPage, dict[str, bytes]]:
    data = {each.id: _data(each, players) for each in calculators}
    script = f"vaultkit.receive({json.dumps(_DATA)},{json.dumps(data, separators=(',', ':'))});\n"
    page = ExtraPage(
        URL,
        "Odds",
        render("game/odds", calculators=calculators),
        "The exact chance of a roll, before you make it.",
        scripts=(_SCRIPT,),
        wide=True,
    )
    return page, {_DATA: script.encode(), _SCRIPT: (FOLDER / "game" / "odds.js").read_bytes()}


def _data(calculator: Calculator, players: list[Sheet]) -> dict[str, Any]:
    table = calculator.table
    winnings = list(dict.fromkeys(cell.winning for cell in table.cells.values() if cell))
    places = {winning: place for place, winning in enumerate(winnings)}
    return {
        "inputs": [(each.title, list(each.values), each.help) for each in table.inputs],
        "start": _start(table),
        "cells": [c and (c.chance, c.chart, places[c.winning]) for c in table.cells.values()],
        "caption": _caption(calculator),
        "chartTitle": table.chart_title,
        "charts": list(table.charts),
        "winnings": winnings,
        "players": list(islice(_players(calculator, players), _MOST_PLAYERS)),
    }


def _caption(calculator: Calculator) -> str:
    """A roll's success is not always what the one who rolls would call so."""
    line = success_line(calculator.roll, calculator.system.phrasing(calculator.roll))
    return f"chance that {line.words}" if line else "chance of success"


def _start(table: OddsTable) -> tuple[int, ...]:
    """Modest numbers, and a fair chance."""
    start = tuple(each.values[len(each.values) // 3] for each in table.inputs[:-1])
    row = {at: cell for at, cell in table.cells.items() if cell and at[:-1] == start}
    return min(
        row,
        key=lambda at: abs(float(row[at].chance.strip("<>%")) - 50),
        default=next(iter(table.cells)),
    )


def _players(calculator: Calculator, players: list[Sheet]) -> Iterator[tuple[str, list[Any]]]:
    """Each one's name, with the place, value and working of the inputs that their sheet settles."""
    system, roll = calculator.system.key, calculator.roll
    for sheet in players:
        if system in sheet.ruleset.systems and fits(sheet.campaign, roll.actor, sheet.path):
            situation = Supposed(sheet.campaign.borrowed(sheet.path, (system,)), roll, {})
            if settled := list(_settled(situation, calculator.table)):
                yield str(sheet), settled


def _settled(situation: Supposed, table: OddsTable) -> Iterator[tuple[int, int, str]]:
    for place, each in enumerate(table.inputs):
        if each.key in situation.move.totals:
            try:
                with situation.sheet.campaign.memo.assumptions as assumed:
                    total = situation.sum(each.key)
            except (UnknownError, CannotRunError):
                continue
            if total.terms and total.value in each.values:
                terms = (f"{words} {shown(value)}" for words, value in total.terms if value)
                taken = "".join(f" ({text})" for _, text in sorted(assumed))
                yield place, int(total.value), (" + ".join(terms) + taken).strip()
