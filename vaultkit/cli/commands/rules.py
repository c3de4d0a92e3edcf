from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap

import click

from vaultkit.checks.catalog import all_rules
from vaultkit.checks.rule import Rule
from vaultkit.cli.arguments import open_vault, select_one, vault_option
from vaultkit.cli.output import show
from vaultkit.compiler.in_memory import findings_of
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk.places import enclosing_vault
from vaultkit.report.findings import headline
from vaultkit.report.terminal import columns, safe, styled
from vaultkit.rulebook.loader import build_rules
from vaultkit.wording import did_you_mean, key_of


@click.command("rules")
@click.argument("rule_id", metavar="[ID | export SYSTEM]", required=False)
@click.argument("system", metavar="", required=False)
@click.option("--to", default="Rules", show_default=True, help="The vault's folder to export into.")
@vault_option
def command(rule_id: str | None, system: str | None, to: str, vault: Path | None) -> None:
    """List the checks, explain one, or export a system's pages.

    Exported pages are copied into the vault and take the place of the built-in ones, so you can
    edit them as house rules.

    \b
    Example:
      vaultkit rules stale-block
      vaultkit rules export contacts
    """
    if rule_id == "export":
        _export(system, to, vault)
        return
    if system:
        raise click.UsageError("give one check's id, or export and a system")
    root = vault or enclosing_vault(Path.cwd())
    workspace = open_vault(root, check=False) if root else None
    catalog = all_rules(workspace.run.campaign().rules if workspace else build_rules([]))
    levels = (
        {key_of(rule): level for rule, level in workspace.settings.lint.items()}
        if workspace
        else {}
    )
    if rule_id is None:
        rows = [
            [
                styled(r.id, "bold"),
                styled(levels.get(key_of(r.id), r.severity), r.severity),
                safe(r.summary),
            ]
            for r in catalog.values()
        ]
        show([*columns(rows, indent=""), "", "vaultkit rules ID explains one."])
        return
    rule = next((rule for rule in catalog.values() if key_of(rule.id) == key_of(rule_id)), None)
    if rule is None:
        raise CannotRunError(f'there is no check "{rule_id}"{did_you_mean(rule_id, catalog)}')
    show(_explanation(rule))


def _explanation(rule: Rule) -> Iterator[str]:
    yield f"{styled(rule.id, 'bold')} ({rule.severity}): {safe(rule.summary)}\n"
    yield from map(safe, wrap(rule.explanation, 88))
    if rule.example:
        yield styled("Example", "bold").join(["\n", ""])
    for path, text in rule.example.items():
        yield f"\n  {styled(path, 'dim')}"
        yield from (f"    {safe(line)}" for line in text.rstrip("\n").split("\n"))
    for finding in findings_of(rule.example):
        if finding.rule == rule.id:
            yield f"\n  {headline(finding)}"
    yield f'\nTo allow it in one note, add the property "vaultkit-allow: [{safe(rule.id)}]".'
    yield f'To turn it off, put {safe(rule.id)} = "off" under [lint] in vaultkit.toml.'


def _export(system: str | None, folder: str, vault: Path | None) -> None:
    from vaultkit.disk.journal import Change
    from vaultkit.disk.transaction import apply_together
    from vaultkit.rulebook.export import exported_pages

    workspace = open_vault(select_one(None, vault).root, check=False)
    pages = exported_pages(
        workspace.run.campaign().rules, workspace.run.vault, system or "", folder
    )
    if excluded := next(filter(workspace.settings.is_excluded, pages), None):
        raise CannotRunError(f"{excluded} would be excluded; name another folder with --to")
    changes = [Change(path, None, text.encode()) for path, text in pages.items()]
    apply_together(workspace, "rules export", changes)
    show(safe(f"Wrote {path}") for path in pages)
    show(["These pages now take the place of the built-in ones, and sheets link to them."])
