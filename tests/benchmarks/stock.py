"""The yardstick: `stock.py parse|render` runs stock markdown-it-py on every note in the folder."""

import sys
from pathlib import Path

from markdown_it import MarkdownIt

if __name__ == "__main__":
    work = getattr(MarkdownIt("commonmark").enable(["table", "strikethrough"]), sys.argv[1])
    for file in Path().rglob("*.md"):
        if not any(part.startswith(".") for part in file.parts):
            work(file.read_text("utf-8") + "\n")
