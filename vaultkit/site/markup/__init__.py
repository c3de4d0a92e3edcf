"""A note's Markdown to HTML. `rendering.Rendering` is the way in."""
