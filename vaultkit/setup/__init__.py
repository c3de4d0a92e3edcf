"""What a vault holds, the settings that would suit it, and the text of a new note."""
