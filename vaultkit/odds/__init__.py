"""Rolls: their exact odds, and rolling them."""
