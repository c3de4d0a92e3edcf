import pytest

from tests.redact.redacting import GAME, RULES, built, redacted, redaction
from tests.sheets.test_lists import IN_THE_BODY
from tests.vaults import note, values_of
from vaultkit.compiler.in_memory import run_on
from vaultkit.resources import SAMPLE_VAULT

STATS = [
    "Grit: 77",
    "**Grit** [77]\n**Haggling** [77]",
    "Grit ●●●○○",
    "Haggling ●●●○○",
    "Grit: about seventy",
    "**Grit** ~ high",
    "Her Grit is 77, on a good day.",
    "Her grit is seven.",
    "[grit:: 77]",
    "Guard: 77",
    "Motto: ZZ",
    "- Haggling 77\n- Grit 77\n- ZZ",
    "| Grit | Haggling |\n|-|-|\n| 77 | ZZ |",
    "| A | B |\n|-|-|\n| ZZ | ZZ |\n| Looks | 77 |",
    "> [!infobox] ZZ\n> ZZ\n>> Nerve: 77",
    "> [!note] Vows\n> ZZ",
    "```ad-note\nZZ\n\nGrit: 77\n```",
    "```statblock\nname: ZZ\nhp: [\n```",
    "```\nGrit    77\nZZ      77\n```",
    "<table>\n<tr><td>Grit</td>\n<td>77</td></tr>\n</table>",
    "**Vows:**\n- ZZ (3)\n- ZZ",
    "Vows:\nZZ (3)\nZZ",
    "## Vows\nZZ is dear to her.\n\n- ZZ\n### Old ones\nZZ",
    "## Stats\n| A | B |\n|-|-|\n| Haggling | 77 |\n\nSwimming 77",
    "## In a fight\n### Numbers\nGrit: 77",
    "**Attributes**\nHaggling 77",
    "## Grit\n77",
    "## Grit 77",
    "## Looks\n77",
    "## Looks\n77 dots, ZZ",
    "## Looks\nAbout a 77 for most.",
    "WP: 77 when rested",
    "**Haggling:** 77",
    "**Armor Class** 15",
    "**Armor Class** 15 (chain shirt)",
    "<b>Armor Class</b> 15, <b>Hit Points</b> 45",
    "**Saving Throws** Dex +5, Wis +3",
    "**Challenge** 5 (1,800 XP)",
    "**Challenge** 1/2 (100 XP)",
    "**Speed** 30 ft., fly 60 ft.",
    "Haggling: 3 (horses)",
    "Haggling - 3; Riding - 2",
    "**Senses** darkvision 60 ft.",
    "**Armor** 15\n\n**Immune** ZZ\n\n---\n\n**Tongues** ZZ\n\n**Challenge** 5",
    "**Armor** 15\n***Keen Smell.*** ZZ is sharp.\n**Challenge** 5",
    "Stealth +6",
    "Longsword +5 to hit",
    "***Longsword.*** +5 to hit, 7 (1d8 + 3) slashing",
    "*Gaze.* Resist at DC 13 or flee.",
    "Her bite deals 2d6+1.",
    "- Grit: 77\n\n^zz",
]


def ash(properties, body="", **others):
    return redacted(GAME | {"Ash.md": note(properties, body)} | others)


def shown_values(vault):
    parts = vault.notes["Ash.md"].sheet.parts
    return {k: v for k, v in values_of(vault.sheet_texts, "Ash.md").items() if k in parts}


@pytest.mark.parametrize("stats", STATS)
def test_a_characters_stats_leave_no_trace(stats):
    with_stats = ash("type: npc\nnerve: 77", f"Tall.\n\n{stats}\n\n## Past\nA miller.")
    assert with_stats == ash("type: npc", "Tall.\n\n## Past\nA miller.")
    assert with_stats.notes["Ash.md"].text == "Tall.\n\n## Past\nA miller.\n"


@pytest.mark.parametrize(
    "prose",
    [
        "She has grit, and 3 sons.\n\n**Looks:** tall\n\n- Born in 1203\n\n## Traits\nBrave.\n",
        "## Looks\nTall, 6 feet, red hair.\n\n- 5'11\", in her 40s\n- She has 2 scars\n",
        "**Looks:** tall and thin, 180 cm\n\n- Age: 54\n- Home: the mill\n",
        "**Age** 54 (or so)\n\n**Height** 180 (in boots)\n\n**Born** 312 (in Kell)\n",
        "**Birthday:** 12/3\n\n**Crowned** 12 May 1402\n\n**Exiled** 1402 (spring)\n",
        "**Ash** 3 times refused.\n\nSons: 3, all dead\n\n**Build** 6 ft, thin\n",
        "**Build** about 10 ft, thin\n\n**Home** a ledge 30 ft. up\n",
        "| dice: 1d6 | Mood |\n|-|-|\n| 1-6 | Calm |\n",
        "She lost a +1 sword in the war of 310-312.\n\n**Ash** found a +1 axe.\n",
    ],
)
def test_a_characters_prose_stays(prose):
    assert ash("type: npc", prose).notes["Ash.md"].text == prose


