"""What to write into notes, as edits."""
