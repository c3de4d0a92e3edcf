"""Dataview queries, answered over the notes that are handed in."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vaultkit.config import Settings
    from vaultkit.vault.index import Vault


def properties_needed(vault: Vault, settings: Settings) -> list[str]:
    """The properties that the queries in public text read, for `[site] properties`.

    With no folder chosen yet, every note counts that is not hidden.
    """
    from vaultkit.query.hidden_properties import all_needed

    return all_needed(vault, settings)
