"""The ids of headings and blocks. They hold no word that a reader of the note would not see."""

import re
from hashlib import blake2b

from markdown_it.token import Token

from vaultkit.site.markup.parsing import inline_tokens
from vaultkit.site.markup.wikilinks import split_wikilink, visible_words
from vaultkit.syntax.facts import Named, Note
from vaultkit.syntax.limits import Budget
from vaultkit.vault.resolver import fold

_NOT_IN_ID = re.compile(r"[\W_]+")
_UNSEEN = re.compile(r"(?<=\])\[[^\[\]]*+\]|\^[A-Za-z0-9-]++$")
"""The label of a link's definition, or a block id."""
_LONGEST_HEADING = 1000


def heading_ids(note: Note) -> dict[int, str]:
    """By the heading's line. Only the count of repeats can hold a dot."""
    ids, uses, env = {}, dict[str, int](), {"budget": Budget()}
    for heading in note.headings:
        text = _UNSEEN.sub("", heading.text) if len(heading.text) <= _LONGEST_HEADING else ""
        if tokens := inline_tokens(text, env):
            text = "".join(map(_words, tokens))
        slug = _NOT_IN_ID.sub("-", fold(text[:100])).strip("-") or "section"
        uses[slug] = count = uses.get(slug, 0) + 1
        ids[heading.span.line] = slug if count == 1 else f"{slug}.{count}"
    return ids


def _words(token: Token) -> str:
    if token.type == "wikilink":
        return visible_words(*split_wikilink(token.content))
    is_code = token.type == "code_inline" and not any(sign in token.content for sign in "=[")
    return token.content if is_code or token.type in ("text", "text_special", "tag") else ""


def block_anchor(block_id: Named) -> str:
    return f"block:{blake2b(block_id.name.lower().encode(), digest_size=5).hexdigest()}"
