"""Actions edit a value where it stands, in the spelling that it has."""

import pytest

from tests.vaults import note

HEAD = "type: npc\nsystem: social-hack\nwillpower: 6\n"


def sheet(frontmatter="", body=""):
    return note(HEAD + frontmatter, body)


# Each holds Oath at 3 and Whim at 1, which oppose each other, and Mercy at 3, which opposes Oath.
FORMS = {
    "bullets": sheet(
        body="## Principles\n- Oath (3)\n  - opposes: Mercy, Whim\n- Whim (1)\n- Mercy (3)"
    ),
    "dots in a callout": sheet(
        body="> [!note] Principles\n> - Oath ●●●○○\n>   - opposes: Whim\n>   - opposes: Mercy\n"
        "> - Whim ●○○○○\n> - Mercy ●●●○○\n\nAfter.\n"
    ),
    "numbered, bold": sheet(
        body="**Principles:**\n1. **Oath** [3] (opposes: Whim)\n2. **Whim** [1]\n"
        "3. **Mercy** [3] [opposes:: Oath]\n"
    ),
    "table": sheet(
        body="## Principles\n\n| Principle | Dots | Opposes |\n|---|---|---|\n"
        "| Oath | ●●● | Whim, Mercy |\n| Whim | ● | |\n| Mercy | ●●● | |\n\nAfter.\n"
    ),
    "one line": sheet(
        body="Principles: Oath (3) (opposes: Mercy), Whim (1) (opposes: Oath), Mercy (3)\n"
    ),
    "bare lines": sheet(
        body="## Principles\nOath (3) (opposes: Mercy)\nWhim (1) (opposes: Oath)\nMercy (3)\n"
    ),
    "block YAML": sheet(
        "principles:\n  - name: Oath # sworn twice\n    rating: 3\n    opposes:\n      - Whim\n"
        "      - Mercy\n  - 'Whim (1)'\n  - Mercy: 3\nhome: here"
    ),
    "flow YAML": sheet(
        'principles: [{name: Oath, rating: "3", opposes: ["Whim", Mercy]}, Whim ●, "Mercy (3)"]'
    ),
    "a YAML map": sheet(
        "principles:\n  Oath: {rating: 3, opposes: [Mercy, Whim]}\n  Whim: 1\n  Mercy: 3"
    ),
}
SAVINGS = {
    "LF": lambda text: text,
    "CRLF and BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.fixture(params=SAVINGS)
def saved(request):
    return SAVINGS[request.param]


@pytest.fixture(params=FORMS)
def vault(request, make_vault, saved):
    return make_vault({"Ash.md": saved(FORMS[request.param])})


def act(vault, *arguments):
    result = vault.run("do", *arguments, "--apply")
    assert result.exit_code == 0, result.stdout + result.stderr


def principles(vault):
    return {
        p["name"]: (p["rating"], sorted(p["opposes"])) for p in vault.values("Ash")["principles"]
    }


def faults(vault):
    return [rule for rule in vault.rules() if rule != "missing-trait"]


def test_eroding_changes_only_the_rating(vault):
    before = vault.read("Ash.md")
    act(vault, "erode", "Ash", "principle=oath")
    spellings = [("●●●○○", "●●○○○"), ("Oath | ●●●", "Oath | ●●"), ("3", "2")]
    old, new = next(pair for pair in spellings if pair[0] in before)
    assert vault.read("Ash.md") == before.replace(old, new, 1)


def test_removing_takes_the_mentions_too(vault):
    act(vault, "remove", "Ash", "principle=Whim")
    assert principles(vault) == {"Oath": (3, ["Mercy"]), "Mercy": (3, ["Oath"])}
    assert "Whim" not in vault.read("Ash.md").replace("settled: [Whim]", "")
    assert faults(vault) == []


@pytest.mark.parametrize("name", ["Doubt", "Rest, at Last", 'He said "no" & won\'t <stop> #1 | $5'])
def test_a_new_item_takes_the_lists_form_and_stays_text(vault, saved, name):
    before = vault.snapshot()
    act(vault, "create", "Ash", f"principle={name}", "opposes=Oath")
    *_, (new, its) = principles(vault).items()
    assert (new, its) == (name, (1, ["Oath"]))
    assert faults(vault) == []
    text = vault.read("Ash.md")
    assert text == saved(text.removeprefix("\ufeff").replace("\r\n", "\n"))
    vault.run("undo")
    assert vault.snapshot() == before


def test_a_context_is_recorded_and_then_replaced(vault):
    act(vault, "alter", "Ash", "principle=Oath", "context=the queen", "context_opposes=Whim")
    act(vault, "alter", "Ash", "principle=Oath", "context=the people")
    [oath, *_] = vault.values("Ash")["principles"]
    assert (oath["context"], oath["context_opposes"], oath["rating"]) == ("the people", [], 3)


def test_an_item_with_the_gms_own_words_is_struck_out_and_not_lost(make_vault):
    vault = make_vault(
        {"Ash.md": sheet(body="## Principles\n- Whim (1) - since the fair\n- Oath (3)\n")}
    )
    act(vault, "remove", "Ash", "principle=Whim")
    assert "- ~~Whim (1) - since the fair~~\n" in vault.read("Ash.md")
    assert list(principles(vault)) == ["Oath"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("**Willpower:** 4/7", "**Willpower:** 3/7"),
        ("Willpower 7\nCurrent Willpower ●●●● (4)", "Willpower 7\nCurrent Willpower ●●● (3)"),
        ("Willpower: 7\n[willpower_points:: 4]", "Willpower: 7\n[willpower_points:: 3]"),
    ],
)
def test_points_are_spent_where_they_stand(make_vault, before, after):
    head = "type: npc\nsystem: social-hack"
    vault = make_vault({"Ash.md": note(head, before)})
    act(vault, "resist", "Ash")
    assert vault.read("Ash.md") == note(head, after)


