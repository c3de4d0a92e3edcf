"""One note's text to facts, as Obsidian reads it."""
