"""All that a `vaultkit` block can hold."""

# A Struct copies its empty defaults.
# ruff: noqa: RUF012

from vaultkit.rulebook.definitions import (
    Block,
    Constant,
    Definition,
    Example,
    Function,
    Kind,
    Shape,
    Table,
)
from vaultkit.rulebook.moves import Action, Plan, Roll


class Book(Definition, frozen=True, kw_only=True):
    """One block, or many merged."""

    shapes: dict[str, Shape] = {}
    """From the keys that are none of the others: they name kinds."""
    kinds: dict[str, Kind] = {}
    trait_groups: tuple[str, ...] = ()
    set_aside: tuple[str, ...] = ()
    tables: dict[str, Table] = {}
    constants: dict[str, Constant] = {}
    functions: dict[str, Function] = {}
    examples: tuple[Example, ...] = ()
    rolls: dict[str, Roll] = {}
    actions: dict[str, Action] = {}
    plans: dict[str, Plan] = {}
    blocks: dict[str, Block] = {}
