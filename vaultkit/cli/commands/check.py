from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from vaultkit.cli.arguments import Selection, no_cache_option, open_vault, select, vault_option
from vaultkit.cli.output import (
    as_typed,
    command_for,
    exit_code,
    fix_hint,
    held_back,
    hook_option,
    show,
)
from vaultkit.compiler.baseline import BASELINE_FILE, baseline_bytes
from vaultkit.compiler.results import in_order
from vaultkit.diagnostics import CannotRunError, Finding
from vaultkit.disk.baseline import new_and_held, next_baseline
from vaultkit.disk.workspace import Workspace
from vaultkit.report.findings import tally
from vaultkit.report.machine import as_annotations, as_json
from vaultkit.report.screen import ROOM, everything, first_screen
from vaultkit.report.terminal import safe
from vaultkit.vault.resolver import is_note
from vaultkit.wording import counted, did_you_mean, key_of

_MANY = 20
"""So many errors that starting from a baseline is worth a mention."""


@dataclass(frozen=True)
class _Checked:
    selection: Selection
    workspace: Workspace
    new: list[Finding]
    held: list[Finding]


@click.command("check")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--all", "show_all", is_flag=True, help="Show every finding, not one screenful.")
@click.option("--rule", "rules", metavar="ID", multiple=True, help="Show all of this rule alone.")
@click.option("--write-baseline", is_flag=True, help="Record today's findings; only new ones fail.")
@click.option("--no-baseline", is_flag=True, help="Report what the baseline holds back too.")
@hook_option
@no_cache_option
@vault_option
def command(
    paths: tuple[Path, ...],
    form: str,
    strict: bool,
    show_all: bool,
    rules: tuple[str, ...],
    write_baseline: bool,
    no_baseline: bool,
    hook: bool,
    no_cache: bool,
    vault: Path | None,
) -> None:
    """Report what breaks a rule. No note is written.

    A folder is a vault; files are checked against their whole vault.

    \b
    Example:
      vaultkit check "My Campaign"
    """
    if write_baseline and (rules or no_baseline):
        raise CannotRunError("--write-baseline goes with neither --rule nor --no-baseline")
    if hook and not (paths or vault):
        from vaultkit.disk.repository import repository_vault

        paths = (repository_vault(),)
    checked = []
    for selection in select(paths, vault):
        workspace = open_vault(selection.root, use_cache=not no_cache)
        if write_baseline:
            click.echo(_record(workspace, selection), err=form != "text")
        checked.append(_check(selection, workspace, rules, no_baseline, hook))
    if form == "json":
        held = {finding for each in checked for finding in each.held}
        click.echo(as_json((f for each in checked for f in in_order(each.new + each.held)), held))
    elif form == "github":
        show(line for each in checked for line in _annotations(each))
    elif not write_baseline:
        again = " ".join(
            ["vaultkit check", *map(as_typed, paths)]
            + ([f"--vault {as_typed(vault)}"] if vault else [])
            + ["--no-baseline"] * no_baseline
            + ["--hook"] * hook
        )
        show(_text(checked, None if show_all or rules else again))
    raise SystemExit(exit_code((f for each in checked for f in each.new), strict))


def _check(
    selection: Selection, workspace: Workspace, rules: tuple[str, ...], all_new: bool, hook: bool
) -> _Checked:
    findings = workspace.findings()
    keys = _rule_keys(rules, findings, workspace)
    new, held = (findings, []) if all_new else new_and_held(findings, workspace)
    if hook:
        from vaultkit.disk.repository import as_committed

        new = as_committed(new, workspace)

    def chosen(some: list[Finding]) -> list[Finding]:
        return [f for f in some if f.path in selection and (not keys or key_of(f.rule) in keys)]

    return _Checked(selection, workspace, chosen(new), chosen(held))


def _rule_keys(typed: tuple[str, ...], findings: list[Finding], workspace: Workspace) -> set[str]:
    names = [name for names in typed for name in names.split(",")]
    found = {key_of(finding.rule) for finding in findings} if names else set()
    for name in names:
        if key_of(name) not in found:
            from vaultkit.checks.catalog import all_rules

            known = all_rules(workspace.run.campaign().rules)
            if key_of(name) not in map(key_of, known):
                hint = did_you_mean(name, known) or "; vaultkit rules lists them"
                raise CannotRunError(f'there is no check "{name}"{hint}')
    return set(map(key_of, names))


def _text(checked: list[_Checked], again: str | None) -> Iterator[str]:
    """`again` is the command as typed, or None when everything is to be shown."""
    notes = sheets = 0
    for each in checked:
        if len(checked) > 1 and each.new:
            yield safe(f"In {each.selection.root}:")
        if again:
            yield from first_screen(each.new, each.workspace.text, again, ROOM // len(checked))
        else:
            yield from everything(each.new, each.workspace.text)
        yield from fix_hint(each.new, each.selection.root)
        outcomes = each.workspace.results.outcomes.items()
        sheeted = [o.has_sheet for path, o in outcomes if is_note(path) and path in each.selection]
        notes, sheets = notes + len(sheeted), sheets + sum(sheeted)
    new = [finding for each in checked for finding in each.new]
    held = sum(len(each.held) for each in checked)
    if again and not held and sum(f.severity == "error" for f in checked[0].new) >= _MANY:
        baseline = command_for("check", checked[0].selection.root, "--write-baseline")
        yield safe(f"To set these aside, so that only new ones fail: {baseline}")
    done = f"Checked {counted(notes, 'note')}, {sheets:,} with a sheet."
    yield f"{done} {tally(new)}{held_back(held)}"


def _record(workspace: Workspace, selection: Selection) -> str:
    from vaultkit.disk.journal import Change
    from vaultkit.disk.placing import place_file
    from vaultkit.disk.writing import current_bytes

    in_part = None if "." in selection.parts else selection.__contains__
    baseline = next_baseline(workspace, in_part)
    before, after = current_bytes(workspace.root / BASELINE_FILE), baseline_bytes(baseline)
    if before != after:
        place_file(workspace.root, "check --write-baseline", Change(BASELINE_FILE, before, after))
    recorded = counted(baseline.total(), "finding")
    return f"Recorded {recorded} in {BASELINE_FILE}. From now on, only new ones fail."


def _annotations(checked: _Checked) -> Iterator[str]:
    """GitHub takes paths from the repository's root."""
    from vaultkit.disk.repository import enclosing_repository

    root = checked.selection.root
    repository = enclosing_repository(root) or Path.cwd()
    inside = root.is_relative_to(repository) and root != repository
    folder = f"{root.relative_to(repository).as_posix()}/" if inside else ""
    return as_annotations(checked.new, folder)
