"""TeX to MathML, which browsers set without a script or a font."""

from __future__ import annotations

from typing import TYPE_CHECKING

import nh3
from markdown_it.common.utils import escapeHtml

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

MAX_FORMULA = 5000
"""Characters. A longer one is shown as typed."""
_TAGS = set(
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover".split()
)
_ATTRIBUTES = {
    "*": set(
        "accent columnalign display displaystyle fence form linethickness lspace mathcolor "
        "mathsize mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy "
        "width".split()
    )
}


def render_math(r: Rendering, tex: str, display: bool) -> str:
    from latex2mathml.converter import convert

    as_typed = f'<code class="math">{escapeHtml(tex.strip())}</code>'
    if len(tex) > MAX_FORMULA:
        return as_typed
    r.page.budget.spend(100 + 5 * len(tex), 1)
    try:
        mathml = convert(tex.strip(), display="block" if display else "inline")
    except Exception:  # Its errors share no base, and bad input also raises built-in ones.
        return as_typed
    return r.slot(nh3.clean(mathml, tags=_TAGS, attributes=_ATTRIBUTES))
