"""Answers queries over a set of notes. It does no I/O."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from vaultkit.query.answers import Answer, InlineAnswer, Unanswered
from vaultkit.query.library import FileStat, GivenNotes
from vaultkit.query.pages import Pages
from vaultkit.syntax.facts import Note

__all__ = ["FileStat", "QueryIndex"]


class QueryIndex:
    """For players, or without `file_stats`, file times and sizes are all equal and never shown."""

    def __init__(
        self,
        notes: Mapping[str, Note],
        text_of: Callable[[str], str],
        attachments: Iterable[str],
        for_players: bool,
        file_stats: Mapping[str, FileStat] | None = None,
    ) -> None:
        self._pages = Pages(GivenNotes(notes, text_of, attachments, file_stats or {}), for_players)

    def answer(self, source_path: str, query_text: str) -> Answer:
        """For the text of a `dataview` fence."""
        answer: Answer = self._answer(source_path, query_text, False)
        return answer

    def inline(self, source_path: str, expression_text: str) -> InlineAnswer | Unanswered:
        """For a code span that starts with `=`, given with or without that sign."""
        answer: InlineAnswer | Unanswered = self._answer(source_path, expression_text, True)
        return answer

    def _answer(self, source_path: str, text: str, inline: bool) -> Any:
        from vaultkit.query.answering import answer_to, read_query

        return answer_to(read_query(text, inline), self._pages, source_path)
