"""markdown-it's inline parser, tuned for speed, with Obsidian's rules. Only rendering runs it."""
