"""The text of a first `vaultkit.toml`. What is only a guess stays a comment."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from vaultkit.setup.survey import Survey
from vaultkit.wording import counted

_MOST_GUESSES = 8


def names_system(found: Survey) -> bool:
    return found.is_marked and not found.misfits


def settings_text(found: Survey, title: str, systems: list[str], properties: list[str]) -> str:
    """`systems` are all that there are; `properties` are those that the vault's queries read."""
    parts = [
        ["# Settings for vaultkit. All are optional; a line that starts with # does nothing."],
        _system(found, systems),
        _exclude(found),
        _kinds(found),
        _lint(),
        _site(title, properties),
    ]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _system(found: Survey, systems: list[str]) -> Iterator[str]:
    line = f"system = {_list(found.systems)}"
    if names_system(found):
        yield "# The rules in play. Each sheet uses those that fit its traits."
        yield line
    elif found.misfits:
        yield f"# These rules fit some notes, but {counted(len(found.misfits), 'other')} would get"
        yield "# findings or numbers that may not be meant. Take the # off if all are of this game."
        yield f"# {line}"
    elif found.systems:
        yield "# Some notes give traits of these rules. Keep the one you play, and take the # off."
        yield f"# {line}"
    else:
        yield "# No sheet here fits a system that vaultkit knows. If you play one, name it:"
        yield f"# {', '.join(map(_string, systems))}"
        yield '# system = "..."'


def _exclude(found: Survey) -> Iterator[str]:
    yield "# Not checked, compiled or published, though links to them still work."
    patterns = [re.sub(r"[*\[\\]", "?", f"/{folder}/") for folder in found.unnamed_templates]
    if patterns:
        off = "" if any(found.unnamed_templates.values()) else "# "
        yield f"{off}exclude = {_list(patterns)}  # templates"
    else:
        yield '# exclude = ["Archive/**"]'


def _kinds(found: Survey) -> Iterator[str]:
    yield '# The kind of the notes in a folder, where they have no `type`. Use "pc" for those that'
    yield "# players read: nothing secret is ever written into them."
    yield "[kinds]"
    lines = [f"{_string(folder)} = {_string(kind)}" for folder, kind in found.kinds.items()]
    if found.systems and lines:
        yield from lines
    else:
        yield from (f"# {line}" for line in lines[:_MOST_GUESSES] or ['"People" = "npc"'])


def _lint() -> Iterator[str]:
    yield '# Set a check to "off", "info", "warning" or "error". vaultkit rules lists them.'
    yield "[lint]"
    yield '# unwritten-note = "off"'


def _site(title: str, properties: list[str]) -> Iterator[str]:
    yield "# The players' site. Nothing is published until you name the folders."
    yield "[site]"
    yield f"# title = {_string(title)}"
    yield '# publish = ["Sessions", "Places"]'
    if properties:
        yield "# Your Dataview queries read these. Players can read each one that you list."
        yield f"# properties = {_list(properties)}"


def _string(text: str) -> str:
    """JSON's strings are TOML's too, but for the one control character that JSON lets stand."""
    legible = text.encode(errors="replace").decode()
    return msgspec.json.encode(legible).decode().replace("\x7f", "\\u007f")


def _list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_string, texts))}]"
