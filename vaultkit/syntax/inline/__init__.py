"""The syntax within a block's text, one rule to a file.

A rule takes the scan, the offset of its sign and the end of the text. It records what it finds
and returns the offset to go on from.
"""
