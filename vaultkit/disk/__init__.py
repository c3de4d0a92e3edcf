"""All that touches the disk: reading, the cache, guarded writes and undo."""
