"""Works out what a rulebook's sections show: lines, lists and tables of Markdown."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import batched
from typing import Any, cast

from vaultkit.blocks.markdown import Writer, escape, in_table
from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.values import Value, one_or_many
from vaultkit.patterns import lazy_regex
from vaultkit.rulebook.definitions import Formula, Section
from vaultkit.sheets.items import Item
from vaultkit.sheets.scope import Scope

UNKNOWN = "?"
_MOST_COLUMNS = 5
_FIGURE = lazy_regex(r"(?:[^\w\[]|[0-9]|\bof\b|\bnone\b){0,24}")


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]

    @property
    def centred(self) -> list[bool]:
        """The columns of figures."""
        columns = zip(*self.rows, strict=True)
        return [all(_FIGURE.fullmatch(cell) for cell in column) for column in columns]


@dataclass
class Part:
    title: str = ""
    text: str = ""
    bullets: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    note: str = ""


Column = tuple[str, list[str | None]]
Row = tuple[Scope, Mapping[str, Value]]
"""The scope of its cells, and the names that they have besides."""


class SectionBuilder:
    """Raises `UnknownError` only when a rule is broken: then no block should be written."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.names: Mapping[str, Value] = {}
        self.reasons: list[Reason] = []
        """Why each ? is there."""

    def text(
        self, scope: Scope, formula: Formula | None, extra: Mapping[str, Value] | None = None
    ) -> str | None:
        """None for what players may not see."""
        if formula is None:
            return ""
        try:
            return self.writer.markdown(scope.evaluate(formula, extra or self.names)).strip()
        except UnknownError as unknown:
            return self.unknown(unknown)

    def unknown(self, unknown: UnknownError) -> str | None:
        if unknown.caused_by("broken"):
            raise unknown
        if unknown.caused_by("withheld"):
            return None
        self.reasons += unknown.reasons
        return UNKNOWN

    def part(self, scope: Scope, section: Section) -> Part | None:
        try:
            if not scope.holds(section.when, self.names):
                return None
            part = self._rows(scope, section) if section.rows else Part()
        except UnknownError as unknown:
            self.unknown(unknown)
            return None
        if not section.rows:
            part.text = self.text(scope, section.text) or ""
        if not (part.text or part.bullets or part.tables):
            return None
        part.title = self.text(scope, section.title) or ""
        part.note = self.text(scope, section.note) or ""
        return part

    def _rows(self, scope: Scope, section: Section) -> Part:
        rows = rows_of(scope, section.rows, self.names)
        if not section.columns:
            bullets = (self.text(own, section.text, extra) for own, extra in rows)
            return Part(bullets=[bullet for bullet in bullets if bullet])
        fixed = _visible(
            (escape(heading), [self.text(own, cell, extra) for own, extra in rows])
            for heading, cell in section.columns.items()
        )
        across = _visible(self._across(scope, section, rows))
        if len(fixed) == 1 and not across:
            return Part(text=", ".join(filter(None, fixed[0][1])))
        # What would not fit on a phone goes on in another table, under the same first column.
        room = max(_MOST_COLUMNS - len(fixed), 0)
        beside, rest = (across, []) if len(across) <= room else ([], across)
        tables = [_table(fixed + beside)] if len(fixed + beside) > 1 else []
        tables += (_table([*fixed[:1], *more]) for more in batched(rest, _MOST_COLUMNS - 1))
        return Part(tables=tables if fixed else [])

    def _across(self, scope: Scope, section: Section, rows: list[Row]) -> Iterator[Column]:
        if (across := section.across) and rows:
            for column in _list(scope, across.columns, self.names):
                named = {"column": column}
                heading = self.text(scope, across.heading, _with(self.names, named))
                yield heading or "", [self.text(s, across.cell, _with(e, named)) for s, e in rows]


def _with(names: Mapping[str, Value], more: dict[str, Value]) -> Mapping[str, Value]:
    # A placed block's names are not copied: working one out may take reading the whole vault.
    return names | more if isinstance(names, dict) else ChainMap(more, cast(Any, names))


def _list(scope: Scope, formula: Formula | None, names: Mapping[str, Value]) -> list[Value]:
    value = scope.evaluate(formula, names) if formula else None
    return [] if value is None else one_or_many(value)


def rows_of(scope: Scope, formula: Formula | None, names: Mapping[str, Value]) -> list[Row]:
    return [
        (row if isinstance(row, Item) else scope, _with(names, {"row": row}))
        for row in _list(scope, formula, names)
    ]


def _visible(columns: Iterator[Column]) -> list[Column]:
    return [column for column in columns if any(column[1])]


def _table(columns: list[Column]) -> Table:
    rows = zip(*(cells for _, cells in columns), strict=True)
    return Table(
        [in_table(heading) for heading, _ in columns],
        [[in_table(cell or "") for cell in row] for row in rows],
    )
