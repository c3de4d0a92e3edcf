"""Results as text, JSON and CI annotations."""
