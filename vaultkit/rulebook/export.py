"""A built-in system's pages, to be put in a vault in its place."""

import re
from itertools import chain, count

from vaultkit.diagnostics import CannotRunError
from vaultkit.rulebook.loader import built_in_pages, built_in_texts
from vaultkit.rulebook.rules import COMMON, Rules
from vaultkit.vault.file_names import name_fault
from vaultkit.vault.index import Vault
from vaultkit.wording import did_you_mean, key_of, listed


def exported_pages(rules: Rules, vault: Vault, name: str, folder: str) -> dict[str, str]:
    """By path; with those of the systems that it extends, unless the vault has them already."""
    known = list(dict.fromkeys(page.system for page in built_in_pages()))
    if key_of(name) not in map(key_of, known):
        hint = did_you_mean(name, known) or f"; they are {listed(known)}"
        raise CannotRunError(f'there is no built-in system "{name}"{hint}')
    system = rules.systems[key_of(name)]
    if not system.built_in_pages:
        raise CannotRunError(f"{system.name} is already in the vault: {listed(system.pages)}")
    steps = [step for step in re.split(r"[/\\]", folder) if step not in ("", ".")]
    if any(step.startswith(".") or ":" in step for step in steps) or folder.startswith("/"):
        raise CannotRunError(f'--to takes a folder inside the vault, not "{folder}"')
    for step in steps:
        if fault := name_fault(step):
            raise CannotRunError(f'the name "{step}" {fault}')
    ancestors = (rules.systems[key] for key in system.ancestors if key != COMMON)
    texts = built_in_texts()
    return {
        "/".join([*steps, _free_name(vault, page)]): texts[page].replace(
            "\n---\n", "\nreplaces: true\n---\n", 1
        )
        for each in (*ancestors, system)
        for page in each.built_in_pages
    }


def _free_name(vault: Vault, page: str) -> str:
    """One that no note has, so that the page captures no link."""
    stem = page.removesuffix(".md")
    names = chain([f"{stem}.md", f"{stem} rules.md"], (f"{stem} rules {n}.md" for n in count(2)))
    return next(name for name in names if not vault.namesakes(name))
