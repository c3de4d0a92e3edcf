"""The Jinja templates of generated blocks. No text from a vault is ever one."""

import re
from functools import cache
from typing import Any

from vaultkit.resources import TEMPLATES


@cache
def _template(name: str) -> Any:
    return _environment().get_template(f"{name}.md.jinja")


@cache
def _environment() -> Any:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(TEMPLATES / "blocks"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(template: str, **context: Any) -> str:
    return re.sub(r"\n{3,}", "\n\n", _template(template).render(context)).strip()
