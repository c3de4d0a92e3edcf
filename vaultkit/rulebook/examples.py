"""A rulebook's example as a small vault."""

from typing import Any

import yaml

from vaultkit.rulebook.definitions import Example

EXAMPLE_NOTE = "Example.md"
_USUAL_KIND = "character"


def example_notes(system: str, example: Example) -> dict[str, str]:
    others = {f"{name}.md": given for name, given in example.others.items()}
    return {
        path: _note(system, given)
        for path, given in {EXAMPLE_NOTE: example.given, **others}.items()
    }


def _note(system: str, given: Any) -> str:
    properties = {
        "type": _USUAL_KIND,
        "system": system,
        **(given if isinstance(given, dict) else {}),
    }
    text = yaml.dump(properties, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    return f"---\n{text}---\n"
