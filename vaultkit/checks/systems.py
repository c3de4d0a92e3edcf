"""Notes for which no one system can be chosen."""

from collections.abc import Iterator

from vaultkit.checks.rule import Rule, note, rulebook
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding
from vaultkit.source import Span
from vaultkit.wording import closest, listed

_OURS = rulebook("character:\n  fields:\n    grit: {max: 5}")
RULES = (
    Rule(
        "ambiguous-system",
        "error",
        "Two systems fit a note, and they disagree.",
        "Both define a trait or a value of the same name, and nothing in the note is the mark of "
        "just one. No number is guessed: add a system property to the note.",
        {
            "Ash.md": note("type: npc\nsystem: [ours, theirs]\ngrit: 3"),
            **_OURS,
            "Theirs.md": _OURS["Rules.md"].replace("ours", "theirs").replace("5", "10"),
        },
    ),
    Rule(
        "unknown-system",
        "warning",
        "A note's system looks like a slip for one that vaultkit knows.",
        "A note of an unknown system is taken to be for another game, and gets no sheet.",
        {"Ash.md": note("type: npc\nsystem: our\ngrit: 3"), **_OURS},
    ),
)


def check(subject: Subject) -> Iterator[Finding]:
    if not subject.may_have_kind:
        return
    campaign = subject.campaign
    choice, systems = campaign.choice(subject.path), campaign.rules.systems
    if (
        campaign.kind(subject.path) in campaign.rules.kinds
        and campaign.entries(subject.path).too_long
    ):
        from vaultkit.sheets.gathered import MAX_SHEET_LINES

        message = f"a note of more than {MAX_SHEET_LINES:,} lines is not read as a sheet"
        yield subject.finding(
            Span.at(1), "too-large", message, "give the stats a note of their own"
        )
    for name in choice.unknown:
        if meant := closest(name, (system.name for system in systems.values())):
            message = f'there is no system "{name}"; did you mean "{meant}"?'
            yield subject.finding(subject.property_span("system"), "unknown-system", message)
    if choice.rivals:
        names = [systems[key].name for key in choice.rivals]
        kind = campaign.kind(subject.path) or ""
        disputed = next(filter(None, (campaign.rules.clash(choice.rivals[0], other, kind)
                                      for other in choice.rivals)))  # fmt: skip
        yield subject.finding(
            campaign.on_trial(subject.path, choice.rivals[:1]).span,
            "ambiguous-system",
            f"{listed(names)} fit this note equally well, and differ on {listed(disputed[:3])}",
            f'add a property to say which, such as "system: {names[0]}"',
        )
