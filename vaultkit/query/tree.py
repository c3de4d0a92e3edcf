"""Parsed queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from vaultkit.formula.evaluator import Program, prepare, steps_in
from vaultkit.formula.tree import Expression
from vaultkit.query.functions import QUERIES


@dataclass(frozen=True)
class Source:
    """What follows FROM."""

    kind: Literal["folder", "tag", "linking", "outgoing", "not", "and", "or"]
    text: str = ""
    parts: tuple["Source", ...] = ()

    def walk(self) -> Iterator["Source"]:
        yield self
        for part in self.parts:
            yield from part.walk()


EVERY_NOTE = Source("folder")


@dataclass(frozen=True)
class Term:
    """An expression that is worked out for each row."""

    expression: Expression
    name: str = ""
    descending: bool = False

    @cached_property
    def program(self) -> Program:
        return prepare(self.expression, QUERIES)

    @cached_property
    def steps(self) -> int:
        return steps_in(self.expression)


@dataclass(frozen=True)
class Step:
    kind: Literal["WHERE", "SORT", "GROUP BY", "FLATTEN", "LIMIT"]
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Query:
    kind: Literal["list", "table", "task", "inline"]
    columns: tuple[Term, ...] = ()
    with_id: bool = True
    source: Source = EVERY_NOTE
    steps: tuple[Step, ...] = ()

    def terms(self) -> list[Term]:
        return [*self.columns, *(term for step in self.steps for term in step.terms)]
