"""The site's own styles and scripts, joined so that a page asks for one of each."""

from collections.abc import Callable, Iterator
from functools import partial

from vaultkit.site.look import Look
from vaultkit.site.templates import FOLDER

_PARTS = {
    "site.css": (
        "base.css",
        "icons.css",
        "frame.css",
        "content.css",
        "callouts.css",
        "tools.css",
        "print.css",
    ),
    "site.js": ("data.js", "frame.js", "tree.js", "search.js", "previews.js", "graph.js"),
    "theme.js": ("theme.js",),
    "icon.svg": ("icon.svg",),
}


def _joined(*names: str) -> bytes:
    return b"\n".join([(FOLDER / "assets" / name).read_bytes() for name in names])


def assets(look: Look) -> Iterator[tuple[str, Callable[[], bytes]]]:
    yield from ((f"assets/{name}", partial(_joined, *parts)) for name, parts in _PARTS.items())
    if look.css:
        yield "assets/vault.css", lambda: look.css
    if look.mermaid:
        yield "assets/mermaid.js", lambda: look.mermaid
        yield "assets/diagrams.js", partial(_joined, "diagrams.js")
