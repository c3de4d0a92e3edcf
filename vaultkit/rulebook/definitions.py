"""What a `vaultkit` block can say. These classes are the format: the reader follows their types.

Dictionaries of definitions are keyed by `key_of` the name.
"""

from functools import cached_property
from typing import Any, ClassVar, Literal

from msgspec import Struct

from vaultkit.diagnostics import Severity
from vaultkit.formula.evaluator import Program, prepare
from vaultkit.formula.tree import Expression
from vaultkit.rulebook import naming  # noqa: F401  It adds a function to the language.
from vaultkit.source import Span


class Place(Struct, frozen=True, array_like=True):
    path: str
    span: Span
    heading: str
    """The heading that the block stands under."""
    built_in: bool


class Formula(Struct, frozen=True, dict=True):
    text: str
    expression: Expression
    place: Place

    @cached_property
    def program(self) -> Program:
        return prepare(self.expression)


class Wording(Formula, frozen=True):
    """Text with `{formulas}` in it."""


class Definition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    SHORT: ClassVar[str] = ""
    """The key that a bare value stands for."""
    REQUIRED: ClassVar[tuple[str, ...]] = ()

    name: str
    place: Place
    stated: tuple[str, ...] = ()
    """The keys that the page gave; an amendment changes only those."""
    remove: bool = False


class Trait(Definition, frozen=True, kw_only=True):
    label: str = ""
    aliases: tuple[str, ...] = ()
    secret: bool = False
    current: str = ""

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ").title()


class Computed(Trait, frozen=True, kw_only=True):
    SHORT = "formula"
    REQUIRED = ("formula",)

    formula: Formula | None = None
    when: Formula | None = None
    headline: bool = False
    helper: bool = False
    as_property: bool = True
    shown_as: Wording | None = None
    working: Wording | None = None
    may_be_stated: bool = False


class Check(Definition, frozen=True, kw_only=True):
    REQUIRED = ("require",)

    require: Formula | None = None
    when: Formula | None = None
    message: Wording | None = None
    advice: Wording | None = None
    because: Wording | None = None
    """Why a move is allowed, when it is."""
    level: Severity = "error"
    at: str = ""
    rule: str = ""
    summary: str = ""
    explain: str = ""

    @property
    def id(self) -> str:
        return self.rule or self.name


FieldType = Literal["number", "text", "flag", "link", "list", "links", "names", "backlinks"]


class Field(Trait, frozen=True, kw_only=True):
    SHORT = "type"

    type: FieldType = "number"
    min: Formula | None = None
    max: Formula | None = None
    default: Formula | None = None
    quiet: bool = False
    state: bool = False
    """It lasts a scene or a day, and actions keep it as a flat property."""
    optional: bool = False
    fractions: bool = False
    also_prose: bool = False
    shared: bool = False
    mutual: bool = False
    also: Formula | None = None
    """More things than its list's items that a `names` field may name."""
    of: str = ""
    fields: dict[str, "Field"] = {}
    values: dict[str, Computed] = {}
    checks: dict[str, Check] = {}

    @property
    def is_list(self) -> bool:
        return self.type in ("list", "links")


class Across(Definition, frozen=True, kw_only=True):
    """One more column for each of a list."""

    REQUIRED = ("columns", "heading", "cell")

    columns: Formula | None = None
    heading: Wording | None = None
    cell: Wording | None = None


class Arrow(Definition, frozen=True, kw_only=True):
    """One line of a graph for each row."""

    REQUIRED = ("from_", "to")

    from_: Formula | None = None
    to: Formula | None = None
    label: Wording | None = None
    style: Literal["plain", "dotted", "thick", "mutual"] = "plain"


class Section(Definition, frozen=True, kw_only=True):
    """Part of a generated block: a line of text, a list, a table or lines of a graph."""

    SHORT = "text"

    when: Formula | None = None
    title: Wording | None = None
    text: Wording | None = None
    rows: Formula | None = None
    columns: dict[str, Wording] = {}
    across: Across | None = None
    note: Wording | None = None
    arrow: Arrow | None = None
    any_sheet: bool = False


class Block(Definition, frozen=True, kw_only=True):
    """A generated block that the GM can put in any note."""

    show: dict[str, Section] = {}
    empty: str = ""
    """What it says while it has nothing to show."""


class Shape(Definition, frozen=True, kw_only=True):
    """What a system says of one kind of note."""

    marks: Formula | None = None
    fields: dict[str, Field] = {}
    values: dict[str, Computed] = {}
    checks: dict[str, Check] = {}
    show: dict[str, Section] = {}


class Kind(Definition, frozen=True, kw_only=True):
    SHORT = "sort_of"

    sort_of: str = ""
    player: bool = False


class Table(Definition, frozen=True, kw_only=True):
    SHORT = "link"
    REQUIRED = ("link",)

    link: str = ""
    cells: tuple[tuple[str, ...], ...] = ()
    """Header first. Filled in from the Markdown table that the link names."""


class Constant(Definition, frozen=True, kw_only=True):
    value: Any = None


class Function(Definition, frozen=True, kw_only=True):
    SHORT = "formula"
    REQUIRED = ("formula",)

    formula: Formula | None = None


class Expectation(Struct, frozen=True):
    formula: Formula
    value: Any


class Example(Definition, frozen=True, kw_only=True):
    given: dict[str, Any] = {}
    others: dict[str, Any] = {}
    expect: tuple[Expectation, ...] = ()
    finds: tuple[str, ...] = ()
