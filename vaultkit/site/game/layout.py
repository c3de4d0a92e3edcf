"""Places the notes of a graph, so that the distance between two is the number of steps."""

from cmath import phase, rect, tau
from collections.abc import Mapping

Neighbours = Mapping[str, list[str]]

_ROUNDS = 80


def steps_from(start: str, neighbours: Neighbours) -> dict[str, int]:
    """To each note that can be reached, nearest first."""
    steps, waiting = {start: 0}, [start]
    for note in waiting:
        for other in neighbours[note]:
            if other not in steps:
                steps[other] = steps[note] + 1
                waiting.append(other)
    return steps


def arranged(notes: list[str], neighbours: Neighbours) -> dict[str, complex]:
    """Stress majorization of connected notes, from a circle. The longest way runs down the page."""
    steps = {note: steps_from(note, neighbours) for note in notes}
    at = {note: rect(1, tau * place / len(notes)) for place, note in enumerate(notes)}
    for _ in range(_ROUNDS):
        for note in notes:
            others = [(at[other], far) for other, far in steps[note].items() if far]
            wanted = sum((p + rect(far, phase(at[note] - p))) / far**2 for p, far in others)
            at[note] = wanted / sum(1 / far**2 for _, far in others)
    middle = sum(at.values()) / len(at)
    axis = phase(sum((place - middle) ** 2 for place in at.values())) / 2
    turn = rect(1, (tau / 4 if len(notes) > 3 else 0) - axis)
    return {note: (place - middle) * turn for note, place in at.items()}
