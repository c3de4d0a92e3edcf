"""Dataview queries, answered over the notes that are handed in."""
