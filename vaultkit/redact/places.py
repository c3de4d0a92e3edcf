"""Whether a place in a note is public, for the checks. Their questions go through the vault."""

from collections.abc import Callable
from functools import lru_cache

from vaultkit.config import Settings
from vaultkit.redact.note import Result, Task, redact_note
from vaultkit.redact.policy import Policies
from vaultkit.sheets.campaign import Campaign
from vaultkit.source import Span
from vaultkit.syntax.positions import Lines, Ranges
from vaultkit.vault.index import Vault


def hidden_places(
    path: str, vault: Vault, settings: Settings, campaign: Callable[[], Campaign]
) -> Callable[[Span], bool]:
    """Tells whether a span of a note's body starts in text that players do not get."""
    note = vault.note(path)
    # Loading the rules is slow, and a vault with no settings may have nothing to do with a game.
    is_game = settings.is_set_up or note.property("type") or note.property("system")
    policy = _policies(campaign()).of(note) if is_game else None
    return _hidden(Task(path, vault.text(path), settings.secrets, policy=policy))


@lru_cache(maxsize=1)
def _policies(campaign: Campaign) -> Policies:
    return Policies(campaign, lambda _: False)


@lru_cache(maxsize=256)
def _hidden(task: Task) -> Callable[[Span], bool]:
    return places_cut(task.text, redact_note(task))


def places_cut(text: str, result: Result | None) -> Callable[[Span], bool]:
    """The same, for a note that has been redacted."""
    if result is None or result.note is None:
        return lambda span: True
    lines, hidden = Lines(text), Ranges(result.hidden)
    return lambda span: lines.offsets(span)[0] in hidden
