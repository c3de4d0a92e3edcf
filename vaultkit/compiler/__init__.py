"""One run, from a vault to findings and edits."""