@pytest.mark.parametrize(
    ("path", "properties"),
    [
        ("Cast/A.md", ""),
        ("2 Major NPCs/A.md", ""),
        ("NPC's/A.md", ""),
        ("NPCs (Major)/A.md", ""),
        ("NPCs - Town/A.md", ""),
        ("NPCs & Monsters/A.md", ""),
        ("NPCs & PCs/A.md", ""),
        ("Characters of Kell/A.md", ""),
        ("MajorNPCs/A.md", ""),
        ("A.md", "type: NPC (major)"),
        ("A.md", "type: npc-villain"),
        ("A.md", "tags: npc"),
        ("A.md", "type: group"),
        ("A.md", "type: villain\nsystem: ours"),
        ("A.md", "type: [pc, npc]"),
    ],
)
def test_a_kind_may_come_from_a_folder_or_a_tag(path, properties):
    settings = {"vaultkit.toml": '[kinds]\nCast = "npc"'}
    vault = redacted(GAME | settings | {path: note(properties, "Tall.\n\nGrit: 77")})
    assert vault.notes[path].text == "Tall.\n"


def test_a_folder_that_is_only_about_characters_names_no_kind():
    path = "Character Creation/A.md"
    assert redacted(GAME | {path: "Points: 20"}).notes[path].text == "Points: 20\n"


@pytest.mark.parametrize("folder", ["Enemies of the PCs", "Non-PCs", "PC Rivals"])
def test_a_folder_that_only_mentions_players_shows_no_sheet(folder):
    path = f"{folder}/A.md"
    assert redacted(GAME | {path: "Tall.\n\nGrit: 77\nNerve: 77"}).notes[path].text == "Tall.\n"


@pytest.mark.parametrize("broken", [("  values:", "  values: ["), ("type: rules", "type: [")])
def test_no_sheet_is_published_while_a_rulebook_is_broken(broken):
    texts = {
        "Rules.md": RULES.replace("character:", "kinds: {ghost: npc}\ncharacter:").replace(*broken),
        "Ash.md": note("type: pc", "Doom: 77"),
        "Bo.md": note("type: ghost", "Grit: 77"),
        "Town.md": note("type: place", "Quiet."),
    }
    vault, withheld = redaction(GAME | texts)
    assert set(vault.notes) - {"Rules.md"} == {"Town.md"}
    assert "rulebook page has an error" in withheld[0].why


def test_stats_that_a_character_embeds_are_hidden_where_they_stand():
    others = {"Block.md": "A guard.\n\n![[Inner]]", "Inner.md": "Grit: 77", "Aid.md": "Grit: 1"}
    vault = ash("type: npc", "## Stats\n![[Block]]", **others)
    assert [vault.notes[p].text for p in others] == ["A guard.\n\n![[Inner]]\n", "", "Grit: 1\n"]


def test_a_players_sheet_may_embed_its_stats():
    vault = ash("type: pc", "![[Block]]", **{"Block.md": "Grit: 2\nDoom: 77\nNerve: 1"})
    assert vault.notes["Block.md"].text == "Grit: 2\nNerve: 1\n"
    assert shown_values(vault)["guard"] == 3


