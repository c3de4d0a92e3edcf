"""What HTML from a note may hold: nothing that runs, and nothing that fetches."""

import re
from collections import Counter
from functools import lru_cache

import nh3

from vaultkit.site.markup.html_cost import parsing_cost
from vaultkit.site.markup.links import SCHEMES
from vaultkit.syntax.limits import Budget

_SHAPES = "svg g path circle ellipse rect line polyline polygon"
_TAGS = set(
    "a abbr b bdi blockquote br caption center cite code col colgroup dd del details dfn div dl dt "
    "em figcaption figure font h1 h2 h3 h4 h5 h6 hr i ins kbd li mark ol p pre q rp rt ruby s samp "
    "slot small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul "
    f"var wbr {_SHAPES}".split()
)
_ATTRIBUTES = {
    "*": set(
        "align aria-label class colspan dir hidden id lang open role rowspan start style title "
        "data-callout data-callout-metadata data-secret data-task".split()
    ),
    "a": {"href"},
    "font": {"color", "size"},
    "slot": {"name"},
    "svg": {"viewBox", "width", "height", "fill", "stroke", "stroke-width", "stroke-linecap"},
    "path": {"d", "fill", "stroke"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
    "rect": {"x", "y", "width", "height", "rx"},
    "line": {"x1", "y1", "x2", "y2"},
    "polyline": {"points"},
    "polygon": {"points"},
}
_UNSEEN = {"script", "style", "template", "title", "noscript"}
_SCHEMES = set(SCHEMES)
_PAINTED = frozenset({"style", "fill", "stroke"})
_FETCHES_OR_COVERS = re.compile(r"url|src|image|[\\@]|fixed|sticky", re.IGNORECASE)
_STYLING = re.compile(
    r"</?(?P<name>b|br|button|em|font|i|kbd|mark|s|small|span|strong|sub|sup|u)"
    r"(?:[ /][^<>\n]{0,500}+)?>"
)
_MOST_PAIRED = 20


def _allowed(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute in _PAINTED and _FETCHES_OR_COVERS.search(value) else value


def clean(html: str, budget: Budget) -> str:
    budget.spend(parsing_cost(html), 1)
    return _clean(html)


@lru_cache(maxsize=1024)
def clean_pairs(tags: tuple[str, ...]) -> list[str] | None:
    """What is left of each tag in one run of text, if they only style words and close there.

    Such tags recur from note to note, and cleaning them alone spares cleaning the page.
    """
    if len(tags) > _MOST_PAIRED or not all(map(_STYLING.fullmatch, tags)):
        return None
    cleaned = _clean("\n".join(tags)).split("\n")
    is_same_shape = len(cleaned) == len(tags) and all(
        map(_STYLING.fullmatch, filter(None, cleaned))
    )
    return cleaned if is_same_shape else None


def missing_closers(tags: tuple[str, ...]) -> list[str]:
    """Left open, a tag that styles words would style the rest of the page."""
    left_open = Counter[str]()
    for found in filter(None, map(_STYLING.fullmatch, tags)):
        name = found["name"]
        left_open[name] = max(left_open[name] + (-1 if found[0][1] == "/" else 1), 0)
    return [f"</{name}>" * count for name, count in left_open.items() if name != "br"]


def _clean(html: str) -> str:
    return nh3.clean(
        html,
        tags=_TAGS,
        clean_content_tags=_UNSEEN,
        attributes=_ATTRIBUTES,
        attribute_filter=_allowed,
        link_rel=None,
        url_schemes=_SCHEMES,
    )
