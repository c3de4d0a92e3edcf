"""The inline tuning alone, without Obsidian's rules, renders as stock markdown-it-py does."""

import random

from markdown_it import MarkdownIt

from tests.syntax.generated import markdown_texts, notes_in
from vaultkit.syntax.inline_rules.tuning import inline_tuning_plugin

PIECES = [*"[]()<>!*_`\\&\n\"' ;", "![", "](", "](a)", '](a "t")', "](a&b)", "](a&amp;b)", "~~"]
PIECES += [
    "word",
    "<b>",
    "</a>",
    "<a>",
    "&amp;",
    "&#35;",
    "<http://a>",
    "<!--",
    "-->",
    "[r]",
    "  \n",
]


def assert_same_as_stock(texts):
    stock, tuned = (MarkdownIt("commonmark", {"maxNesting": 100}) for _ in range(2))
    stock.enable("strikethrough")
    tuned.enable("strikethrough").use(inline_tuning_plugin)
    for text in texts:
        assert tuned.render(text) == stock.render(text), text


def test_generated_text():
    pick = random.Random(0).choices
    assert_same_as_stock("".join(pick(PIECES, k=14)) + "\n\n[r]: s" for _ in range(4000))
    assert_same_as_stock(markdown_texts(500))


def test_real_vaults(real_vault):
    assert_same_as_stock(notes_in(real_vault))
