"""Takes rows through a query's steps, in the order in which they are written."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from vaultkit.formula.budget import budget
from vaultkit.formula.errors import FormulaError, MismatchError, TooMuchWorkError
from vaultkit.formula.evaluator import Lookup, run
from vaultkit.formula.limits import MAX_STEPS
from vaultkit.formula.values import (
    Record,
    Value,
    is_number,
    one_or_many,
    order_key,
    pay_for,
    truthy,
)
from vaultkit.query.functions import link_from
from vaultkit.query.limits import MAX_QUERY_STEPS, MAX_ROWS, STEPS_A_NOTE
from vaultkit.query.links import Link
from vaultkit.query.names import destination_of
from vaultkit.query.pages import Pages
from vaultkit.query.parser import LINK_FUNCTION
from vaultkit.query.records import Flattened, Group
from vaultkit.query.tree import Step, Term

_STEPS_A_ROW = 3


class Row(NamedTuple):
    id: Value
    data: Record


class Rows:
    def __init__(self, pages: Pages, here: str, rows: list[Row]) -> None:
        self.rows = rows
        self.groupings: list[str] = []
        """The names of the groups that the rows now stand for, outermost last."""
        self._pages, self._here = pages, here
        self._steps_left = MAX_QUERY_STEPS + STEPS_A_NOTE * len(rows)
        self._check_size(rows)

    def value(self, term: Term, data: Record | None = None) -> Value:
        """Raises `MismatchError` where Dataview would drop the row."""

        def paid_for(lookup: Lookup) -> Value:
            return pay_for(term.program(lookup))

        try:
            return run(paid_for, partial(self._look_up, data))
        finally:
            self._steps_left -= MAX_STEPS - budget.left + term.steps + _STEPS_A_ROW
            if self._steps_left < 0:
                raise TooMuchWorkError(
                    "it takes too much work; narrow it with FROM or an early WHERE"
                )

    def _look_up(self, data: Record | None, name: str) -> Value:
        if name == "this":
            return self._pages.get(self._here)
        if name == "row":
            return data
        if name == LINK_FUNCTION:
            return partial(link_from, Link(self._pages, self._here))
        if name.startswith("[["):
            return self._pages.link(destination_of(name), self._here)
        return data.member(name) if data else None

    def with_values(self, terms: tuple[Term, ...], place: str) -> Iterator[tuple[Row, list[Value]]]:
        """A row that fails is dropped, and the query fails only if all of them do."""
        faults = []
        for row in self.rows:
            try:
                values = [self.value(term, row.data) for term in terms]
            except MismatchError as fault:
                faults.append(str(fault))
            else:
                yield row, values
        if faults and len(faults) == len(self.rows):
            raise FormulaError(f"{place} fails on every row: {faults[0]}")

    def take(self, step: Step) -> None:
        if step.kind == "WHERE":
            tested = self.with_values(step.terms, step.kind)
            self.rows = [row for row, (value,) in tested if truthy(value)]
        elif step.kind == "SORT":
            self._sort(step)
        elif step.kind == "GROUP BY":
            self._group(step)
        elif step.kind == "FLATTEN":
            self._flatten(step)
        elif is_number(most := self.value(step.terms[0])):
            self.rows = self.rows[: int(most)]
        else:
            raise FormulaError("LIMIT needs a number")

    def _sort(self, step: Step) -> None:
        self._pages.sorting = True
        try:
            valued = list(self.with_values(step.terms, step.kind))
        finally:
            self._pages.sorting = False
        for place, term in reversed(list(enumerate(step.terms))):
            valued.sort(key=lambda pair, at=place: order_key(pair[1][at]), reverse=term.descending)  # type: ignore[misc]
        self.rows = [row for row, _ in valued]

    def _group(self, step: Step) -> None:
        name = step.terms[0].name
        keyed = [(order_key(k), k, row) for row, (k,) in self.with_values(step.terms, step.kind)]
        keyed.sort(key=lambda entry: entry[0])
        groups = (list(group) for _, group in groupby(keyed, key=lambda entry: entry[0]))
        self.rows = [
            Row(group[0][1], Group(name, group[0][1], [row.data for *_, row in group]))
            for group in groups
        ]
        self.groupings.append(name)

    def _flatten(self, step: Step) -> None:
        name = step.terms[0].name
        flat: list[Row] = []
        for row, (value,) in self.with_values(step.terms, step.kind):
            items = one_or_many(value)
            flat += [Row(row.id, Flattened(row.data, name, item)) for item in items]
            self._check_size(flat)
        self.rows = flat
        if self.groupings[-1:] == [name]:
            self.groupings.pop()

    def _check_size(self, rows: list[Row]) -> None:
        if len(rows) > MAX_ROWS:
            raise TooMuchWorkError(f"it has more than {MAX_ROWS:,} rows; narrow it with FROM")