def test_the_state_of_a_scene_comes_and_goes_as_flat_properties(make_vault):
    text = sheet("principles: [Oath (3)]\nwillpower_points: 6", "Words.")
    vault = make_vault({"Ash.md": text})
    act(vault, "channel", "Ash", "principle=Oath")
    assert "\nchannelled: [Oath]\n" in vault.read("Ash.md")
    act(vault, "end-scene", "Ash")
    assert vault.read("Ash.md") == text.replace("points: 6", "points: 5")


def test_without_apply_nothing_is_written(vault):
    before = vault.snapshot()
    result = vault.run("do", "erode", "Ash", "principle=Oath")
    assert (result.exit_code, vault.snapshot()) == (0, before)
    assert "3 → 2" in result.stdout


@pytest.mark.parametrize("hindrance", ["read-only", "vaultkit-write: false", "```"])
def test_edits_to_several_notes_happen_together_or_not_at_all(table, hindrance):
    ren = ("points: 1\n" + hindrance * (":" in hindrance), hindrance * (hindrance == "```"))
    vault = table("kannagara", Aoi='points: 1\nrelationships: ["[[Ren]] (2)"]', Ren=ren)
    if hindrance == "read-only":
        (vault.root / "Ren.md").chmod(0o444)
    before = vault.snapshot()
    result = vault.run("do", "compel", "Aoi", "Ren", "--apply")
    assert (result.exit_code, vault.snapshot()) == (2, before)
    assert "Ren.md" in result.stderr


def test_blocks_follow_the_edit(sample):
    sample.run("compile")
    act(sample, "raise-loyalty", "Bram Ottery", "Nib")
    assert sample.run("compile", "--check").exit_code == 0


def test_a_yaml_item_with_the_gms_own_words_is_commented_out(make_vault):
    items = "principles:\n  - name: Whim\n    rating: 1\n    why: the fair\n  - Oath (3)"
    vault = make_vault({"Ash.md": sheet(items)})
    act(vault, "remove", "Ash", "principle=Whim")
    assert "#     why: the fair\n  - Oath (3)\n" in vault.read("Ash.md")
    assert list(principles(vault)) == ["Oath"]


