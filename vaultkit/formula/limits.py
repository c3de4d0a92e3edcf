"""Caps that keep any formula quick."""

MAX_LENGTH = 2_000
MAX_DEPTH = 60
"""Of a formula, and of the lists in its value."""
MAX_STEPS = 500_000
"""For one evaluation. A step is a call of a small lambda, a list's item, or a few characters."""
MAX_NUMBER_BITS = 10_000
MAX_PATTERN_LENGTH = 100_000
"""With its repeats and its lists of words written out."""
PATTERN_SECONDS = 0.25
