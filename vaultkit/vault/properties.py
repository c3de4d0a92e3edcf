"""Looking up frontmatter by name, as loosely as people type it."""

from typing import Any

from vaultkit.syntax.tree import Document, Mapping, Node, Scalar
from vaultkit.wording import key_of


def property_pairs(document: Document) -> tuple[tuple[Scalar, Node], ...]:
    frontmatter = document.frontmatter
    return frontmatter.mapping.pairs if frontmatter and frontmatter.mapping else ()


def find_property(document: Document, name: str) -> Node | None:
    pairs = property_pairs(document)
    return next((node for key, node in pairs if key_of(key.text) == key_of(name)), None)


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
