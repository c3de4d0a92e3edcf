"""Looking up frontmatter by name, as loosely as people type it, and adding to it."""

from typing import Any

from vaultkit.source import Edit, Span
from vaultkit.syntax.tree import Document, Mapping, Node, Scalar
from vaultkit.wording import key_of


def property_pairs(document: Document) -> tuple[tuple[Scalar, Node], ...]:
    frontmatter = document.frontmatter
    return frontmatter.mapping.pairs if frontmatter and frontmatter.mapping else ()


def find_property(document: Document, name: str) -> Node | None:
    pairs = property_pairs(document)
    return next((node for key, node in pairs if key_of(key.text) == key_of(name)), None)


def properties_added(document: Document, yaml_by_name: dict[str, str]) -> Edit:
    """At the end of the frontmatter, which is made if there is none."""
    pairs = property_pairs(document)
    indent = " " * (pairs[0][0].span.column - 1) if pairs else ""
    lines = "".join(f"{indent}{name}: {yaml}\n" for name, yaml in yaml_by_name.items())
    if document.frontmatter:
        return Edit(Span.at(document.frontmatter.end_line), lines)
    return Edit(Span.at(1), f"---\n{lines}---\n")


def words_of(value: Node | Any) -> list[str]:
    """The names in a property that holds one, a list, or several with commas between."""
    if isinstance(value, Scalar):
        value = value.value
    if value is None or isinstance(value, Mapping | dict):
        return []
    if isinstance(items := getattr(value, "items", value), list | tuple):
        return [word for item in items for word in words_of(item)]
    words = (word.strip().removeprefix("[[").removesuffix("]]") for word in str(value).split(","))
    return [word for word in words if word]


def is_false(value: Any) -> bool:
    """`false`, and what a writer may type for it."""
    return str(value).strip().lower() in ("false", "no", "off", "0")
