"""Writes docs/commands.md and docs/checks.md from the commands' help and the checks' own words."""

from pathlib import Path

import click

from vaultkit.checks.catalog import all_rules
from vaultkit.cli import vaultkit
from vaultkit.compiler.in_memory import findings_of
from vaultkit.report.findings import headline
from vaultkit.rulebook.loader import build_rules

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/reference.py; do not edit. -->"

COMMANDS = """# Commands

A command finds its vault by looking upward for `vaultkit.toml` or `.obsidian`, and otherwise takes
the current folder. `--vault DIR` names one. A note is given by its path, by its name as in a
wikilink, or by an alias. Results go to standard output, and progress to standard error.

| Exit code | Means |
| --- | --- |
| 0 | No errors |
| 1 | Errors (with `--strict`, warnings too); a note would change; an action is not allowed |
| 2 | It could not run: bad settings or arguments, or a missing trait |

`check --format json` prints one array of every finding, each with `path`, `line`, `column`, `rule`,
`severity`, `message` and `fixable`, and `baselined` if the baseline holds it back. Paths are
relative to the vault, and lines and columns count from 1.

The cache and the undo journal are kept outside the vault, in your system's folders for such files
(`XDG_CACHE_HOME` and `XDG_STATE_HOME` apply). The cache can always be deleted. The journal holds
the last 100 commands for each vault.

For completion with the Tab key, put the line for your shell in its start-up file:

```sh
eval "$(_VAULTKIT_COMPLETE=bash_source vaultkit)"
eval "$(_VAULTKIT_COMPLETE=zsh_source vaultkit)"
_VAULTKIT_COMPLETE=fish_source vaultkit | source
```
"""

CHECKS = """# Checks

`vaultkit rules` lists these with your house rules' own, and `vaultkit rules ID` shows a small vault
that gets the finding. To allow one, see [Getting started](getting-started.md#allow-a-finding).
"""


def commands_page() -> str:
    top = click.Context(vaultkit, info_name="vaultkit", terminal_width=96)
    parts = [NOTICE, COMMANDS.rstrip()]
    for name in vaultkit.list_commands(top):
        command = vaultkit.get_command(top, name)
        assert command is not None
        text = command.get_help(click.Context(command, top, name))
        parts.append(f"## {name}\n\n```text\n{text}\n```")
    return "\n\n".join(parts) + "\n"


def checks_page() -> str:
    parts = [NOTICE, CHECKS.rstrip()]
    for rule in all_rules(build_rules([])).values():
        prose = f"{rule.summary} {rule.explanation}".replace("<", "\\<").replace("[[", "\\[\\[")
        parts.append(f"## {rule.id}\n\n*{rule.severity.title()}.* {prose}")
        found = [finding for finding in findings_of(rule.example) if finding.rule == rule.id]
        parts += [f"```text\n{click.unstyle(headline(finding))}\n```" for finding in found[:1]]
    return "\n\n".join(parts) + "\n"


PAGES = {"commands.md": commands_page, "checks.md": checks_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8", newline="\n")
