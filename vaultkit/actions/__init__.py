"""Actions: whether the rules allow them, the edits that they make, and plans of several."""