def without_whim(make_vault, body):
    vault = make_vault({"Ash.md": sheet(body=f"## Principles\n{body}")})
    act(vault, "remove", "Ash", "principle=Whim")
    assert list(principles(vault)) == ["Oath"]
    return vault.read("Ash.md").partition("## Principles\n")[2]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [ ] Whim (1) ^whim", "- [ ] ~~Whim (1)~~ ^whim"),
        ("- Whim %% why? %% (1)", "- ~~Whim %% why? %% (1)~~"),
        ("- Whim (1) ^1", "- ~~Whim (1)~~ ^1"),
        ("- [x] Whim (1) - since the fair", "- [x] ~~Whim (1) - since the fair~~"),
        ("- Whim ~~(2)~~ (1) - of late", "- ~~Whim~~ ~~(2)~~ ~~(1) - of late~~"),
    ],
)
def test_striking_out_keeps_the_marks_of_the_line_working(make_vault, before, after):
    assert without_whim(make_vault, f"{before}\n- Oath (3)\n") == f"{after}\n- Oath (3)\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("### Whim (1)\nShe drinks.\n## Past\n", "### ~~Whim (1)~~\nShe drinks.\n## Past\n"),
        ("### Whim (1)\n#### Why\n", "### ~~Whim (1)~~\n#### Why\n"),
        ("### Whim (1)\nopposes: Oath\n\n## Past\nBorn.\n", "## Past\nBorn.\n"),
        ("### Whim (1)\n", ""),
    ],
)
def test_a_subheading_goes_whole_or_is_struck_out(make_vault, before, after):
    oath = "### Oath (3)\nShe serves.\n\n"
    assert without_whim(make_vault, oath + before) == oath + after


@pytest.mark.parametrize("form", ["### {}\nWhy.\n", "{}\nWhy.\n", "> [!note] {}\n> Why.\n"])
def test_an_item_with_prose_is_struck_out_and_the_list_goes_on(make_vault, form):
    before = "\n".join(map(form.format, ["Whim (1)", "Oath (3)"]))
    assert without_whim(make_vault, before) == before.replace("Whim (1)", "~~Whim (1)~~")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1. Oath (3)\n2. ~~Whim (1)~~\n", "1. Oath (3)\n2. ~~Whim (1)~~\n3. Doubt (1)\n"),
        ("1) ~~Whim (1)~~\n   - why\n", "1) ~~Whim (1)~~\n   - why\n2) Doubt (1)\n"),
        ("- [x] Oath (3) ^oath\n", "- [x] Oath (3) ^oath\n- [ ] Doubt (1)\n"),
        ("### Oath (3)\nSworn.\n## Past\n", "### Oath (3)\nSworn.\n\n### Doubt (1)\n## Past\n"),
    ],
)
def test_a_new_item_follows_the_last_one(make_vault, before, after):
    vault = make_vault({"Ash.md": sheet(body=f"## Principles\n{before}")})
    act(vault, "create", "Ash", "principle=Doubt")
    assert vault.read("Ash.md").partition("## Principles\n")[2] == after


RESOLVE = "willpower: 5\nconviction: 3\ncompassion: 2\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Intimacies: Mother", "Intimacies: Mother; Rum (1)"),
        ("Intimacies: Mother, Father", "Intimacies: Mother; Father; Rum (1)"),
        ("Intimacies: Mother; Father", "Intimacies: Mother; Father; Rum (1)"),
        ("Intimacies: [[Mother]], [[Father]]", "Intimacies: [[Mother]]; [[Father]]; Rum (1)"),
        ("Intimacies: Mother, ~~Aunt~~", "Intimacies: Mother; ~~Aunt~~; Rum (1)"),
        ("Intimacies: Mother, Father ^kin", "Intimacies: Mother; Father; Rum (1) ^kin"),
        ("Intimacies: Ma %%a, b%%, Old %%c%% Pa", "Intimacies: Ma %%a, b%%; Old %%c%% Pa; Rum (1)"),
        ("|a|b|\n|-|-|\n|Intimacies|Ma, Pa|", "|a|b|\n|-|-|\n|Intimacies|Ma; Pa; Rum (1)|"),
        ("Essence 2; Intimacies: Mother (2)", "Essence 2; Intimacies: Mother (2), Rum (1)"),
        ("## Intimacies\nMother, Aunt, Son", "## Intimacies\nMother; Aunt; Son; Rum (1)"),
    ],
)
def test_a_rated_item_joins_a_line_so_that_all_are_still_read_apart(table, before, after):
    vault = table("exalted-2e", Ash=(RESOLVE, before))
    act(vault, "build-intimacy", "Ash", "intimacy=Rum")
    assert vault.read("Ash.md").endswith(f"---\n{after}")


