"""The vault as a whole: its files, and where links lead."""
