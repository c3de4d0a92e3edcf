"""Works each value out once, and remembers what it rested on."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from vaultkit.formula.errors import FormulaError, UnknownError
from vaultkit.vault.recorder import Recorder

K = TypeVar("K")
V = TypeVar("V")


class CycleError(FormulaError):
    pass


class Assumption(NamedTuple):
    """A rule took a missing trait as some number. The GM is always told."""

    path: str
    text: str


Results = dict[Any, tuple[Any, set[str], set[Assumption]] | None]
"""None marks work in progress."""


class Memo:
    def __init__(self, questions: Recorder[str]) -> None:
        self._questions = questions
        self.assumptions: Recorder[Assumption] = Recorder()

    def recall(self, results: Results, key: K, work: Callable[[K], V]) -> V:
        if key in results:
            result = results[key]
            if result is None:
                raise CycleError("a cycle: a value is needed to work itself out")
            self._questions.repeat(result[1])
            if result[2]:
                self.assumptions.repeat(result[2])
        else:
            result = self._work(results, key, work)
        if isinstance(result[0], UnknownError):
            raise UnknownError(*result[0].reasons)
        return result[0]  # type: ignore[no-any-return]

    def _work(
        self, results: Results, key: K, work: Callable[[K], Any]
    ) -> tuple[Any, set[str], set[Assumption]]:
        results[key] = None
        with self._questions as asked, self.assumptions as assumed:
            try:
                value = work(key)
            except UnknownError as unknown:
                value = unknown.with_traceback(None)
            finally:
                del results[key]
        result = results[key] = value, asked, assumed
        return result
