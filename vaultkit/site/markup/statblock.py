"""A `statblock` fence: each of its keys under its own name, whatever game it is for."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from markdown_it.common.utils import escapeHtml

from vaultkit.site.markup.embeds import wiki_embed
from vaultkit.site.markup.values import label_of, render_value, unquoted_link
from vaultkit.syntax.yaml_tree import YamlError, parse_yaml_at, plain

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

_KEY = re.compile(r"(\w[\w -]*+):")
_MARKS = re.compile(r"^[ \t-]*+(?:name:|desc:|#.*+)?")
_NAMES = ("name", "monster", "creature")
_SUBTITLE = ("size", "type", "subtype", "alignment")
_PLUGIN_OPTIONS = (
    "layout", "statblock", "dice", "render", "columns", "columnwidth", "columnheight",
    "forcecolumns", "bestiary", "export", "extends", "note",
)  # fmt: skip


def render_statblock(r: Rendering, text: str) -> str:
    r.page.budget.spend(len(text), 1)
    try:
        typed = plain(parse_yaml_at(text, 1))
    except YamlError:
        typed = None
    if not isinstance(typed, dict):
        typed = _line_by_line(text)
    keys = {str(key).lower(): key for key in typed}

    def take(names: tuple[str, ...]) -> list[Any]:
        values = [typed.pop(keys[name]) for name in names if name in keys]
        return [value for value in values if value not in (None, "")]

    take(_PLUGIN_OPTIONS)
    parts = [_image(r, image) for image in take(("image",))]
    parts += [f'<p class="statblock-name">{render_value(r, n)}</p>' for n in take(_NAMES)[:1]]
    if subtitle := take(_SUBTITLE):
        parts.append(f'<p class="statblock-kind">{render_value(r, subtitle)}</p>')
    parts += [_part(r, label_of(key), v) for key, v in typed.items() if v not in (None, "", [])]
    return f'<div class="statblock">\n{"\n".join(parts)}\n</div>\n'


def _line_by_line(text: str) -> dict[str, Any]:
    """For what is not YAML: each unindented key, with the words of the lines up to the next."""
    parts: dict[str, list[str]] = {}
    words: list[str] = []
    for line in text.split("\n"):
        if key := _KEY.match(line):
            words = parts.setdefault(key[1], [])
        typed = _MARKS.sub("", line[key.end() :] if key else line)
        words += filter(None, [typed.partition(" #")[0].strip(" \t\"'")])
    return {key: " ".join(words) for key, words in parts.items()}


def _image(r: Rendering, value: Any) -> str:
    name = (unquoted_link(value) or str(value)).strip().removeprefix("!")
    return wiki_embed(r, name.removeprefix("[[").removesuffix("]]"))


def _part(r: Rendering, label: str, value: Any) -> str:
    label = escapeHtml(label)
    if isinstance(value, list) and all(isinstance(v, dict) and "desc" in v for v in value):
        entries = [
            f"<p><b><i>{render_value(r, v.get('name'))}</i></b> {render_value(r, v['desc'])}</p>"
            for v in value
        ]
        return "\n".join([f'<p class="statblock-heading">{label}</p>', *entries])
    return f"<p><b>{label}</b> {render_value(r, value)}</p>"
