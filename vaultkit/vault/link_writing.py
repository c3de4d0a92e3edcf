"""Links to write, in the format that the vault's own settings ask for."""

import posixpath
import re
from urllib.parse import quote

from vaultkit.config import LinkFormat
from vaultkit.vault.anchors import heading_for_link
from vaultkit.vault.index import Vault
from vaultkit.vault.resolver import composed, is_note, note_name

_BREAKS_WIKILINK = re.compile(r"[#|^\[\]\n]|%%|<!--|-->")
_NEEDS_ENCODING = re.compile(r"[\x00-\x20\\()<>\[\]|^`%]")


def link_path(vault: Vault, path: str, source: str, style: str, extension: bool = False) -> str:
    """The text that leads from `source` to `path`. Each try is resolved back, as one can lose."""
    full = path[:-3] if is_note(path) and not extension else path
    preferred = {
        "shortest": full.rpartition("/")[2] if len(vault.namesakes(full)) == 1 else full,
        "relative": relative_path(full, source),
    }.get(style, full)
    return next((t for t in (preferred, full) if vault.resolve(t, source) == path), path)


def relative_path(path: str, source: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}")


def encode_destination(destination: str) -> str:
    return _NEEDS_ENCODING.sub(lambda match: quote(match[0]), destination)


def write_link(
    vault: Vault, link_format: LinkFormat, path: str, source: str, words: str, heading: str = ""
) -> str:
    """`words` is escaped Markdown; empty for the file's own name."""
    target = link_path(vault, path, source, link_format.path, extension=link_format.markdown)
    target = composed(target)
    anchor = f"#{heading_for_link(heading)}" if heading else ""
    if link_format.markdown or _BREAKS_WIKILINK.search(target):
        name = re.sub(r"([\\\[\]<%])", r"\\\1", note_name(path))
        return f"[{words or name}]({encode_destination(target + anchor)})"
    if not words and "/" in target:
        words = note_name(path)
    return f"[[{target}{anchor}|{words}]]" if words else f"[[{target}{anchor}]]"
