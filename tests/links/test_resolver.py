"""Where Obsidian takes a link, and which heading or block it names."""

import pytest

from vaultkit.config import LinkFormat
from vaultkit.syntax.note import read_note
from vaultkit.vault.anchors import Anchors, heading_for_link
from vaultkit.vault.index import vault_of_texts
from vaultkit.vault.link_writing import write_link
from vaultkit.vault.resolver import Resolver


@pytest.mark.parametrize(
    ("files", "source", "target", "expected"),
    [
        (["A/Log.md"], "A/Log.md", "", ["A/Log.md"]),
        (["A/Salt Road.md"], "Log.md", "salt road", ["A/Salt Road.md"]),
        (["Bjo\u0308rk.md"], "Log.md", "Bj\u00f6rk", ["Bjo\u0308rk.md"]),
        (["Old\u00a0Wen.md"], "Log.md", "Old Wen", ["Old\u00a0Wen.md"]),
        (["St. Cuthbert.md"], "Log.md", "St. Cuthbert", ["St. Cuthbert.md"]),
        (["Inn.md"], "Log.md", "Inn.MD", ["Inn.md"]),
        (["map.png"], "Log.md", "map", []),
        (["map.png", "map.png.md"], "Log.md", "map.png", ["map.png"]),
        (["map.png.md"], "Log.md", "map.png", ["map.png.md"]),
        (["LICENSE"], "Log.md", "LICENSE", []),
        (["Map.canvas"], "Log.md", "Map", []),
        (["A/Inn.md", "B/Inn.md"], "A/x/Log.md", "../Inn", ["A/Inn.md"]),
        (["A/Inn.md", "Inn.md"], "A/Log.md", "./Inn", ["A/Inn.md"]),
        (["A/Inn.md", "Inn.md"], "A/Log.md", "../../../Inn", ["Inn.md"]),
        (["Old/A/Inn.md"], "A/Log.md", "./Inn", ["Old/A/Inn.md"]),
        (["A/Inn.md", "Inn.md"], "A/Log.md", "Inn", ["Inn.md"]),
        (["A/sub/N.md", "sub/N.md"], "A/Log.md", "sub/N", ["sub/N.md"]),
        (["A/Inn.md"], "Log.md", "/A/Inn", ["A/Inn.md"]),
        (["A/Inn.md"], "Log.md", "/Inn", []),
        (["A/Inn.md"], "Log.md", "B/Inn", []),
        (["Towns/Inn.md"], "Log.md", "ns/Inn", ["Towns/Inn.md"]),
        (["A/Inn.md", "Far/Deep/Inn.md"], "Far/Log.md", "Inn", ["Far/Deep/Inn.md"]),
        (["A/Inn.md", "Farm/Inn.md"], "Far/Log.md", "Inn", ["Farm/Inn.md"]),
        (["A/B/Inn.md", "Towns/Inn.md"], "Log.md", "Inn", ["A/B/Inn.md"]),
        (["B/Inn.md", "A/Inn.md"], "Log.md", "Inn", ["A/Inn.md", "B/Inn.md"]),
    ],
)
def test_resolution(files, source, target, expected):
    assert Resolver(files).best_matches(target, source) == expected


def test_an_alias_resolves_nothing():
    assert vault_of_texts({"A.md": "---\naliases: [B]\n---\n"}).resolve("B", "A.md") is None


@pytest.mark.parametrize(
    ("files", "link_format", "written"),
    [
        ([], LinkFormat(), "[[My N]]"),
        (["C/My N.md"], LinkFormat(), "[[A/My N|My N]]"),
        ([], LinkFormat("absolute"), "[[A/My N|My N]]"),
        ([], LinkFormat("relative"), "[[../A/My N|My N]]"),
        ([], LinkFormat("absolute", markdown=True), "[My N](A/My%20N.md)"),
    ],
)
def test_written_links(files, link_format, written):
    vault = vault_of_texts(dict.fromkeys(["A/My N.md", *files], ""))
    assert write_link(vault, link_format, "A/My N.md", "B/Log.md", "") == written


def test_a_relative_link_that_would_lose_is_written_in_full():
    vault = vault_of_texts({"A/N.md": "", "N.md": ""})
    assert write_link(vault, LinkFormat("relative"), "A/N.md", "A/Log.md", "") == "[[A/N|N]]"


@pytest.mark.parametrize(
    ("text", "subpath", "line"),
    [
        ("## **Act 1:** Go!", "act 1 go", 1),
        ("## **Act 1:** Go!", "act-1-go", None),
        ("## Wen's well-kept_inn", "Wen's well-kept_inn", 1),
        ("## Wen's inn", "Wens inn", None),
        ('## a!"$%&()*+,.:;<=>?@^`{|}~/[]\\b', "a b", 1),
        ("## The [[Mill]]", "The Mill", 1),
        ("Title\n===", "title", 1),
        ("# A\n# A", "A", 1),
        ("## B\n# A\n## B", "A#B", 3),
        ("# A\n# C\n## B", "A#B", 3),
        ("## A\n## B", "A#B", None),
        ("> # A\n\n- # A\n\n> [!note]\n> # A", "A", None),
        ("```\n# A\n```", "A", None),
        ("Text ^Ab-1", "^aB-1", 1),
        ("Text^a", "^a", None),
        ("Text ^a_b", "^a_b", None),
        ("Text ^a\nmore", "^a", None),
        ("- item ^a\n- other", "^a", 1),
        ("| a |\n|-|\n| b |\n\n^t", "^t", 5),
        ("> One ^a\n>\n> Two", "^a", None),
        ("One ^a\n\nTwo ^a", "^a", 3),
    ],
)
def test_anchors(text, subpath, line):
    found = Anchors(read_note("N.md", text)).find(subpath)
    assert (found and found.span.line) == line


def test_a_heading_as_a_link_spells_it():
    assert heading_for_link("Act 2: [[Floods|Rain]] #1 (wet!) ^x") == "Act 2 Floods Rain 1 (wet!) x"