@pytest.mark.parametrize("head", ["type: pc", "type: npc\nreveal: all"])
@pytest.mark.parametrize(
    ("properties", "body", "left"),
    [
        ("doom: 77\nfate: 154\nstats: {doom: 77}", "", ""),
        ("", "Doom: 77\nFate: 154\nEnd: 155", ""),
        ("", "- Nerve: 0\n- Doom: 77\n  - ZZ", "- Nerve: 0"),
        ("", "|A|B|\n|-|-|\n|Nerve|0|\n|Doom|77|", "|A|B|\n|-|-|\n|Nerve|0|"),
        ("", "Bo's trust is 77.", ""),
        ("", "## Doom\n77", ""),
        ("", "Allies:\n- [[Bo]] (77)\n- [[Cy]]\n  - trust: 77", "Allies:\n- [[Bo]]\n- [[Cy]]"),
        ("", "Allies: [[Bo]] (77), [[Cy]] (trust: 77)", "Allies: [[Bo]], [[Cy]]"),
    ],
)
def test_secret_fields_and_what_they_give_leave_no_trace(head, properties, body, left):
    listed = {"vaultkit.toml": 'system = "ours"\n[site]\nproperties = "doom, fate, stats"'}
    vault = ash(f"{head}\ngrit: 2\n{properties}", body, **listed)
    assert vault == ash(f"{head}\ngrit: 2", left, **listed)
    assert vault.notes["Ash.md"].text.strip() == left
    assert not {"doom", "fate", "end"} & vault.notes["Ash.md"].sheet.parts
    values = values_of(vault.sheet_texts, "Ash.md")
    assert (values["guard"], values["fate"]) == (2, None)


@pytest.mark.parametrize(
    "item",
    [
        "Old Max (trust: 77) a fence",
        "Old Max - Trust 77, a fence",
        "Old Max (Doom 77, Trust 77): a fence",
        "**Old Max** (D7/T77) a fence",
        "Old Max ●●● a fence",
        "Old Max [trust:: 77] a fence",
        "Old Max: Trust ●●●",
        "Old Max Trust 77",
    ],
)
def test_a_secret_rating_amid_an_items_words_leaves_no_trace(item):
    assert ash("type: pc", f"Allies:\n- {item}") == ash("type: pc", "Allies:\n- Old Max")
    assert ash(f'type: pc\nallies: ["{item}"]') == ash("type: pc\nallies: [Old Max]")


@pytest.mark.parametrize("head", ["type: pc", "type: npc\nreveal: [vows, motto]"])
@pytest.mark.parametrize(
    "body",
    [
        "Vows:\n- Win (Doom 77) at last (3)",
        "Vows:\n- Win (3), Doom 77",
        "Vows:\n- Win (3) - Doom 77 now",
        "Motto: at Doom 77 or so",
    ],
)
def test_a_hidden_trait_among_the_words_of_a_shown_one_is_on_no_sheet(head, body):
    assert "77" not in repr(ash(head, body))


def test_an_item_that_is_named_like_a_hidden_trait_stays_on_the_sheet():
    assert "Grit (3)" in ash("type: npc\nreveal: vows", "Vows:\n- Grit (3)").sheet_texts["Ash.md"]


def test_labelled_prose_beside_a_stat_block_stays():
    above, below = "**Home** Kell\n\n", "**Looks** tall\n\n**Voice** low\n"
    text = ash("type: npc", f"{above}**Armor** 15\n\n{below}").notes["Ash.md"].text
    assert text == above + below


@pytest.mark.parametrize(
    ("head", "shown"),
    [
        ("type: npc", {"age", "job"}),
        ("type: npc\nreveal: [hp]", {"age", "job", "hp"}),
        ("type: pc", {"age", "job", "hp", "hit_dice", "saves"}),
    ],
)
def test_a_listed_property_that_is_a_rating_counts_as_a_stat(head, shown):
    listed = 'system = "ours"\n[site]\nproperties = "age, job, hp, hit_dice, saves"'
    properties = "age: 54\njob: smith\nhp: 77\nhit_dice: 7d10\nsaves: {luck: 7}"
    vault = ash(f"{head}\n{properties}", **{"vaultkit.toml": listed})
    assert set(vault.notes["Ash.md"].facts.properties) == shown


def test_a_secret_rating_in_a_property_leaves_no_trace():
    listed = {"vaultkit.toml": 'system = "ours"\n[site]\nproperties = "allies"'}
    rated = ash('type: pc\nallies: ["[[Bo]] (77)", {name: Cy, trust: 77}]', **listed)
    assert rated == ash('type: pc\nallies: ["[[Bo]]", Cy]', **listed)
    assert rated.notes["Ash.md"].facts.properties == {"allies": ["[[Bo]]", "Cy"]}


@pytest.mark.parametrize(
    "body", ["Grit: 2, Doom: 77, Nerve: 3", "|Grit|Doom|Nerve|\n|-|-|-|\n|2|77|3|"]
)
def test_a_trait_that_is_cut_with_a_secret_one_still_counts(body):
    vault = ash("type: pc", body)
    assert "77" not in repr(vault)
    assert shown_values(vault)["guard"] == 5


