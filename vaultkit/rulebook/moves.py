"""What a `vaultkit` block can say of rolls, actions and plans."""

# A Struct copies its empty defaults.
# ruff: noqa: RUF012

from typing import Literal

from vaultkit.rulebook.definitions import Check, Computed, Definition, Formula, Wording


class Role(Definition, frozen=True, kw_only=True):
    """Who takes part."""

    SHORT = "kinds"

    kinds: tuple[str, ...] = ("character",)
    label: str = ""
    optional: bool = False
    many: bool = False


class Option(Definition, frozen=True, kw_only=True):
    """A `name=value` on the command line."""

    SHORT = "help"

    help: str = ""
    aliases: tuple[str, ...] = ()
    type: Literal["number", "text", "flag"] = "number"
    choices: tuple[str, ...] = ()
    one_of: Formula | None = None
    many: bool = False
    required: bool = False
    default: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None


class Term(Definition, frozen=True, kw_only=True):
    """One modifier of a total."""

    SHORT = "formula"
    REQUIRED = ("formula",)

    formula: Formula | None = None
    label: Wording | None = None
    when: Formula | None = None


class Total(Definition, frozen=True, kw_only=True):
    """A sum that is shown with where each part came from."""

    label: str = ""
    add: dict[str, Term] = {}
    min: Formula | None = None


class Throw(Definition, frozen=True, kw_only=True):
    REQUIRED = ("faces",)

    label: str = ""
    count: Formula | None = None
    faces: Formula | None = None
    """How many, or a list of what each is worth."""
    keep: Formula | None = None
    """So many of the best; below zero, of the worst."""
    shows: dict[str, Formula] = {}
    """Names that are true when any die shows one of some faces."""
    best_of: Formula | None = None
    """It is thrown for each of a list, and the highest counts."""
    each_means: Wording | None = None


class Result(Definition, frozen=True, kw_only=True):
    """A value that depends on the dice."""

    SHORT = "formula"
    REQUIRED = ("formula",)

    formula: Formula | None = None
    when: Formula | None = None
    label: str = ""
    """Only a result with a label is shown."""


class Extended(Definition, frozen=True, kw_only=True):
    """The roll is made again and again, carrying `so_far` along."""

    REQUIRED = ("start", "next", "times")

    start: Formula | None = None
    next: Formula | None = None
    times: Formula | None = None
    label: str = "Roll"


class Move(Definition, frozen=True, kw_only=True):
    summary: str = ""
    actor: Role | None = None
    target: Role | None = None
    options: dict[str, Option] = {}
    values: dict[str, Computed] = {}
    totals: dict[str, Total] = {}
    checks: dict[str, Check] = {}


class Roll(Move, frozen=True, kw_only=True):
    REQUIRED = ("dice", "success")

    dice: dict[str, Throw] = {}
    results: dict[str, Result] = {}
    success: Formula | None = None
    chart: str = ""
    """The throw or result whose outcomes are drawn; the first throw if none is named."""
    means: Wording | None = None
    note: Wording | None = None
    extended: Extended | None = None


class Effect(Definition, frozen=True, kw_only=True):
    when: Formula | None = None
    set_: Formula | None = None
    to: Formula | None = None
    add: Formula | None = None
    named: Formula | None = None
    with_: dict[str, Formula] = {}
    remove_: Formula | None = None
    clear: Formula | None = None
    say: Wording | None = None


class Action(Move, frozen=True, kw_only=True):
    effects: tuple[Effect, ...] = ()
    done_to: bool = False
    """It is done to a note. If two are named, the first is who does it, and is called `by`."""
    for_many: bool = False
    """It takes a folder or several notes."""
    roll: str = ""
    """The roll that it takes, for plans."""
    roll_with: dict[str, Formula] = {}


class Step(Definition, frozen=True, kw_only=True):
    """An action that a plan may take, or one for each of a list."""

    REQUIRED = ("do",)

    do: str = ""
    when: Formula | None = None
    for_each: Formula | None = None
    with_: dict[str, Formula] = {}
    shown_as: Wording | None = None


class Plan(Move, frozen=True, kw_only=True):
    """Its own name is the option that gives its goal."""

    REQUIRED = ("goal",)

    goal: Step | None = None
    steps: dict[str, Step] = {}
    cost: str = ""
    """The result of each step's roll that is shown beside its chance."""
    note: Wording | None = None
