"""Footnotes and link definitions that no public text uses."""

import re

from markdown_it.common.utils import normalizeReference

from vaultkit.redact.cuts import Cut
from vaultkit.redact.words import SecretWords
from vaultkit.syntax.outline import Block, Outline
from vaultkit.syntax.positions import Ranges

_USE = re.compile(r"(?<![\\\[])\[(?P<label>[^\[\]]{1,999}+)\](?!\()")


def definition_cuts(outline: Outline, words: SecretWords) -> list[Cut]:
    blocks = [block for block in outline.all_blocks if block.kind in ("footnote", "definition")]
    unused: dict[str, list[Block]] = {}
    cuts = []
    for block in blocks:
        if block.kind == "footnote" and (word := words.find(block.info)):
            cuts.append(Cut(block.start, block.end, f'a footnote named with "{word}"'))
        else:
            unused.setdefault(_key(block), []).append(block)
    code = [block for block in outline.all_blocks if block.kind == "code"]
    texts = [Ranges([(b.start, b.end) for b in (*blocks, *code)]).blank(outline.prose)]
    for text in texts:
        for use in _USE.finditer(text):
            label = use["label"]
            used = unused.pop(label if label[0] == "^" else normalizeReference(label), [])
            texts += [outline.prose[block.start : block.end] for block in used]
    why = "a footnote or link definition that no public text uses"
    return cuts + [Cut(block.start, block.end, why) for each in unused.values() for block in each]


def _key(block: Block) -> str:
    return f"^{block.info}" if block.kind == "footnote" else block.info
