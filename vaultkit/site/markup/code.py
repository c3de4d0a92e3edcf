"""Code, coloured by Pygments where it knows the language."""

from functools import lru_cache
from typing import Any

from markdown_it.common.utils import escapeHtml

from vaultkit.syntax.limits import Budget

MAX_HIGHLIGHTED = 20_000
"""Characters. Longer code is shown plain."""
_RESERVE = 1_500_000
"""Colour is the first thing that a page gives up."""


@lru_cache(maxsize=256)
def _lexer(language: str) -> Any:
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language, stripnl=False) if known else None


@lru_cache(maxsize=1)
def _formatter() -> Any:
    from pygments.formatters.html import HtmlFormatter

    return HtmlFormatter(nowrap=True)


def render_code(language: str, code: str, budget: Budget) -> str:
    affordable = language and len(code) <= MAX_HIGHLIGHTED and budget.left > _RESERVE
    if affordable:
        # Some lexers read to the end of the code from each quote mark in it.
        budget.spend(200 + 3 * len(code) + len(code) ** 2 // 500, 1)
    if affordable and (lexer := _lexer(language)):
        from pygments import highlight

        return f'<pre class="code"><code>{highlight(code, lexer, _formatter())}</code></pre>\n'
    return f"<pre><code>{escapeHtml(code)}</code></pre>\n"
