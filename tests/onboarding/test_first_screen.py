import shlex

import pytest

from tests.vaults import DiskVault
from vaultkit.diagnostics import Finding
from vaultkit.report.screen import first_screen
from vaultkit.source import Span


def finding(number, rule="odd", severity="error", cause=""):
    return Finding(
        f"N{number}.md", Span.at(1, 1, 2), rule, "wrong", f"mend {number}", severity, cause=cause
    )


def screen(findings):
    return list(first_screen(findings, lambda _: "some text", "vaultkit check"))


def headlines(lines):
    return [line for line in lines if line.endswith(" wrong")]


@pytest.fixture()
def flooded(make_vault):
    files = {f"Log {n}.md": f"![[map {n}.png]] [[Unwritten {n}]]" for n in range(200)}
    return make_vault(files | {"Zed.md": "---\na: [\n---\n"})


def test_a_handful_are_all_shown_in_full(make_vault):
    vault = make_vault({"Log.md": "![[a.png]]\n![[a.png]]\n![[b.png]]"})
    output = vault.run("check").stdout
    for line in (1, 2, 3):
        assert f"Log.md:{line}:1: error missing-attachment: " in output
    assert "--all" not in output


@pytest.mark.parametrize("command", ["check", "compile"])
def test_a_flood_fits_a_screen_and_hides_no_rare_rule(flooded, command):
    result = flooded.run(command)
    assert result.exit_code == 1
    assert len(result.stdout.splitlines()) <= 100
    assert "Zed.md:" in result.stdout
    assert "201 errors and 200 remarks" in result.stdout


def test_any_number_of_rules_fits_a_screen():
    assert len(screen([finding(n, rule=f"rule-{n}") for n in range(500)])) <= 90


def test_one_cause_is_one_entry():
    lines = screen([finding(n, cause="Mill.md") for n in range(40)])
    assert len(headlines(lines)) == 1
    assert any("40 times in all, in 40 notes" in line for line in lines)


def test_the_worst_come_first():
    levels = ["info", "warning", "error"]
    lines = headlines(screen([finding(n, severity=level) for n, level in enumerate(levels)]))
    assert [level for line in lines for level in levels if level in line] == levels[::-1]


def test_what_is_not_shown_is_counted():
    lines = screen([finding(n) for n in range(50)])
    assert any(f"{50 - len(headlines(lines))} errors" in line for line in lines)


@pytest.mark.parametrize("name", ["My Campaign", "Bob's $5 game", "-dash"])
def test_the_command_for_more_can_be_pasted(make_vault, name):
    vault = make_vault({f"{name}/Log.md": "".join(f"![[{n}.png]]\n" for n in range(50))})
    for command in ("check", "compile"):
        hint = vault.run(command, f"./{name}").stdout.partition("For everything:")[2]
        _, *arguments = shlex.split(hint.splitlines()[0])
        assert vault.run(*arguments).stdout.count("error missing-attachment") == 50


def test_all_rule_and_json_show_more(flooded):
    assert flooded.run("check", "--all").stdout.count("info unwritten-note") == 200
    one = flooded.run("check", "--rule", "Missing Attachment").stdout
    assert one.count("error missing-attachment") == 200
    assert "Zed" not in one
    assert len(flooded.findings()) == 401


def test_a_rule_must_exist_but_need_not_be_broken(flooded):
    assert flooded.run("check", "--rule", "broken-anchor").exit_code == 0
    result = flooded.run("check", "--rule", "broken-ancor")
    assert result.exit_code == 2
    assert 'did you mean "broken-anchor"?' in result.stderr


def test_real_vaults_fit_a_screen(real_vault):
    assert len(DiskVault(real_vault).run("check").stdout.splitlines()) <= 100
