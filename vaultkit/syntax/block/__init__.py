"""The block parser: markdown-it-py, tuned for speed, with Obsidian's rules, one to a file."""
