"""What the names of folders and templates say of the notes in them."""

import re

from vaultkit.rulebook.rules import Rules
from vaultkit.wording import key_of

CHARACTER = "character"

# The first that ends the name wins: "Non-player characters" are not the players'.
_ENDINGS = {
    "npc": r"npcs?|non ?player characters?|villains?|antagonists?|^people|^persons?|^cast",
    "pc": r"pcs?|player characters?|^players?|^(the )?party( members)?",
    "group": r"factions?|organi[sz]ations?",
    CHARACTER: r"characters?( sheets?)?|dramatis personae",
}
_NOT_OF_PEOPLE = {"rules", "oracles", "tables", "generators"}


def words_in(name: str) -> list[str]:
    """Without the numbers and pictures that people put in names to sort them."""
    return re.findall(r"[^\W\d_]+", re.sub(r"['’]", "", name).casefold())


def kind_named(words: list[str], rules: Rules) -> str | None:
    phrase = " ".join(words)
    for kind, ending in _ENDINGS.items():
        if kind in rules.kinds and re.search(rf"\b(?:{ending})$", phrase):
            return kind
    return next((k for k in rules.kinds if key_of(phrase) in (k, f"{k}s")), None)


def folder_kind(folder: str, rules: Rules) -> str | None:
    *outer, own = map(words_in, folder.split("/"))
    if any(_NOT_OF_PEOPLE.intersection(words) for words in outer):
        return None
    return kind_named(own, rules)


def folders_around(path: str) -> list[str]:
    """Outermost first, without the root."""
    return [path[: slash.start()] for slash in re.finditer("/", path)]
