"""Notes, list items and rows as values: a query reads their parts, one at a time."""

from dataclasses import dataclass
from typing import Any

from vaultkit.formula.values import Record, Value
from vaultkit.query.errors import UnsupportedError

WHOLE_FAULT = "it uses a whole note, task or row as a value; name a part, such as file.link"


class Fields(Record):
    def __str__(self) -> str:
        raise UnsupportedError(WHOLE_FAULT)


@dataclass(frozen=True, eq=False)
class Flattened(Fields):
    """A row with one more name."""

    row: Record
    name: str
    value: Value

    def member(self, name: str) -> Value:
        return self.value if name == self.name else self.row.member(name)


@dataclass(frozen=True, eq=False)
class Group(Fields):
    name: str
    key: Value
    rows: list[Any]

    def member(self, name: str) -> Value:
        if name in (self.name, "key"):
            return self.key
        return self.rows if name == "rows" else None
