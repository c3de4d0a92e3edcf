"""Odds and rolls, for a person or as JSON."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from vaultkit.formula.values import Value, is_number, shown
from vaultkit.odds.exact import Odds, Spread
from vaultkit.odds.rolling import Rolled, Thrown
from vaultkit.odds.situation import Situation
from vaultkit.report.sheet import as_data
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.rulebook.moves import Roll
from vaultkit.wording import listed

_BAR_WIDTH = 30
_MOST_BARS = 21
_FEW_BARS = 7
_NEGLIGIBLE = Fraction(1, 2000)


def fine_percent(chance: Value) -> str:
    """To a tenth, and never rounded to certain or to impossible."""
    text = f"{float(chance):.1%}"
    if chance in (0, 1):
        return f"{int(chance * 100)}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def tenths(number: Value) -> str:
    return f"{float(number):,.1f}".removesuffix(".0")


def heading(situation: Situation) -> str:
    targets = f" → {listed(map(str, situation.targets))}" if situation.targets else ""
    return styled(f"{situation.move.name}: {situation.actor}{targets}", "bold")


def totals_lines(situation: Situation) -> Iterator[str]:
    for key in situation.move.totals:
        total = situation.sum(key)
        yield f"\n{safe(total.title)}: {styled(shown(total.value), 'bold')}"
        yield from columns([[_signed(value).rjust(3), safe(label)] for label, value in total.terms])


def _signed(number: Value) -> str:
    return f"+{shown(number)}" if number >= 0 else shown(number)


def odds_lines(situation: Situation, roll: Roll, odds: Odds) -> Iterator[str]:
    yield heading(situation)
    yield from totals_lines(situation)
    within = f" within {len(odds.done_by)}" if odds.done_by else ""
    yield f"\nChance{within}: {styled(fine_percent(odds.chance), 'bold')}"
    others = [spread for spread in odds.results.values() if spread.name != odds.chart.name]
    for spread in others:
        if spread.is_yes_or_no:
            yield f"{safe(spread.title)}: {fine_percent(spread.summary)}"
    if odds.done_by:
        yield f"\nDone by {safe(odds.chart.title.lower())}"
        yield from _bars([(str(n), chance, True) for n, chance in enumerate(odds.done_by, 1)], 1)
    charted = [] if odds.done_by else [odds.chart]
    charted += [spread for spread in others if not spread.is_yes_or_no]
    for spread in charted:
        if spread.chances:
            average = "" if spread.summary is None else f" (average {tenths(spread.summary)})"
            yield f"\n{safe(spread.title)}{average}"
            rows = _rows(spread, marked=spread is odds.chart)
            yield from _bars(rows, max(chance for _, chance, _ in rows))
    if note := situation.words(roll.note):
        yield f"\n{safe(note)}"


Bar = tuple[str, Fraction, bool | None]
"""A label, its chance, and whether it wins; None where that is beside the point."""


def _rows(spread: Spread, marked: bool) -> list[Bar]:
    """A long or thin run of outcomes shares its bars, but never a winning with a losing one."""
    outcomes = list(spread.chances)
    least = _NEGLIGIBLE if len(outcomes) > _FEW_BARS else Fraction()
    seen = [place for place, o in enumerate(outcomes) if spread.chances[o] >= least] or [0]
    width = -(-(seen[-1] - seen[0] + 1) // _MOST_BARS)
    groups: dict[tuple[int, bool], list[Value]] = {}
    for place, outcome in enumerate(outcomes):
        bucket = (min(max(place, seen[0]), seen[-1]) - seen[0]) // width
        bar = bucket if is_number(outcome) else -1 - place
        groups.setdefault((bar, outcome in spread.winning), []).append(outcome)
    rows: list[Bar] = []
    for (_, wins), group in groups.items():
        label = shown(group[0]) if len(group) == 1 else f"{shown(group[0])}–{shown(group[-1])}"
        chance = sum((spread.chances[outcome] for outcome in group), Fraction())
        rows.append((label, chance, wins if marked else None))
    return rows


def _bars(rows: Iterable[Bar], full: Value) -> list[str]:
    lines = []
    for label, chance, wins in rows:
        bar = ("░" if wins is False else "█") * round(_BAR_WIDTH * chance / full)
        lines.append(
            [safe(label), fine_percent(chance).rjust(6), styled(bar, "good" if wins else "dim")]
        )
    return columns(lines)


def situation_data(situation: Situation) -> dict[str, Any]:
    move = situation.move
    named = {
        **move.options,
        **{k: v for k, v in move.values.items() if not v.helper},
        **move.totals,
    }
    return {each.name: as_data(_brief(situation.known(key))) for key, each in named.items()}


def _brief(value: Value) -> Value:
    if isinstance(value, list):
        return list(map(_brief, value))
    if isinstance(value, dict):
        return value.get("name", shown(value))
    return value if value is None or isinstance(value, int | Fraction) else shown(value)


def _chances(spread: Spread) -> dict[str, float]:
    return {shown(outcome): float(chance) for outcome, chance in spread.chances.items()}


def odds_data(situation: Situation, odds: Odds) -> dict[str, Any]:
    results = odds.results.values()
    yes_or_no = {spread.name: float(spread.summary) for spread in results if spread.is_yes_or_no}
    data = {
        "chance": float(odds.chance),
        "values": situation_data(situation) | yes_or_no,
        "distribution": _chances(odds.chart),
        "results": {spread.name: _chances(spread) for spread in results},
    }
    return data | ({"done_by": list(map(float, odds.done_by))} if odds.done_by else {})


def _faces(thrown: Thrown) -> str:
    """Dice that are not kept stand in brackets; those worth something are bold."""
    kept, worths = set(thrown.pool.kept(thrown.faces)), thrown.pool.worths
    return " ".join(
        styled(str(face), "bold" if worths[face - 1] else "dim") if place in kept else f"({face})"
        for place, face in enumerate(thrown.faces)
    )


def roll_lines(situation: Situation, roll: Roll, rolls: list[Rolled]) -> Iterator[str]:
    yield heading(situation)
    yield from totals_lines(situation)
    for number, rolled in enumerate(rolls, 1):
        yield f"\n{safe(roll.extended.label)} {number}" if roll.extended else ""
        for thrown in rolled.thrown:
            if thrown.faces or len(rolled.thrown) == 1:
                title = shown(thrown.thrower) or thrown.handful.title
                extra = rolled.fall.with_(each=thrown.thrower, thrown=thrown.total)
                means = situation.words(thrown.handful.throw.each_means, extra)
                dice = f"{thrown.pool.count}d{len(thrown.pool.worths)}"
                result = f"{title}: {thrown.total}" + (f", {means}" if means else "")
                yield f"{dice}: {_faces(thrown)}  →  {safe(result)}"
        success = rolled.fall["success"]
        words = situation.words(roll.means, rolled.fall) or ("Success." if success else "Failure.")
        yield styled(words, "good" if success else "bad")


def roll_data(situation: Situation, roll: Roll, rolls: list[Rolled]) -> dict[str, Any]:
    fall = rolls[-1].fall
    results = {
        each.name: as_data(_brief(fall[key])) for key, each in {**roll.dice, **roll.results}.items()
    }
    return {
        "success": fall["success"],
        "values": situation_data(situation) | results,
        "dice": [thrown.faces for rolled in rolls for thrown in rolled.thrown],
    }
