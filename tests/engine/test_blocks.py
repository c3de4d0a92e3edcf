"""What `compile` writes into a note, and what it leaves."""

import re

import pytest

from tests.engine.game import CLOSING, OPENING, block, faults, npc, properties
from tests.vaults import note


def writes_nothing(vault):
    before = vault.snapshot()
    vault.run("compile")
    return vault.snapshot() == before


def test_a_block_is_appended_once_with_its_property(compiled):
    text = compiled.read("Ash.md")
    assert text.index("A miller.") < text.index(OPENING)
    assert "73" in block(text)
    assert properties(text) == {"type": "npc", "grit": 3, "guard": 73}
    assert faults(compiled) == []
    assert writes_nothing(compiled)


def test_cross_links_go_both_ways(compiled):
    assert "[[Bo]]" in block(compiled.read("Ash.md"))
    assert "[[Ash]]" in block(compiled.read("Bo.md"))


def test_cross_links_are_in_the_vaults_own_format(game):
    app = '{"useMarkdownLinks": true, "newLinkFormat": "relative"}'
    client = npc(2, 'patron: "[[Old Ash]]"')
    vault = game({"A/Old Ash.md": npc(), "B/Bo.md": client, ".obsidian/app.json": app})
    vault.run("compile")
    assert "[Old Ash](../A/Old%20Ash.md)" in block(vault.read("B/Bo.md"))


@pytest.mark.parametrize(
    "files",
    [
        {"Ash.md": "Grit: 3\n"},
        {"Ash.md": note("type: npc", "A man of grit.")},
        {"Ash.md": npc(3, "vaultkit-write: false")},
        {"Templates/Ash.md": npc()},
        {"Old/Ash.md": npc(), "vaultkit.toml": 'system = "ours"\nexclude = ["Old/**"]'},
    ],
)
def test_only_sheets_are_written_to(game, files):
    assert writes_nothing(game(files))


def test_only_a_block_that_was_written_can_be_stale(game):
    vault = game({"Ash.md": npc(3)})
    assert faults(vault) == []
    vault.run("compile")
    vault.edit("Ash.md", "grit: 3", "grit: 4")
    assert faults(vault) == [("Ash.md", "stale-block")]
    vault.run("compile")
    assert "74" in block(vault.read("Ash.md"))
    assert properties(vault.read("Ash.md"))["guard"] == 74


def test_a_change_reaches_the_blocks_of_linked_notes(compiled):
    assert "300" in block(compiled.read("Bo.md"))
    compiled.edit("Ash.md", "grit: 3", "grit: 5")
    compiled.run("compile")
    assert "500" in block(compiled.read("Bo.md"))


def test_a_broken_game_rule_stops_no_write(game):
    vault = game({"Ash.md": npc(9)})
    result = vault.run("compile")
    assert (result.exit_code, "out-of-range" in result.stdout) == (1, True)
    assert "79" in block(vault.read("Ash.md"))


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [("grit + 70", "grit + ", "bad-formula"), ("type: rules", "type: [rules", "bad-frontmatter")],
)
def test_a_broken_rulebook_is_one_finding_and_leaves_blocks_as_they_are(compiled, old, new, rule):
    compiled.edit("Rules.md", old, new)
    assert writes_nothing(compiled)
    assert faults(compiled) == [("Rules.md", rule)]


def test_a_moved_block_stays_where_it_is_put(compiled):
    moved = block(compiled.read("Ash.md"))
    compiled.write("Ash.md", npc(4, "guard: 73", f"Above.\n\n{moved}\n\nBelow."))
    compiled.run("compile")
    text = compiled.read("Ash.md")
    assert text == npc(4, "guard: 74", f"Above.\n\n{block(text)}\n\nBelow.")
    assert "74" in block(text)


def test_a_block_that_came_back_between_cut_and_paste_is_not_kept_twice(compiled):
    cut = block(compiled.read("Ash.md"))
    compiled.edit("Ash.md", cut, "")
    compiled.run("compile")
    compiled.edit("Ash.md", "A miller.", f"{cut}\n\nA miller.")
    compiled.run("compile")
    assert compiled.read("Ash.md") == npc(3, "guard: 73", f"{cut}\n\nA miller.\n\n")


def test_a_deleted_block_comes_back_and_adopts_its_property(compiled):
    compiled.write("Ash.md", npc(3, "guard: 73"))
    compiled.run("compile")
    compiled.edit("Ash.md", "grit: 3", "grit: 4")
    compiled.run("compile")
    assert properties(compiled.read("Ash.md"))["guard"] == 74


def test_a_block_edited_by_hand_is_reported_and_left(compiled):
    compiled.edit("Ash.md", "[[Bo]]", "[[Bo]], who owes him")
    compiled.edit("Ash.md", "grit: 3", "grit: 4")
    typed = compiled.read("Ash.md")
    compiled.run("compile")
    assert compiled.read("Ash.md") == typed
    assert faults(compiled) == [("Ash.md", "edited-block")]


def test_words_between_typed_markers_are_never_overwritten(game):
    vault = game({"Ash.md": npc(body=f"{OPENING}\nMy own words.\n{CLOSING}\n")})
    assert writes_nothing(vault)
    assert faults(vault) == [("Ash.md", "edited-block")]


def test_a_table_formatter_makes_no_edit(compiled):
    text = compiled.read("Ash.md")
    padded = re.sub(r"(?m)^\|.*", lambda row: row[0].replace(" |", "     |"), text)
    compiled.write("Ash.md", padded.replace(":-", ":------"))
    assert compiled.read("Ash.md") != text
    assert faults(compiled) == []
    assert writes_nothing(compiled)


