"""A compiler and linter for game masters' Obsidian vaults."""

__version__ = "0.1.0"
