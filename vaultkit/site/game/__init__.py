"""The game on the site: references, sheets, odds and a graph."""
