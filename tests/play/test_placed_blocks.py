"""The scene, contacts and relationships blocks."""

from tests.vaults import note

TRAITS = "charisma: 4\npresence: 3\nappearance: 2\nwillpower: 6\nintegrity: 2\nmanipulation: 3\n"


def markers(name):
    return f"<!-- vaultkit:{name} -->\n<!-- /vaultkit:{name} -->\n"


def compiled(vault, path, text):
    vault.write(path, text)
    assert vault.run("compile").exit_code == 0
    assert vault.run("compile", "--check").exit_code == 0
    return vault.read(path).partition("-->")[2].partition("<!-- /")[0]


def test_a_scene_has_the_chances_of_those_it_links_and_follows_them(table):
    torn = TRAITS + "principles: [{name: Oath, rating: 2, opposes: Mercy}, Mercy (3)]"
    vault = table("social-hack", Ana=TRAITS, Bo=torn, Cy=TRAITS)
    block = compiled(vault, "Scene.md", f"[[Ana]] meets [[Bo]].\n\n{markers('scene')}")
    # Seven dice against MDVs of 4 and 3.
    assert "| [[Ana]] | – | 27% / 47% |" in block
    assert "Strongest Principle: Mercy ●●●. Can be eroded: Oath ●●." in block
    assert "Cy" not in block
    vault.edit("Bo.md", "integrity: 2", "integrity: 0")
    assert "stale-block" in [f["rule"] for f in vault.findings("Scene.md")]


def test_the_network_says_whom_to_ask(table):
    vault = table(
        "contacts",
        Ana='type: pc\npresence: 3\ncontacts: ["[[Wen]]", "[[Nib]]"]',
        Wen="type: contact\nconnection: 4\nloyalty: 2",
        Nib="type: contact\nconnection: 1\nloyalty: 10",
    )
    block = compiled(vault, "Network.md", markers("contacts"))
    rows = {line.split(" | ")[0]: line for line in block.split("\n")}
    # Tier 10: 65% and certain, against 95% and 80%.
    assert "[[Ana]] asks [[Wen]] (76%)" in rows["| 10"]
    assert "[[Wen]] (45%)" in rows["| 20"]
    assert "nobody" in rows["| 30"]


def test_a_graph_joins_every_system_and_keeps_names_as_text(table):
    vault = table(
        ["social-hack", "exalted-2e", "contacts", "kannagara"],
        Ana="willpower: 3\nprinciples: ['Say \"no\" to [[Wen]] (2)']\n"
        'relationships: ["[[Bo]] (3)"]',
        Bo='willpower: 5\nintimacies: [Home]\nrelationships: ["[[Ana]] (3)"]',
        Wen='type: contact\nconnection: 4\nloyalty: 2\nloyal_to: ["[[Ana]]"]',
        Band='type: group\nleader: "[[Bo]]"\nmembers: 4',
    )
    block = compiled(vault, "Web.md", markers("relationships"))
    assert block.count("```") == 2
    for label in ('"Say #34;no#34; to Wen ●●"', '"contact of"', '"leads"', '"relationship 3"'):
        assert block.count(label) == 1


def test_in_a_players_note_they_hold_nothing_of_the_gms(table):
    vault = table(
        ["social-hack", "contacts"],
        Spy=TRAITS + "principles: ['Betray [[Ana]] (4)']\nconnection: 7\nloyalty: 3",
    )
    blocks = "".join(map(markers, ("scene", "contacts", "relationships")))
    vault.write(
        "Ana.md",
        note(f"type: pc\n{TRAITS}principles: [Oath (2)]", f"[[Ana]] and [[Spy]]\n\n{blocks}"),
    )
    vault.run("compile")
    assert "Oath" in vault.read("Ana.md").partition("-->")[2]
    assert "Spy" not in vault.read("Ana.md").partition("-->")[2]
    assert "Betray" not in vault.read("Ana.md")


def test_the_network_follows_a_note_that_becomes_a_contact_and_one_that_goes(table):
    vault = table("contacts", Wen="type: contact\nconnection: 4\nloyalty: 2")
    vault.write("Nib.md", "A boy.")
    assert "Nib" not in compiled(vault, "Network.md", markers("contacts"))
    vault.write("Nib.md", note("type: contact\nconnection: 1\nloyalty: 1"))
    vault.run("compile")
    assert "[[Nib]]" in vault.read("Network.md")
    (vault.root / "Wen.md").unlink()
    vault.run("compile")
    assert "Wen" not in vault.read("Network.md")
