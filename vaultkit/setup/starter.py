"""A new note from vaultkit's own starters. Its traits come from the rulebook in use."""

import re
from collections import Counter

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from vaultkit.redact.words import secret_word_finder
from vaultkit.resources import TEMPLATES
from vaultkit.rulebook.definitions import Field
from vaultkit.rulebook.rules import RULES_KIND
from vaultkit.setup.names import CHARACTER
from vaultkit.sheets.campaign import Campaign
from vaultkit.vault.resolver import is_note
from vaultkit.wording import key_of

_SECRET_HEADING = "GM Notes"
_SAMPLE = 200


def systems_in_use(campaign: Campaign, kind: str) -> tuple[str, ...]:
    """Most used first. Of two that disagree, a note can have only one."""
    notes = [
        path for path in sorted(campaign.vault.files()) if is_note(path) and campaign.kind(path)
    ]
    sample = notes[:: len(notes) // _SAMPLE + 1]
    used = Counter(system for path in sample for system in campaign.choice(path).systems)
    offered = [key_of(name) for name in campaign.settings.system] or sorted(used)
    chosen: list[str] = []
    for system in sorted(offered, key=lambda system: -used[system]):
        if not any(campaign.rules.clash(system, other, kind) for other in chosen):
            chosen.append(system)
    return tuple(chosen)


def starter_text(campaign: Campaign, kind: str, systems: tuple[str, ...], title: str) -> str:
    rules = campaign.rules
    names = [rules.systems[system].name for system in systems]
    if kind == RULES_KIND:
        own = "-".join(re.findall(r"[^\W_]+", title.lower()))
        return _render("rules", system=names[0] if names else f"our-{own}".rstrip("-"))
    is_player = rules.is_player(kind)
    fields = rules.ruleset(systems, kind).shape.fields.values()
    wanted = [field for field in fields if _is_asked_for(field, is_player)]
    is_hidden = secret_word_finder(campaign.settings.secrets)(_SECRET_HEADING)
    return _render(
        "sheet",
        kind=rules.kinds[kind].name,
        systems=[] if set(systems) == set(map(key_of, campaign.settings.system)) else names,
        properties=[field.name for field in wanted if not field.is_list],
        lists=[field for field in wanted if field.is_list],
        is_character=CHARACTER in rules.lineage(kind),
        secret_heading=_SECRET_HEADING if is_hidden and not is_player else "",
    )


def _is_asked_for(field: Field, is_player: bool) -> bool:
    """Leaves out what few notes of the kind would give."""
    if field.optional or field.quiet or (field.secret and (is_player or field.also_prose)):
        return False
    return field.type in ("number", "link") or (field.is_list and not field.shared)


def _render(name: str, **context: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "notes"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(f"{name}.md.jinja").render(context)
