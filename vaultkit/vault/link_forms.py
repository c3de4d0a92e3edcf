"""How a link spells its path, so that a new path can be spelt the same way."""

from typing import Literal
from unicodedata import normalize

from vaultkit.config import LinkFormat
from vaultkit.syntax.facts import Link
from vaultkit.vault.index import Vault
from vaultkit.vault.link_writing import relative_path
from vaultkit.vault.resolver import fold, is_note

Form = Literal["name", "ending", "full", "rooted", "relative"]


def form_of(link: Link, path: str | None, source: str, link_format: LinkFormat) -> Form:
    """`path` is where the link leads, if anywhere."""
    typed = fold(link.target).removesuffix(".md")
    if typed.startswith("/"):
        return "rooted"
    if typed.startswith(("./", "../")):
        return "relative"
    whole = fold(path or link.target).removesuffix(".md")
    if typed == relative_path(whole, fold(source)) and path:
        by_habit = link_format.path == "relative"
        if by_habit or ("/" in typed and typed != whole):
            return "relative"
    if "/" not in typed:
        return "name"
    return "full" if typed == whole else "ending"


def respelt(vault: Vault, link: Link, form: Form, path: str, source: str) -> str | None:
    """A target in that form if it leads to `path` alone, else the next best. None if none does."""
    full = path[:-3] if is_note(path) and not is_note(link.target) else path
    relative = relative_path(full, source)
    dotted = relative if relative.startswith("../") else f"./{relative}"
    name = full.rpartition("/")[2]
    tries = {
        "name": [name] if len(vault.namesakes(name)) == 1 else [],
        "ending": ["/".join(full.split("/")[-1 - link.target.count("/") :])],
        "full": [],
        "rooted": [f"/{full}"],
        "relative": [dotted] if link.target.startswith("./") else [relative, dotted],
    }[form]
    # Obsidian knows every file by its name in NFC, whatever the disk has.
    targets = (normalize("NFC", target) for target in (*tries, full, path))
    return next((t for t in targets if vault.best_matches(t, source) == [path]), None)
