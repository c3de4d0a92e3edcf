"""Notes to sheets: the values that were typed, and those worked out from them."""
