"""From the redacted vault to the files of a static site. `site.Site` is the way in."""
