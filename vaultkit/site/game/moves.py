"""What a player needs of a roll or an action, as lines of words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from vaultkit.formula.evaluator import FUNCTION_NAMES
from vaultkit.formula.tree import Expression, walk
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Check
from vaultkit.rulebook.moves import Move, Roll, Term, Throw, Total
from vaultkit.site.game.phrasing import Phrasing, capitalised, heading_of, spaced
from vaultkit.wording import key_of, listed

_TIGHT = ("name", "member")
_STATES_A_RULE = re.compile(r"\b(?:only|can|cannot|must|may|never|nothing|while)\b")


@dataclass(frozen=True)
class Addend:
    sign: str
    words: str
    always: bool
    remark: str = ""


@dataclass(frozen=True)
class Line:
    title: str
    words: str = ""
    modifiers: list[Addend] = field(default_factory=list)
    """Those that count only at times."""
    remark: str = ""


def roll_lines(roll: Roll, book: Book, phrasing: Phrasing) -> Iterator[Line]:
    for throw in roll.dice.values():
        yield _throw(throw, book, phrasing, heading_of(throw) if len(roll.dice) > 1 else "Roll")
    if success := success_line(roll, phrasing):
        yield success
    for result in roll.results.values():
        is_figure = result.formula and result.formula.expression.kind not in ("logic", "number")
        if result.label and is_figure and (words := phrasing.words(result.formula)):
            yield Line(result.label, words)


def success_line(roll: Roll, phrasing: Phrasing) -> Line | None:
    if roll.extended or not roll.success:
        return None
    needs = [(each, phrasing.words(each)) for each in _conjuncts(roll.success.expression)]
    said = [f"({w})" if e.kind == "logic" and len(needs) > 1 else w for e, w in needs if w]
    remark = "with exceptions" if len(said) < len(needs) else ""
    return Line("Success", " and ".join(said), remark=remark) if needs[0][1] else None


def _conjuncts(expression: Expression) -> list[Expression]:
    if expression.kind == "logic" and expression.text == "and":
        return [each for part in expression.parts for each in _conjuncts(part)]
    return [expression]


def _throw(throw: Throw, book: Book, phrasing: Phrasing, title: str) -> Line:
    faces = throw.faces.expression if throw.faces else None
    constant = book.constants.get(key_of(faces.text)) if faces and faces.kind == "name" else None
    die, remarks = phrasing.words(faces), []
    if constant and isinstance(constant.value, list):
        phrasing.places.append(constant.place)
        die, remarks = str(len(constant.value)), list(_worths(constant.value))
    die, dice = (f"d{die}", f"d{die}s") if die.isdigit() else ("", "dice")
    count = phrasing.words(throw.count) if throw.count else "1"
    if throw.keep:
        keep = phrasing.words(throw.keep)
        is_plain = keep and throw.keep.expression.kind in ("name", "number")
        remarks.append(f"keep the best {keep}" if is_plain else "only some are kept")
    if throw.best_of:
        words = f"the best of several pools of {dice}"
    elif count.isdigit() and die:
        words = f"{count}{die}"
    else:
        words = f"as many {dice} as {count}" if count else f"a pool of {dice}"
    return Line(title, words, remark=", ".join(remarks))


def _worths(worths: list[object]) -> Iterator[str]:
    for worth, run in groupby(enumerate(worths, 1), key=lambda face: face[1]):
        first, *rest = (face for face, _ in run)
        if worth:
            yield f"{first}–{rest[-1]} count {worth}" if rest else f"{first} counts {worth}"


def total_line(total: Total, move: Move, phrasing: Phrasing) -> Line:
    addends = [_addend(term, move, phrasing) for term in total.add.values() if term.formula]
    always = " ".join(f"{each.sign} {each.words}" for each in addends if each.always)
    lowest = phrasing.words(total.min)
    return Line(
        heading_of(total),
        always.removeprefix("+ "),
        [each for each in addends if not each.always],
        lowest and f"never below {lowest}",
    )


def _addend(term: Term, move: Move, phrasing: Phrasing) -> Addend:
    assert term.formula is not None
    expression, sign, name = term.formula.expression, "+", spaced(term.name)
    if expression.kind == "negate":
        expression, sign = expression.parts[0], "−"
    option, words = move.options.get(key_of(term.name)), phrasing.words(expression)
    if option and option.choices:
        return Addend(sign, f"({listed(option.choices, 'or')})", not term.when)
    if option and option.one_of:
        return Addend(sign, name, False, option.help)
    if expression.kind == "number":
        return Addend(sign, words, not term.when, name)
    if not words and term.when and any(map(_may_subtract, walk(expression))):
        sign = "±"
    elif expression.text == "*" and sign == "+" and words.startswith("−"):
        sign, words = "−", words[1:]
    elif words and (sign == "−" or not term.when) and expression.kind not in _TIGHT:
        words = words if sign == "+" and "," not in words else f"({words})"
    when = term.when.expression if term.when else None
    condition = phrasing.words(when) if when and not _only_skips_zero(when) else ""
    return Addend(sign, words or name, not term.when, condition and f"if {condition}")


def _may_subtract(found: tuple[Expression, object]) -> bool:
    part = found[0]
    return part.text == "-" or (part.kind == "call" and part.text not in FUNCTION_NAMES)


def _only_skips_zero(when: Expression) -> bool:
    return when.kind == "binary" and when.text in ("!=", ">") and when.parts[1].text == "0"


def condition_of(check: Check, phrasing: Phrasing) -> str:
    """A message either states the rule, or tells of a case that it forbids."""
    message = phrasing.sentence(check.message).partition(";")[0]
    if message and check.message:
        opening, *gaps = check.message.expression.parts
        if not gaps and _STATES_A_RULE.search(message):
            return capitalised(message)
        if gaps and not opening.text.strip('"'):
            return f"Not if {message}"
    needed, when = phrasing.condition(check.require), phrasing.condition(check.when)
    if needed and (when or not check.when):
        return f"Only if {needed}" + (when and f", when {when}")
    return ""
