"""What the game adds to the wiki: pages of its own, and HTML for places in notes.

`extras_of` is the one way in. It is given the `Library`, and a way to get the campaign of the
redacted vault's `sheet_texts`, and gives plain data. Its HTML is trusted, so make it with:

- `templates.render(name, **context)`, for a file in templates/site/, which escapes its values;
- `markup.rendering.render_line(library, source_path, text)`, for a line of Markdown from a note or
  a rulebook page: links are resolved, and HTML is cleaned;
- `urls.note_url(path)`, for a path in `library.redacted.notes`, and `urls.stem`, for a page name.

All pages stand in one folder, so a link is just a page's `url`. Pages allow no inline script:
put code and data in `files`. Styles can use the variables at the top of assets/base.css.

A live preview calls `extras_of` again only when `sheet_texts`, `systems` or a note's `sheet`
differs, or a change touches something that it asked of `library.vault`. So read notes' text and
facts through that, not through `library.redacted`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vaultkit.sheets.campaign import Campaign
    from vaultkit.site.library import Library

_RULE_BLOCK = re.compile(r"(?:```|~~~)[ \t]*vaultkit", re.IGNORECASE)


@dataclass(frozen=True)
class ExtraPage:
    """It gets the site's frame, and joins the navigation, the search and the sitemap."""

    url: str
    """Lower-case letters, digits and hyphens, then `.html`."""
    title: str
    html: str
    """What stands below the title. Each `<h2 id>` and `<h3 id>` joins the table of contents."""
    summary: str = ""
    """One plain line, for the front page."""
    scripts: tuple[str, ...] = ()
    """URLs among `Extras.files`, run in order once the page is read."""
    styles: tuple[str, ...] = ()
    listed: bool = True
    """Whether the navigation and the front page name it."""
    wide: bool = False
    """It takes the room of the table of contents too."""


@dataclass(frozen=True)
class Extras:
    pages: tuple[ExtraPage, ...] = ()
    sheets: dict[str, str] = field(default_factory=dict)
    """By a note's path. It is shown at the note's `SHEET_PLACE`, or else at its top."""
    rule_blocks: dict[str, dict[str, str]] = field(default_factory=dict)
    """By a note's path, then by the stripped text of a `vaultkit` fence. Others are not shown."""
    files: dict[str, bytes] = field(default_factory=dict)
    """By URL: `assets/` or `data/`, then a name of lower-case letters, digits, `-` and `.`."""
    styles: tuple[str, ...] = ()
    """URLs among `files` that every page loads, since any may embed or preview a sheet."""


def extras_of(library: Library, campaign: Callable[[], Campaign]) -> Extras:
    redacted = library.redacted
    if not (redacted.systems or any(map(_RULE_BLOCK.search, redacted.sheet_texts.values()))):
        return Extras()
    from vaultkit.site.game.assembling import game_extras

    return game_extras(library, campaign())
