"""Rulebook pages to game systems."""
