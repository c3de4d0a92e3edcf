"""Runs the examples on rulebook pages, each as a small vault."""

from collections.abc import Iterator

from vaultkit.checks import traits, values
from vaultkit.checks.subject import Subject
from vaultkit.config import Settings
from vaultkit.diagnostics import Finding
from vaultkit.formula.errors import UnknownError
from vaultkit.formula.values import Value, exact, is_number, shown
from vaultkit.odds.in_formulas import odds_function
from vaultkit.rulebook.examples import EXAMPLE_NOTE, example_notes
from vaultkit.rulebook.rules import PageExample, Rules
from vaultkit.sheets.campaign import Campaign
from vaultkit.vault.index import vault_of_texts
from vaultkit.vault.mentions import index_mentions
from vaultkit.wording import listed


def example_campaign(rules: Rules, entry: PageExample) -> Campaign:
    notes = example_notes(rules.systems[entry.system].name, entry.example)
    campaign: Campaign = Campaign(
        vault_of_texts(notes),
        rules,
        Settings(),
        lambda: index_mentions((path, campaign.mentions_in(path)) for path in notes),
    )
    return campaign


def failures(rules: Rules, entry: PageExample) -> Iterator[Finding]:
    if rules.systems[entry.system].broken:
        return
    example, campaign = entry.example, example_campaign(rules, entry)
    sheet = campaign.sheet(EXAMPLE_NOTE) or campaign.borrowed(EXAMPLE_NOTE, (entry.system,))
    advice = "correct the rule or the example"
    for expected in example.expect:
        try:
            actual = sheet.evaluate(
                expected.formula, {"odds": odds_function(campaign, entry.system)}
            )
            outcome = shown(actual) or "nothing"
        except UnknownError as unknown:
            actual, outcome = None, f"unknown ({unknown})"
        if not agrees(exact(expected.value), actual):
            place = expected.formula.place
            wanted = shown(exact(expected.value)) or "nothing"
            message = f"{expected.formula.text} should be {wanted}, but is {outcome}"
            yield Finding(place.path, place.span, "example-fails", message, advice)
    if "finds" in example.stated:
        subject = Subject(EXAMPLE_NOTE, campaign.vault, campaign.settings, lambda: campaign)
        found = {f.rule for check in (traits.check, values.check) for f in check(subject)}
        # An example gives only the traits that matter to it.
        found -= {"missing-trait"} - set(example.finds)
        if found != set(example.finds):
            message = f"this should find {listed(example.finds) or 'nothing'}, "
            message += f"but finds {listed(sorted(found)) or 'nothing'}"
            yield Finding(example.place.path, example.place.span, "example-fails", message, advice)


def agrees(expected: Value, actual: Value) -> bool:
    """A decimal need only be right to the places that it gives."""
    if is_number(expected) and is_number(actual):
        places = next((n for n in range(20) if (expected * 10**n).denominator == 1), 20)
        return bool(
            abs(expected - actual) * 2 * 10**places <= 1 if places > 2 else expected == actual
        )
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(agrees, expected, actual))
    return (expected is None) == (actual is None) and shown(expected) == shown(actual)
