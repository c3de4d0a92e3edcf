"""The built-in pages, held to the same checks as a GM's own."""

import csv
import re
from pathlib import Path

import pytest

from tests.vaults import note
from vaultkit.compiler.examples import failures
from vaultkit.compiler.in_memory import findings_of
from vaultkit.resources import RULEBOOKS, TEMPLATES
from vaultkit.rulebook.lint import lint_system
from vaultkit.rulebook.loader import build_rules

RULES = build_rules([])


def test_the_pages_read_cleanly():
    assert RULES.findings == ()


@pytest.mark.parametrize("system", RULES.systems)
def test_every_name_is_defined_and_nothing_is_circular(system):
    assert list(lint_system(RULES, system, RULES.systems[system].book.place)) == []


@pytest.mark.parametrize(
    "entry", RULES.examples, ids=lambda e: f"{e.system}:{e.example.place.span.line}"
)
def test_example(entry):
    assert [finding.message for finding in failures(RULES, entry)] == []


def test_the_engine_and_templates_know_no_game():
    games = r"social.hack|exalted|kannagara|unisystem|four.color|\b4c\b|revlid"
    traits = (
        r"willpower|principles?\b|intimac|charisma|manipulation|\bmdv|_mdv|loyalty|magnitude"
        r"|drama.point|fortitude|brawn|essence|socialize|compassion"
    )
    package = RULEBOOKS.parent
    files = [*package.rglob("*.py"), *(f for f in TEMPLATES.rglob("*") if f.is_file())]
    assert len(files) > 100
    found = {
        f"{file.name}: {match[0]}"
        for file in files
        for match in re.finditer(f"{games}|{traits}", file.read_text("utf-8"), re.IGNORECASE)
    }
    assert found == set()


def flagged(name):
    with Path(__file__).parents[1].joinpath("data", name).open(encoding="utf-8") as stream:
        rows = [
            row
            for row in csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
            if len(row) == 3
        ]
    notes = {
        f"{number}.md": note("type: npc", f"## Principles\n- {text} (2)\n")
        for number, (_, _, text) in enumerate(rows)
    }
    caught = {f.path for f in findings_of(notes) if f.rule == "contextual-principle"}
    return [(label, text, f"{n}.md" in caught) for n, (label, _, text) in enumerate(rows)]


@pytest.mark.parametrize("name", ["principles.tsv", "principles-held-out.tsv"])
def test_contextual_principles_are_caught_with_almost_no_false_alarms(name):
    verdicts = flagged(name)
    contextual = [caught for label, _, caught in verdicts if label == "contextual"]
    fixed = [caught for label, _, caught in verdicts if label == "fixed"]
    assert len(verdicts) >= 200
    assert sum(contextual) / len(contextual) >= 0.70
    assert sum(fixed) / len(fixed) <= 0.03