def test_reveal_shows_the_parts_that_it_lists():
    body = "- Grit: 2\n- Nerve: 77\n\n## Vows\n- Never Lie ●●●\n"
    vault = ash("type: npc\nmotto: ZZ\nreveal: [Grit, vows, doom]\ndoom: 77", body)
    assert vault.notes["Ash.md"].text == "## Vows\n- Never Lie ●●●\n"
    assert vault.notes["Ash.md"].sheet.parts == {"grit", "vows"}
    assert "77" not in repr(vault) and "ZZ" not in repr(vault)  # noqa: PT018
    values = values_of(vault.sheet_texts, "Ash.md")
    assert (values["grit"], len(values["vows"]), values["nerve"], values["guard"]) == (
        2,
        1,
        None,
        None,
    )


def test_a_revealed_value_does_not_reveal_its_inputs():
    vault = ash("type: npc\nreveal: guard\ngrit: 2\nnerve: 3")
    assert vault == ash("type: npc\nreveal: guard\ngrit: 4\nnerve: 1")
    assert vault.notes["Ash.md"].sheet.values == {"guard": 5}


def test_a_trait_in_hidden_text_is_on_no_sheet():
    assert ash("type: pc\ngrit: 2", "## GM\nNerve: 77") == ash("type: pc\ngrit: 2")
    revealed = ash("type: npc\nreveal: guard\ngrit: 2", "## GM\nNerve: 77")
    assert revealed == ash("type: npc\nreveal: guard\ngrit: 2")
    assert revealed.notes["Ash.md"].sheet.values == {"guard": "2 (assuming a missing trait)"}


@pytest.mark.parametrize(("path", "title"), [("GM/More.md", ""), ("More.md", "## Secret rules\n")])
def test_what_a_hidden_rule_computes_is_not_shown(path, title):
    block = "```vaultkit\ncharacter: {values: {luck: 77, poise: luck + 1}}\n```"
    vault = ash("type: pc\ngrit: 2", **{path: note("type: rules\nsystem: ours", title + block)})
    assert "luck" not in repr(vault) and "poise" not in repr(vault)  # noqa: PT018
    assert shown_values(vault)["guard"] == 2


@pytest.mark.parametrize("for_gm", [False, True])
def test_the_samples_players_have_the_values_of_their_own_sheets(for_gm):
    files = [*SAMPLE_VAULT.rglob("*.md"), SAMPLE_VAULT / "vaultkit.toml"]
    texts = {f.relative_to(SAMPLE_VAULT).as_posix(): f.read_text("utf-8") for f in files}
    vault = redacted(texts, for_gm=for_gm)
    whole, small = run_on(texts).campaign(), run_on(vault.sheet_texts).campaign()
    sheets = [path for path, each in vault.notes.items() if each.sheet]
    assert sheets == [p for p in vault.notes if whole.sheet(p) and (for_gm or whole.is_player(p))]
    for path in sheets:
        real, shown = whole.sheet(path), small.sheet(path)
        numbers = {k: v for k in real.values if isinstance(v := real.known(k), int)}
        keys = numbers.keys() & vault.notes[path].sheet.parts
        assert for_gm or keys or not path.startswith("Party/")
        assert {key: shown.known(key) for key in keys} == {key: numbers[key] for key in keys}


def test_a_number_that_rests_on_hidden_text_says_what_was_taken(make_vault):
    files = built(make_vault(GAME | {"Ash.md": note("type: pc\ngrit: 2", "## GM\nNerve: 77")}))
    page = next(data for name, data in files.items() if name.startswith("ash-"))
    assert b"Nerve not found, taken as 0" in page


def test_a_character_too_long_to_read_as_a_sheet_is_withheld(make_vault, tmp_path):
    vault = make_vault(
        {"Ash.md": "---\ntype: npc\n---\n" + "ZZHIDDEN\n" * 20_000, "Inn.md": "Warm."}
    )
    result = vault.run("site", "--publish", ".", "--out", tmp_path / "site")
    assert "at most 20,000 lines" in result.stdout
    files = [file for file in (tmp_path / "site").rglob("*") if file.is_file()]
    assert not any(b"ZZHIDDEN" in file.read_bytes() for file in files)


@pytest.mark.parametrize(
    "body", [*IN_THE_BODY, "Intimacies - Mercy / Duty", "Intimacies: Mercy,\nDuty"]
)
def test_every_list_that_a_sheet_can_read_is_hidden(body):
    text = redacted({"Ash.md": note("type: npc", f"Tall.\n\n{body}")}).notes["Ash.md"].text
    assert ("Tall." in text, "Mercy" in text, "Duty" in text) == (True, False, False)
