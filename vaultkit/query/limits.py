"""Caps on a query, beside those on each expression in it."""

MAX_QUERY_LENGTH = 10_000
MAX_ROWS = 50_000
"""At any step."""
MAX_QUERY_STEPS = 1_000_000
STEPS_A_NOTE = 500
"""More are allowed for each row that FROM gives, so that a large vault is no fault."""
