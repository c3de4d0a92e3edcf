"""Caps that keep any formula quick."""

MAX_LENGTH = 2_000
MAX_DEPTH = 60
MAX_STEPS = 500_000
"""For one evaluation. A step is a call of a lambda, or a list item or character handled."""
MAX_NUMBER_BITS = 10_000
PATTERN_SECONDS = 0.25
