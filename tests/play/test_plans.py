"""Lengths are worked out by hand from the rule that backs eroding and reinforcing."""

import pytest

SPEAKER = "charisma: 5\npresence: 5\nappearance: 3"
TARGET = "willpower: 4\nintegrity: 2\nappearance: 3\n"


def vault_with(table, principles, more=""):
    return table("social-hack", Ana=SPEAKER, Bo=(TARGET + more, f"## Principles\n{principles}\n"))


@pytest.mark.parametrize(
    ("principles", "goal", "length"),
    [
        ("- Oath (3)\n  - opposes: Mercy\n- Mercy (3)", ["erode=Oath"], 1),
        ("- Oath (1)", ["erode=Oath"], 2),
        # Two new ones at a dot, then each built to one below the goal's rating, then the goal.
        ("- Oath (2)", ["erode=Oath"], 2 + 0 + 1),
        ("- Oath (3)", ["erode=Oath"], 2 + 2 + 1),
        ("- Oath (4)", ["erode=Oath"], 2 + 4 + 1),
        (
            "- Oath (4)\n  - opposes: Mercy\n- Mercy (3)\n  - supports: Kin\n- Kin (3)",
            ["erode=Oath"],
            2,
        ),
        # One new supporter, which the goal itself backs all the way up.
        ("- Oath (3)", ["reinforce=Oath"], 1 + 2 + 1),
        ("- Oath (2)", ["alter=Oath"], 1 + 1 + 1),
        (
            "- Oath (3)\n  - opposes: Mercy\n- Mercy (3)",
            ["alter=Oath", "context=the queen", "context_opposes=Mercy"],
            # Mercy must fall to 2, and Oath then needs a second backer at 2.
            1 + 2 + 1,
        ),
    ],
)
def test_a_plan_is_shortest_and_can_be_played(table, principles, goal, length):
    vault = vault_with(table, principles)
    before = vault.snapshot()
    steps = vault.json("plan", "Ana", "Bo", *goal)["steps"]
    assert vault.snapshot() == before
    assert len(steps) == length
    assert steps[-1]["action"] == goal[0].partition("=")[0]
    for step in steps:
        options = [f"{name}={v}" for name, values in step["options"].items() for v in values]
        assert vault.run("do", step["action"], "Ana", "Bo", *options, "--apply").exit_code == 0


def test_each_step_has_its_roll(table):
    vault = vault_with(table, "- Oath (3)\n  - opposes: Mercy\n- Mercy (3)")
    [step] = vault.json("plan", "Ana", "Bo", "erode=Oath", "bonus_dice=-3")["steps"]
    # Seven dice against an MDV of 3 + 3 - 3.
    assert step["chance"] == pytest.approx(0.473954)
    assert step["attempts"] == pytest.approx(1 / 0.473954)
    assert 1 < step["cost"] < 2


@pytest.mark.parametrize("goal", ["erode", "reinforce"])
def test_it_says_when_there_is_no_way(table, goal):
    result = vault_with(table, "- Oath (5)").run("plan", "Ana", "Bo", f"{goal}=Oath")
    assert result.exit_code == 1
    assert "no way" in result.stdout
    assert "five" in result.stdout


def test_five_dots_can_fall_once_willpower_is_gone(table):
    vault = vault_with(table, "- Oath (5)", "willpower_points: 0")
    assert len(vault.json("plan", "Ana", "Bo", "erode=Oath")["steps"]) == 2 + 6 + 1
