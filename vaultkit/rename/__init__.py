"""From a move or a new heading to the edits that keep every link where it led."""
