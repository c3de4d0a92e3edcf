"""Answers queries over a set of notes. It does no I/O."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from vaultkit.query.answers import Answer, InlineAnswer, Unanswered
from vaultkit.syntax.facts import Note


class FileStat(NamedTuple):
    """Times are in seconds since 1970."""

    created: float
    modified: float
    size: int


class QueryIndex:
    def __init__(
        self,
        notes: Mapping[str, Note],
        text_of: Callable[[str], str],
        attachments: Iterable[str],
        for_players: bool,
        file_stats: Mapping[str, FileStat] | None = None,
    ) -> None:
        self._notes = notes

    def answer(self, source_path: str, query_text: str) -> Answer:
        """For the text of a `dataview` fence."""
        return Unanswered("queries are not answered yet")

    def inline(self, source_path: str, expression_text: str) -> InlineAnswer | Unanswered:
        """For a code span that starts with `=`, given with or without that sign."""
        return Unanswered("queries are not answered yet")
