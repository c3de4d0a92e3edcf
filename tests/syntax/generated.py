"""Seeded text made of the pieces that trouble a Markdown parser."""

import random

from vaultkit.source import normalize

MARGINS = [
    *[""] * 12, " ", "  ", "   ", "    ", "\t", " \t", ">", "> ", "> ", ">\t", "> > ", "- ", "- ",
    "-\t", "* ", "1. ", "2) ", "  - ", "[^n]: ",
]  # fmt: skip
LINES = [
    "", "", "", "text", "# Title", "## Title ##", "#", "---", "===", "-", "***", "```", "````",
    "~~~", "```ad-note", "~~~ad-tip", "title: Hello", "a | b", "-|-", "| a | b |", "|---|:-:|",
    "[a]: b.md", "[b]: <c d> 'title'", '[c]: d "title"', "[d]:", '"title"', "[e", "f]: g", "<div>",
    "</div>", "<b>", "<pre>", "<!--", "-->", "%%", "$$", "[!note]", "[!tip]- Title", "^id",
    "key:: value", "<!-- vaultkit:sheet -->", "<!-- /vaultkit:sheet 00 a=1 -->", "\xa0", "\x0c",
]  # fmt: skip
WORDS = [
    " ", " ", "a", "é", "龍", "🎲", "[[A]]", "![[b.png|9]]", "[[C#D\\|e]]", "[[", "]]", "[", "]",
    "[t](f%20g.md)", "[t](<h i>)", "[a]", "[t][b]", "](", "(", ")", "!", "`", "``", "$", "%%", "%",
    "<!--", "-->", "<i>", " #tag", "#", "|", "\\", " ^id", "[k:: v]", "::", "**", "\t", "\u2028",
]  # fmt: skip
YAML = [
    "a: 1", "b:", "c: [1, '[[A]]']", "tags: x, y", "tags:", "aliases: [z]", "  - '[[B''s]]'",
    "  - t", "- x", "d: &n {e: f}", "g: *n", "h: |", "i: >-", "  🎲 [[C]]", 'j: "', '"', "\tk: 1",
    "{{date}}: {{x}}", "? [l]", ": m", "# note", "", "...", "n: !!str 1", "o: \x85\x01", "p: q: r",
    "%YAML 1.2", "s: !%ff x", "--- t", "? ", "u: \"\\ud800\"",
]  # fmt: skip


def markdown(rng):
    def line():
        margin = "".join(rng.choices(MARGINS, k=rng.choice([1, 1, 1, 2, 3])))
        words = rng.choices(WORDS, k=rng.choice([0, 0, 0, 2, 6]))
        return margin + rng.choice(LINES) + "".join(words)

    return "\n".join(line() for _ in range(rng.randint(1, 14)))


def markdown_texts(count, seed=1):
    rng = random.Random(seed)
    return [markdown(rng) for _ in range(count)]


def notes(count, seed=2):
    rng = random.Random(seed)
    for _ in range(count):
        properties = "\n".join(["---", *rng.choices(YAML, k=rng.randint(0, 4)), "---\n"])
        yield (properties if rng.random() < 0.5 else "") + markdown(rng)


def notes_in(vault):
    paths = [path for path in sorted(vault.rglob("*.md")) if path.is_file()]
    return [normalize(path.read_bytes().decode()) for path in paths]
