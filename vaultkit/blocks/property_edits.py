"""Edits that keep a block's headline values in the frontmatter."""

import json
import re
from collections.abc import Mapping as Values
from urllib.parse import quote

from vaultkit.formula.values import Value, is_number, shown
from vaultkit.sheets.gather import is_generated
from vaultkit.source import Edit, Span
from vaultkit.syntax.facts import Note
from vaultkit.syntax.tree import Document, Scalar
from vaultkit.vault.properties import properties_added, property_pairs
from vaultkit.wording import key_of


def _yaml(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return shown(value) if is_number(value) else json.dumps(shown(value), ensure_ascii=False)


def _text(value: Value) -> str:
    return _yaml(value) if isinstance(value, bool) else shown(value)


def property_edits(
    note: Note, document: Document, wanted: Values[str, Value], adopt: bool
) -> tuple[list[Edit], dict[str, str]]:
    """The edits, and what the marker should record as written. A typed value is never touched.

    With `adopt` there is no marker to say what was written, so an equal value counts as written.
    """
    names = {key_of(name): name for name in wanted if re.fullmatch(r"[^\W\d][\w-]*", name)}
    missing = dict(names)
    edits = []
    ours = set()
    for key, node in property_pairs(document):
        name = missing.pop(key_of(key.text), None)
        generated = is_generated(note, key, node)
        if name is None:
            if generated:
                edits.append(Edit(Span(key.span.line, 1, node.span.end_line + 1, 1), ""))
        elif isinstance(node, Scalar):
            empty = node.value is None and not node.text
            if node.text == _text(wanted[name]) and (generated or adopt):
                ours.add(name)
            elif generated or empty:
                ours.add(name)
                space = " " if empty else ""
                edits.append(Edit(node.span, space + _yaml(wanted[name])))
    if missing:
        ours.update(missing.values())
        edits.append(properties_added(document, {n: _yaml(wanted[n]) for n in missing.values()}))
    return edits, {n: quote(_text(wanted[n]), safe="") for n in names.values() if n in ours}