def test_a_rated_item_joins_a_line_in_the_properties(table):
    vault = table("exalted-2e", Ash=f"{RESOLVE}intimacies: Mother, Father")
    act(vault, "build-intimacy", "Ash", "intimacy=Rum")
    assert "\nintimacies: Mother; Father; Rum (1)\n" in vault.read("Ash.md")


def test_a_first_rating_on_a_line_keeps_the_items_apart(table):
    vault = table("exalted-2e", Ash=(RESOLVE, "Intimacies: Mother, Father, Rum"))
    act(vault, "erode-intimacy", "Ash", "intimacy=Father")
    assert vault.read("Ash.md").endswith("Intimacies: Mother; Father (2); Rum")


@pytest.mark.parametrize(
    ("action", "old", "typed_after"),
    [(("create", "principle=Doubt"), "", "\n- "), (("erode", "principle=Oath"), "(3)", "")],
)
def test_a_refusal_ends_in_what_to_type(make_vault, action, old, typed_after):
    shared = "## Principles\n- Whim (1) (opposes: Mercy)\n- Mercy (3) (opposes: Oath)\n- Oath (3)"
    vault = make_vault({"Ash.md": sheet(body="![[Shared]]"), "Shared.md": shared})
    result = vault.run("do", action[0], "Ash", action[1], "--apply")
    assert result.exit_code == 2
    typed = result.stderr.strip().rpartition(": ")[2]
    vault.write("Shared.md", shared.removesuffix(old) + typed_after + typed)
    name, rating = ("Oath", 2) if old else ("Doubt", 1)
    assert principles(vault)[name][0] == rating


@pytest.mark.parametrize(
    ("before", "after"),
    [("10 (3 spent)", "10 (2 spent)"), ("10 (5 used)", "10 (4 used)"), ("7/10", "8/10")],
)
def test_a_pool_keeps_its_whole(make_vault, before, after):
    vault = make_vault({"Ash.md": note("type: pc", f"Drama Points: {before}\n")})
    act(vault, "comply", "Ash")
    assert f"\nDrama Points: {after}\n" in vault.read("Ash.md")


def loyal_to(make_vault, item):
    pc = note("type: pc\nsystem: contacts\npresence: 2")
    wen = note("type: contact\nconnection: 4\nloyalty: 2", f"## Loyal to\n- {item}\n")
    return make_vault({"Wen.md": wen, "Ash.md": pc, "Bo.md": pc})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[Ash]] (old friend): 3", "[[Ash]] (old friend): 4"),
        ("[[Ash]], [[Bo]]", "[[Ash]] (3), [[Bo]]"),
    ],
)
def test_loyalty_rises_for_one_character(make_vault, before, after):
    vault = loyal_to(make_vault, before)
    act(vault, "raise-loyalty", "Ash", "Wen")
    assert f"- {after}\n" in vault.read("Wen.md")


def test_a_rating_that_two_share_is_not_changed_for_one(make_vault):
    vault = loyal_to(make_vault, "[[Ash]] and [[Bo]] (3)")
    before = vault.snapshot()
    result = vault.run("do", "raise-loyalty", "Ash", "Wen", "--apply")
    assert ("an item of its own" in result.stderr, vault.snapshot()) == (True, before)
