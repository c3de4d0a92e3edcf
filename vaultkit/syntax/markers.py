"""The comments around a generated block, and the checksum that shows hand edits."""

import re
from collections.abc import Mapping
from zlib import crc32

MARKER = re.compile(
    r"^(?P<prefix>[ \t>]*)<!--[ \t]*+(?P<closing>/?)[ \t]*vaultkit[ \t]*:[ \t]*"
    r"(?P<name>[a-z](?:-?\w)*+)(?P<record>[^>\n]*)-->[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)

# Obsidian also adds and rewrites the words of a link whose target names a folder.
_WIKILINK_TARGET = re.compile(
    r"\[\[(?:[^\[\]|#/\n]*+/[^\[\]#\n]*+|[^\[\]|\n]*+(\|[^\[\]\n]*+)?)\]\]"
)
_MARKDOWN_TARGET = re.compile(r"(?<!\\)\[(?:\\.|[^\[\]\\\n])*+\]\((?:[^()\n]|\([^()\n]*\))*\)")
_TABLE_RULE = re.compile(r"^[ \t|:]*+-[ \t|:-]*+$", re.MULTILINE)


def opening(name: str) -> str:
    return f"<!-- vaultkit:{name} -->"


def closing(name: str, body: str, written: Mapping[str, str]) -> str:
    record = "".join(f" {key}={value}" for key, value in written.items())
    return f"<!-- /vaultkit:{name} {checksum(body)}{record} -->"


def read_record(record: str) -> tuple[str, dict[str, str]]:
    """The checksum and the written properties in a closing marker."""
    words = record.split()
    written = dict(word.split("=", 1) for word in words if "=" in word)
    return next((word for word in words if "=" not in word), ""), written


def without_layout(body: str) -> str:
    """A block less what table formatters change."""
    return "|".join(" ".join(cell.split()) for cell in _TABLE_RULE.sub("", body).split("|"))


def checksum(body: str) -> str:
    """Ignores layout, and the link targets that Obsidian rewrites on a rename."""
    body = _MARKDOWN_TARGET.sub("[]()", _WIKILINK_TARGET.sub(r"[[\1]]", body))
    return f"{crc32(without_layout(body).encode()):08x}"
