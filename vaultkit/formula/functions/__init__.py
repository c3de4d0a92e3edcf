"""The functions that formulas can call. Those that Dataview has keep its names and meanings."""

from vaultkit.formula.functions import lists, numbers, patterns, text  # noqa: F401
from vaultkit.formula.functions.registry import FUNCTIONS, arity_fault

__all__ = ["FUNCTIONS", "arity_fault"]
