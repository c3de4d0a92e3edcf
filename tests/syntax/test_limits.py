import pytest

from tests.syntax.reading import read, targets
from vaultkit.syntax import limits
from vaultkit.syntax.document import parse_document


def doubling(first, times):
    lines = [f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(times)]
    return "\n".join(["---", f"a0: &a0 {first}", *lines, "---"])


TOO_LARGE = {
    "quotes": ">" * 5000,
    "lists": "- " * 5000 + "a",
    "lines": "\n" * (limits.MAX_LINES + 1),
    "html attributes": "<a" + " b" * limits.MAX_PARTS,
    "yaml directives": "---\n" + "%TAG !a! b\n" * 200 + "---",
    "yaml brackets": "---\na: " + "[" * 100_000 + "\n---",
    "yaml aliases": doubling("x", 40),
    "yaml aliases of long text": doubling("x" * 100_000, 10),
    "yaml aliases that nest": doubling("x", 60).replace(", *a", ", a"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_past_a_limit_there_is_one_finding(name):
    note = read(TOO_LARGE[name])
    assert ([finding.rule for finding in note.findings], note.sound) == (["too-large"], False)
    assert parse_document(TOO_LARGE[name]).body == ()


@pytest.mark.parametrize(
    "flood",
    ["[", "[[A]]", "- a\n", "> a\n", "[a]: b\n", "a:: b\n", "|a|\n|-|\n", "<!-- vaultkit:a -->\n"],
)
def test_every_kind_of_part_counts(flood, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PARTS", 500)
    note = read("---\ntype: npc\naliases: [Wen]\n---\n" + flood * 600)
    assert "too-large" in [finding.rule for finding in note.findings]
    assert (note.properties["type"], note.aliases, note.sound) == ("npc", ("Wen",), False)


def test_nesting_past_the_librarys_default_loses_nothing():
    assert targets("> " * 60 + "[[A]]\n\n" + "- " * 30 + "[[B]]") == ["A", "B"]


@pytest.mark.parametrize("sign", ["[", "]", "`", "$", '"', "<a ", "[a](", "[[a", "\\", "(a::"])
def test_a_long_run_of_signs_is_read(sign):
    assert targets(f"a {sign * 20_000} a\n\n[[A]]") == ["A"]


def test_thousands_of_definitions_are_read():
    definitions = "".join(f"[d{n}]: N{n}\n" for n in range(3000))
    assert targets(f"[d2999]\n\n{definitions}") == ["N2999"]


def test_findings_are_capped_but_the_unsafe_one_is_kept():
    note = read("- ```\n" * 500 + "\n```")
    assert len(note.findings) == limits.MAX_FINDINGS + 1
    assert note.findings[-1].span.line == 502
