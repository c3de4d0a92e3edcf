"""The Jinja templates of the site. No text from a vault is ever one."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from vaultkit.resources import TEMPLATES
from vaultkit.wording import counted

FOLDER = TEMPLATES / "site"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["counted"] = counted
    return environment


@cache
def _template(name: str) -> Template:
    return _environment().get_template(f"{name}.jinja" if "." in name else f"{name}.html.jinja")


def render(template: str, /, **context: Any) -> str:
    """`template` is a path within templates/site/, less its `.html.jinja` or `.jinja`."""
    return _template(template).render(context)
