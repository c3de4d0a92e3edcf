"""No one note can stop a build, or swell it without bound."""

import pytest

from vaultkit.site.markup.rendering import MAX_DEPTH, MAX_EMBEDDED


def test_embeds_that_multiply_are_cut(build):
    notes = {f"N{n}.md": f"{'word ' * 400}\n\n" + f"![[N{n + 1}]]\n\n" * 30 for n in range(4)}
    site = build({**notes, "N4.md": "End."})
    assert len(site.page("N0.md")) < 2 * MAX_EMBEDDED
    assert "N0.md: warning: it embeds too much" in site.report


def test_a_chain_of_embeds_ends_in_a_link(build):
    site = build({f"N{n}.md": f"Step. ![[N{n + 1}]]" for n in range(MAX_DEPTH + 5)})
    assert site.text("N0.md").count("Step.") == MAX_DEPTH + 1


def test_an_answer_that_asks_again_ends(build):
    site = build({"A.md": "again:: `= this.again` `= this.again`"})
    assert len(site.page("A.md")) < 200_000


COSTLY = {
    "nested tags": "<div>" * 50_000,
    "a long tag left open": f'<b title="{"x" * 100_000}">' + "\n\nMore." * 2000,
    "attributes": "\n<div " + " ".join(f"a{n}" for n in range(60_000)) + ">",
    "brackets": "^[" * 20_000,
    "declarations": "<!x " * 50_000,
}


@pytest.mark.parametrize("text", COSTLY.values(), ids=COSTLY)
def test_a_note_past_the_limits_costs_only_its_own_page(build, text):
    site = build({"Odd.md": f"Start {text}", "Town.md": "Quiet."})
    assert site.text("Odd.md") == "This page could not be shown."
    assert site.text("Town.md") == "Quiet."
    assert "Odd.md: warning: it is too large" in site.report


def test_a_page_answers_only_so_many_queries(build):
    site = build({"A.md": "Prose.\n\n" + "```dataview\nLIST\n```\n" * 610})
    text = site.text("A.md")
    assert text.startswith("Prose. A A")
    assert text.count("cannot be shown") == 10
    assert "A.md: warning: its queries ask for too much" in site.report
