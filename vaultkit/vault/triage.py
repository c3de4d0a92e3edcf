"""Why a link leads nowhere, and which files it may have meant."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from vaultkit.vault.index import Vault
from vaultkit.vault.near_names import near_names, stem_of
from vaultkit.vault.resolver import fold, note_name

_ATTACHMENT = re.compile(
    r"\.(canvas|base|pdf|avif|bmp|gif|heic|jpe?g|png|svg|tiff?|webp|flac|m4a|mp3|ogg|opus|wav|3gp"
    r"|mkv|mov|mp4|ogv|webm|csv|docx?|epub|odt|pptx?|rtf|txt|xlsx?|zip)$",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"<%|\{\{|\$\{|\*\.\w+$")
_MOST_RANKED = 50


class Diagnosis(NamedTuple):
    reason: Literal["moved", "alias", "misspelt", "lost", "unwritten", "placeholder"]
    meant: Sequence[str] = ()


def is_attachment_name(name: str) -> bool:
    return bool(_ATTACHMENT.search(name))


def diagnose(vault: Vault, target: str, embed: bool = False) -> Diagnosis:
    if elsewhere := vault.namesakes(target):
        return Diagnosis("moved", _likeliest(elsewhere, target))
    if _PLACEHOLDER.search(target):
        return Diagnosis("placeholder")
    if is_attachment_name(target):
        return Diagnosis("lost", near_names(vault, notes=False).misspelt(stem_of(target)))
    if owners := vault.aliased(target):
        return Diagnosis("alias", owners)
    name = note_name(target)
    if similar := near_names(vault, notes=True).misspelt(name):
        return Diagnosis("misspelt", _likeliest(similar, target))
    if embed and (files := near_names(vault, notes=False).respaced(name)):
        return Diagnosis("lost", files)
    return Diagnosis("unwritten")


def _likeliest(paths: list[str], target: str) -> list[str]:
    """First those in a folder of the name that the link gives."""
    if len(paths) > _MOST_RANKED:
        return paths
    folder = fold(target).split("/")[-2:-1]
    return sorted(paths, key=lambda path: fold(path).split("/")[-2:-1] != folder)
