"""Faults in rulebook pages. Loading the rules finds most; running their examples, the rest."""

from vaultkit.checks.rule import Rule, rulebook

_TABLE = "## Prices\n\n| Roll | Price |\n|---|---|\n| 1–4 | Cheap |\n| {} | Dear |\n\n"
_NAMED = 'tables:\n  prices: "[[#Prices]]"'

RULES = (
    Rule(
        "bad-formula",
        "error",
        "A formula cannot be read or worked out, names something unknown, or needs itself.",
        "The values that rest on it are unknown, and blocks that show them are left as they are.",
        rulebook("character:\n  fields:\n    grit: {}\n  values:\n    guard: gritt + 2"),
    ),
    Rule(
        "bad-rulebook",
        "error",
        "A vaultkit block cannot be read, or says something that has no meaning.",
        "Part of a rule would be lost, so no sheet of that system is checked or written until the "
        "page is mended.",
        rulebook("character:\n  feilds:\n    grit: {}"),
    ),
    Rule(
        "defined-twice",
        "error",
        "The vault defines one thing twice for one system.",
        "A page may change a built-in rule, or one that it extends. But between two pages of one "
        "system there is no telling which is meant.",
        rulebook("character:\n  values:\n    guard: 2\n```\n\n```vaultkit\n"
                 "character:\n  values:\n    guard: 3"),
    ),
    Rule(
        "example-fails",
        "error",
        "An example on a rulebook page does not come out as it says.",
        "Either the rule or the example is wrong.",
        rulebook("character:\n  fields:\n    grit: {}\n  values:\n    guard: grit + 2\n"
                 "examples:\n  - given: {grit: 3}\n    expect: {guard: 6}"),
    ),
    Rule(
        "table-gap",
        "warning",
        "A table's ranges skip some numbers.",
        "A number in the gap has no row, so what is looked up there is unknown.",
        rulebook(_NAMED, _TABLE.format("6–10")),
    ),
    Rule(
        "table-overlap",
        "warning",
        "Two of a table's ranges hold the same number.",
        "The first row that fits is used.",
        rulebook(_NAMED, _TABLE.format("4–10")),
    ),
)  # fmt: skip