@pytest.mark.parametrize(
    ("path", "link"), [("Cy.md", "[[Cy]]"), ("Folk/Cy.md", "[[Folk/Cy|Cy]]"), ("Cy.md", "[[Bo]]")]
)
def test_a_link_that_obsidian_renames_makes_no_edit(compiled, path, link):
    compiled.write(path, compiled.read("Bo.md"))
    (compiled.root / "Bo.md").unlink()
    compiled.edit("Ash.md", "[[Bo]]", link)
    compiled.run("compile")
    assert "[[Cy]]" in block(compiled.read("Ash.md"))
    assert faults(compiled) == []


@pytest.mark.parametrize(("opener", "prefix"), [("> [!info]", "> "), ("> > [!a]", "> > ")])
def test_a_block_in_a_callout_stays_in_it(game, opener, prefix):
    body = f"{opener}\n{prefix}{OPENING}\n{prefix}{CLOSING}\n\nAfter.\n"
    vault = game({"Ash.md": npc(3, body=body)})
    vault.run("compile")
    vault.edit("Ash.md", "grit: 3", "grit: 4")
    vault.run("compile")
    written = block(vault.read("Ash.md"))
    assert "74" in written
    assert all(line.startswith(prefix.strip()) for line in written.split("\n")[1:])
    assert faults(vault) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [("", ""), ("", "\n"), ("", "\n\n## Next\nMine."), ("> [!info]\n> ", "\n>\n> # Next\n")],
)
def test_a_lone_marker_with_nothing_under_it_is_filled(game, before, after):
    vault = game({"Ash.md": npc(9, body=f"{before}<!-- vaultkit:health -->{after}")})
    vault.run("compile")
    inside, rest = vault.read("Ash.md").split("<!-- /vaultkit:health")
    assert "out-of-range" in inside
    assert rest.partition("-->")[2].startswith(after)
    assert "79" in block(rest)
    assert writes_nothing(vault)


@pytest.mark.parametrize(
    "body", ["<!-- vaultkit:health -->\n\nOld.", "<!-- vaultkit:health -->\nOld\n---", OPENING]
)
def test_a_lone_marker_that_may_have_lost_its_partner_is_not(game, body):
    vault = game({"Ash.md": npc(body=body)})
    assert writes_nothing(vault)
    assert faults(vault) == [("Ash.md", "unclosed-marker")]


def test_markers_in_code_are_only_text(game):
    example = f"```\n{OPENING}\n{CLOSING}\n```\n"
    vault = game({"Ash.md": npc(body=example)})
    vault.run("compile")
    assert "73" in block(vault.read("Ash.md").partition(example)[2])


@pytest.mark.parametrize("typed", ["guard: 60", "Guard: '60' # as he boasts", "GUARD: sixty"])
def test_a_typed_property_is_never_overwritten(game, typed):
    vault = game({"Ash.md": npc(3, typed)})
    vault.run("compile")
    assert vault.read("Ash.md").startswith(npc(3, typed))
    assert "73" in block(vault.read("Ash.md"))


def test_a_generated_property_that_is_typed_over_becomes_the_gms(compiled):
    compiled.edit("Ash.md", "guard: 73", "guard: 60")
    for grit in (4, 5):
        compiled.edit("Ash.md", f"grit: {grit - 1}", f"grit: {grit}")
        compiled.run("compile")
        assert properties(compiled.read("Ash.md"))["guard"] == 60
    assert faults(compiled) == [("Ash.md", "stated-value-differs")]


def test_a_wrong_value_in_the_body_is_reported_whatever_the_property_says(compiled):
    compiled.edit("Ash.md", "A miller.", "Guard: 60")
    assert writes_nothing(compiled)
    assert faults(compiled) == [("Ash.md", "stated-value-differs")]


def test_a_generated_property_goes_when_its_value_is_unknown(compiled):
    compiled.edit("Ash.md", "grit: 3", "doom: 1")
    compiled.run("compile")
    assert properties(compiled.read("Ash.md")) == {"type": "npc", "doom": 1}


def test_frontmatter_with_no_room_for_a_line_gets_only_the_block(game):
    typed = note("{type: npc, grit: 3}", "A miller.\n")
    vault = game({"Ash.md": typed})
    vault.run("compile")
    assert vault.read("Ash.md").startswith(typed)
    assert "73" in block(vault.read("Ash.md"))


def test_a_note_with_no_frontmatter_gets_some(game):
    settings = 'system = "ours"\n[kinds]\nFolk = "npc"'
    vault = game({"vaultkit.toml": settings, "Folk/Ash.md": "\ufeffGrit: 3"})
    vault.run("compile")
    assert vault.read("Folk/Ash.md").startswith("\ufeff---\nguard: 73\n---\nGrit: 3\n")


def test_names_that_look_like_replacement_patterns_are_written_literally(game):
    name = r"Token \1 \g<0> $& $$"
    vault = game({"Pack.md": npc(3, f"pack: ['{name}']")})
    vault.run("compile")
    assert name in block(vault.read("Pack.md"))
    assert writes_nothing(vault)


@pytest.mark.parametrize("name", [CLOSING, "a %% b", "``` x", "<!-- x", "a | b", "# x", "$$ x"])
def test_a_name_cannot_break_out_of_its_block(game, name):
    vault = game({"Ash.md": npc(3, f"pack: ['{name}', Rope]")})
    vault.run("compile")
    assert "Rope" in block(vault.read("Ash.md"))
    assert faults(vault) == []
    assert writes_nothing(vault)


def test_new_lines_end_as_the_notes_own_do(game):
    vault = game({"Ash.md": npc(3).replace("\n", "\r\n")})
    vault.run("compile")
    text = vault.read("Ash.md")
    assert properties(text)["guard"] == 73
    assert text.count("\n") == text.count("\r\n")
    assert text.split("\r\n").count("---") == 2
