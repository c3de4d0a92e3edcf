"""Collects what a piece of work touched, for the work around it too."""

from collections.abc import Callable, Collection, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")
_FEW = 4


class Recorder(Generic[T]):
    """`with recorder as touched:` gives the set of what is recorded meanwhile."""

    def __init__(self) -> None:
        self._open: list[set[T]] = [set()]

    def __enter__(self) -> set[T]:
        self._open.append(set())
        return self._open[-1]

    def __exit__(self, *_: object) -> None:
        touched = self._open.pop()
        if touched and len(self._open) > 1:
            self._open[-1] |= touched

    def add(self, thing: T) -> None:
        self._open[-1].add(thing)

    def repeat(self, things: Iterable[T]) -> None:
        """For a memo, which must record again what the work that it saves would touch."""
        self._open[-1].update(things)


def packed(keys: Collection[str]) -> str:
    """Keys as one string, which is far cheaper to keep and to load than many."""
    return "\0".join(["", *keys, ""])


def unpacked(keys: str) -> list[str]:
    return keys[1:-1].split("\0")


def holds_any(keys: set[str]) -> Callable[[str], bool]:
    """A test of whether `packed` keys hold one of these."""
    if len(keys) > _FEW:
        return lambda others: not keys.isdisjoint(unpacked(others))
    needles = [packed([key]) for key in keys]
    return lambda others: any(map(others.__contains__, needles))
