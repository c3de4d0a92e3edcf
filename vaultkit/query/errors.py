"""The fault that stops a whole query, where a mismatch of types only drops a row."""

from vaultkit.formula.errors import FormulaError


class UnsupportedError(FormulaError):
    """Dataview may well answer this, but an answer from here could be wrong."""
