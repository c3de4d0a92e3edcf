"""Entries from a `statblock` fence, and from plain text that is fenced or indented."""

from contextlib import suppress

from vaultkit.sheets.entries import Entries, Source
from vaultkit.sheets.from_yaml import read_pairs
from vaultkit.sheets.labels import labelled_values
from vaultkit.syntax.tree import Element, Mapping
from vaultkit.syntax.yaml_tree import YamlError, parse_yaml

_PLAIN = ("", "text", "txt", "plain", "plaintext")


def read_fence(fence: Element, source: Source, entries: Entries) -> None:
    language = next(iter(fence.info.lower().split()), "")
    if language == "statblock":
        with suppress(YamlError):
            if isinstance(node := parse_yaml(fence.lines), Mapping):
                read_pairs(node.pairs, source, entries)
                return
    elif language in _PLAIN:
        # Stats are often fenced or indented to keep their columns. One alone is an example.
        found = [each for line in fence.lines for each in labelled_values(line, entries.vocabulary)]
        for labelled in found if len(found) > 1 else ():
            entries.add_labelled(labelled, source.qualified())
    if language in (*_PLAIN, "statblock", "yaml", "yml", "md", "markdown"):
        entries.other_text += [(line, source) for line in fence.lines]
