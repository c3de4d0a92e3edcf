"""The checks. Each module has `RULES`, and most have `check(subject)`; adding a file adds them."""
