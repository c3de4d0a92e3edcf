"""The situations that the games' authors use as examples, played through the commands."""

import pytest

approx = pytest.approx

SPEAKER = "charisma: 4\npresence: 3\nappearance: 2\nwillpower: 5\nwits: 3\n"
LISTENER = "willpower: 6\nintegrity: 2\nappearance: 2\nmanipulation: 3\npresence: 3\n"


def ratings(vault, name):
    return {p["name"]: p["rating"] for p in vault.values(name)["principles"]}


def do(vault, *arguments):
    result = vault.run("do", *arguments, "--apply")
    assert result.exit_code == 0, result.stdout + result.stderr
    return result.stdout


def refused(vault, *arguments):
    before = vault.snapshot()
    result = vault.run("do", *arguments, "--apply")
    assert (result.exit_code, vault.snapshot()) == (1, before), result.stdout + result.stderr
    return result.stdout


class TestSocialHack:
    def test_the_sultan_gives_way_once_and_pays_once(self, table):
        vault = table("social-hack", Sultan=LISTENER + "principles: [I Alone Rule (4)]")
        roll = ("odds", "principle", "Sultan", "principle=I Alone Rule")
        assert vault.json(*roll)["chance"] == approx(0.8704)
        do(vault, "suppress", "Sultan", "principle=I Alone Rule")
        do(vault, "suppress", "Sultan", "principle=I Alone Rule")
        assert vault.values("Sultan")["willpower_points"] == 5
        assert vault.json(*roll)["chance"] == 0
        assert "suppressed" in refused(vault, "channel", "Sultan", "principle=I Alone Rule")

    def test_the_sultan_argues_instead(self, table):
        vault = table(
            "social-hack",
            Sultan=LISTENER + "charisma: 3\nprinciples: [I Alone Rule (4)]",
            Envoy=SPEAKER,
        )
        attack = vault.json("odds", "influence", "Sultan", "Envoy", "channel=I Alone Rule")
        assert attack["values"]["pool"] == 3 + 3 + 4
        defence = ("odds", "influence", "Envoy", "Sultan", "defend_with=I Alone Rule")
        assert vault.json(*defence)["values"]["mdv"] == 4 + 4
        assert vault.json(*defence, "opposing=I Alone Rule")["values"]["mdv"] == 4 + 4
        do(vault, "channel", "Sultan", "principle=I Alone Rule")
        refused(vault, "channel", "Sultan", "principle=I Alone Rule")
        do(vault, "suppress", "Sultan", "principle=I Alone Rule")
        assert vault.values("Sultan")["willpower_points"] == 6 - 1 - 2

    def test_a_flirtation_leaves_a_one_dot_principle_for_the_scene(self, table):
        vault = table("social-hack", Agent=SPEAKER, Drinker=LISTENER + "principles: [Duty (3)]")
        assert vault.json("odds", "influence", "Agent", "Drinker")["chance"] == approx(0.273916)
        do(vault, "create", "Drinker", "principle=Desire for Her")
        assert ratings(vault, "Drinker") == {"Duty": 3, "Desire for Her": 1}
        refused(vault, "remove", "Drinker", "principle=Desire for Her")
        refused(vault, "remove", "Drinker", "principle=Duty")
        do(vault, "end-scene", ".")
        do(vault, "remove", "Drinker", "principle=Desire for Her")
        assert ratings(vault, "Drinker") == {"Duty": 3}

    def test_a_master_provokes_a_rivalry(self, table):
        pupil = LISTENER + "principles: [Outdo My Brother (1)]"
        vault = table("social-hack", Master=SPEAKER, Pupil=pupil)
        odds = vault.json("odds", "influence", "Master", "Pupil", "supporting=Outdo My Brother")
        assert odds["chance"] == approx(0.473954)
        said = do(vault, "encourage", "Pupil", "principle=Outdo My Brother")
        assert "suppresses it for 1 Willpower" in said

    def test_a_retainers_loyalty_is_eroded_by_his_compassion(self, table):
        body = "## Principles\n- My Lord (3)\n  - opposes: Compassion for All\n"
        body += "- Compassion for All (3)\n"
        vault = table("social-hack", Heir=SPEAKER, Retainer=(LISTENER, body))
        roll = (
            "influence",
            "Heir",
            "Retainer",
            "opposing=My Lord",
            "supporting=Compassion for All",
        )
        odds = vault.json("odds", *roll)
        assert odds["values"]["mdv"] == 4 + 3 - 3
        # Fourteen successes at most: a threshold of ten costs three.
        assert list(odds["results"]["resist_cost"]) == ["1", "2", "3"]
        do(vault, "resist", "Retainer", "threshold=7")
        assert vault.values("Retainer")["willpower_points"] == 4
        do(vault, "erode", "Retainer", "principle=My Lord")
        assert ratings(vault, "Retainer") == {"My Lord": 2, "Compassion for All": 3}
        assert "needs one opposing" in refused(
            vault, "erode", "Retainer", "principle=Compassion for All"
        )

    def test_a_new_context_may_not_contradict_a_deep_principle(self, table):
        body = "## Principles\n- The King (3)\n  - supports: Order\n- Order (3)\n"
        body += "- Oaths (3)\n- Ease (2)\n"
        vault = table("social-hack", Knight=(LISTENER, body))
        alter = ("alter", "Knight", "principle=The King", "context=the usurper")
        assert "context-conflict" in refused(vault, *alter, "context_opposes=Oaths")
        do(vault, *alter, "context_opposes=Ease")
        [king, *_] = vault.values("Knight")["principles"]
        assert (king["context"], king["context_opposes"]) == ("the usurper", ["Ease"])

    def test_sleep_restores_and_sheds_the_weakest(self, table):
        sheet = "willpower: 2\nintegrity: 1\nwillpower_points: 0\nsuppressed: [A]\n"
        vault = table("social-hack", Ana=sheet + "principles: [A (4), B (2), C (2), D (2), E (1)]")
        assert "drop=" in refused(vault, "sleep", "Ana")
        refused(vault, "sleep", "Ana", "drop=A")
        do(vault, "sleep", "Ana", "drop=C")
        values = vault.values("Ana")
        assert ratings(vault, "Ana") == {"A": 4, "B": 2, "D": 2}
        assert (values["willpower_points"], values["suppressed"]) == (1, [])

    def test_willpower_comes_back_within_limits(self, table):
        sheet = "willpower: 6\nintegrity: 1\nwillpower_points: 1\nprinciples: [A (3), B (2)]"
        vault = table("social-hack", Ana=sheet, Guard=f"type: extra\n{sheet}")
        refused(vault, "progress", "Ana", "principle=B")
        do(vault, "progress", "Ana", "principle=A")
        refused(vault, "progress", "Ana", "principle=A")
        refused(vault, "stunt", "Ana", "dots=1")
        refused(vault, "stunt", "Guard")
        do(vault, "stunt", "Ana")
        assert vault.values("Ana")["willpower_points"] == 3

    def test_a_long_campaign_of_one_die(self, table):
        vault = table(
            "social-hack", Ana="charisma: 1\npresence: 0", Bo="willpower: 2\nintegrity: 0"
        )
        odds = vault.json("odds", "long-term", "Ana", "Bo", "intervals=2")
        # A 10 at once; or one success and then any; or none and then a 10.
        assert odds["done_by"] == approx([0.1, 0.1 + 0.3 * 0.4 + 0.6 * 0.1])


EXALT = "willpower: 5\nintegrity: 2\nessence: 2\nappearance: 2\ncompassion: 1\nconviction: 2\n"


class TestExalted:
    def test_after_two_willpower_the_same_approach_is_free(self, table):
        vault = table("exalted-2e", Ana=EXALT)
        for _ in range(3):
            do(vault, "resist", "Ana")
        do(vault, "resist", "Ana", "order=impossible", "new_approach=true")
        assert vault.values("Ana")["willpower_points"] == 3
        do(vault, "resist", "Ana", "new_approach=true")
        assert vault.values("Ana")["willpower_points"] == 2

    @pytest.mark.parametrize(("size", "smaller"), [("members: 100", 2), ("magnitude: 3", 2)])
    def test_a_group_out_of_loyalty_shrinks_and_refills(self, table, size, smaller):
        vault = table(
            "exalted-2e", Ana=EXALT, Band=f'type: group\nleader: "[[Ana]]"\n{size}\nloyalty: 1'
        )
        do(vault, "resist", "Band", "against_policy=true")
        values = vault.values("Band")
        assert (values["magnitude"], values["loyalty"]) == (smaller, 5 - 1)

    def test_a_leader_is_held_to_socialize_and_magnitude_counts_up_to_three(self, table):
        leader = EXALT + "charisma: 4\nperformance: 5\nsocialize: 2"
        band = 'type: group\nleader: "[[Ana]]"\nmembers: 700'
        vault = table("exalted-2e", Ana=leader, Bo=EXALT, Band=band)
        values = vault.json("odds", "social-attack", "Band", "Bo", "ability=performance")["values"]
        assert (values["pool"], values["mdv"]) == (4 + 2, 4 - 3)

    def test_an_intimacy_grows_and_fades_by_a_point_a_scene(self, table):
        vault = table("exalted-2e", Ana=EXALT)

        def scene(action):
            do(vault, action, "Ana", "intimacy=The Sea")
            state = [(i["strength"], i["in_effect"]) for i in vault.values("Ana")["intimacies"]]
            assert vault.run("do", action, "Ana", "intimacy=The Sea").exit_code != 0
            do(vault, "end-scene", "Ana")
            return state

        assert scene("build-intimacy") == [(1, False)]
        assert scene("build-intimacy") == [(2, True)]
        assert scene("erode-intimacy") == [(1, True)]
        assert scene("erode-intimacy") == []

    def test_one_excess_intimacy_fades_each_night(self, table):
        vault = table("exalted-2e", Ana="willpower: 1\ncompassion: 1\nintimacies: [A, B (1), C, D]")
        for left in (["A", "C", "D"], ["A", "C"], ["A", "C"]):
            do(vault, "sleep", "Ana")
            assert [i["name"] for i in vault.values("Ana")["intimacies"]] == left

    def test_a_motivation_breaks_after_essence_plus_willpower_days(self, table):
        vault = table("exalted-2e", Ana=EXALT + "willpower_points: 1")
        refused(vault, "compel", "Ana", "against_motivation=true")
        refused(vault, "break-motivation", "Ana", "days=9")
        do(vault, "resist", "Ana", "against_motivation=true")
        for _ in range(2 + 5):
            refused(vault, "break-motivation", "Ana")
            do(vault, "sleep", "Ana")
        do(vault, "break-motivation", "Ana")
        do(vault, "compel", "Ana", "against_motivation=true", "task=Open the gate")
        assert vault.values("Ana")["compelled"] == "Open the gate"

    def test_only_one_total_control(self, table):
        vault = table("exalted-2e", Ana=EXALT)
        do(vault, "afflict", "Ana", "effect=total-control")
        do(vault, "afflict", "Ana", "effect=emotion")
        refused(vault, "afflict", "Ana", "effect=total-control")

    def test_of_two_equal_debaters_each_leads_as_often(self, table):
        vault = table("exalted-2e", Ana="wits: 1", Bo="wits: 1")
        ticks = vault.json("odds", "join-debate", "Ana", "Bo")["distribution"]
        assert ticks == approx({"0": 0.73, "1": 0.6 * 0.3 + 0.3 * 0.1, "2": 0.6 * 0.1})


class TestContacts:
    def test_meeting_and_growing_closer_is_kept_off_the_players_note(self, table):
        vault = table(
            "contacts", Ana="type: pc\npresence: 3", Wen="type: contact\nconnection: 4\nloyalty: 5"
        )
        player = vault.read("Ana.md")
        refused(vault, "raise-loyalty", "Ana", "Wen")
        do(vault, "meet", "Ana", "Wen")
        refused(vault, "meet", "Ana", "Wen")
        do(vault, "raise-loyalty", "Ana", "Wen")
        assert "- [[Ana]] (2)" in vault.read("Wen.md")
        assert vault.read("Ana.md") == player
        chances = [
            vault.json("odds", "loyalty", "Ana", "Wen", f"tier={tier}")["chance"]
            for tier in range(5, 45, 5)
        ]
        assert chances == approx([1, 0.8, 0.55, 0.3, 0.05, 0, 0, 0])
        refused(vault, "raise-loyalty", "Ana", "Wen", "points=9")


class TestKannagara:
    def friends(self, table, ours="love", theirs="trust"):
        return table(
            "kannagara",
            Aoi=(
                "points: 1",
                f"## Relationships\n- [[Ren]] (2)\n\n## Attitudes\n- [[Ren]]: {ours}\n",
            ),
            Ren=("points: 1", f"## Attitudes\n- [[Aoi]]: {theirs}\n"),
        )

    def test_a_relationship_adds_dice_from_either_side(self, table):
        vault = self.friends(table)
        test = ("keep-test", "Ren", "roll=5", "keep=4", "difficulty=18", "invoke=Aoi")
        assert vault.json("odds", *test)["chance"] == approx(0.645755, abs=1e-6)
        assert "add 2" in do(vault, "invoke", "Ren", "Aoi", "roll=5", "keep=4")
        refused(vault, "invoke", "Ren", "Aoi")
        refused(vault, "invoke", "Aoi", "Ren", "already=Ren")
        assert "all the dice again" in do(vault, "invoke", "Aoi", "Ren", "roll=3", "keep=4")

    def test_mutual_hatred_helps_nobody(self, table):
        vault = self.friends(table, "hate", "contempt")
        refused(vault, "invoke", "Aoi", "Ren")
        do(vault, "invoke", "Aoi", "Ren", "helping=false")

    def test_a_compel_moves_points_between_two_notes(self, table):
        vault = self.friends(table)
        before = vault.snapshot()
        refused(vault, "compel", "Aoi", "Ren", "after=true", "succeeded=false")
        assert "all the dice again" in do(vault, "compel", "Aoi", "Ren", "roll=6", "keep=4")
        assert (vault.values("Aoi")["points"], vault.values("Ren")["points"]) == (0, 3)
        vault.run("undo")
        assert vault.snapshot() == before


class TestUnisystem:
    def test_the_vampire_and_her_victim(self, table):
        vault = table(
            "unisystem",
            Vampire="intelligence: 3\ninfluence: 4\ndrama_points: 5",
            Victim=(
                "willpower: 3\ndrama_points: 1",
                "## Drawbacks\n- Lecherous (-1)\n- Honorable 3\n",
            ),
        )
        assert vault.json("odds", "sway", "Vampire", "Victim")["chance"] == 0.5
        traits = ("weakness=Lecherous", "scruple=Honorable")
        values = vault.json("odds", "sway", "Vampire", "Victim", *traits)["values"]
        assert (values["attack"], values["defence"]) == (7 - 3, 6 - 1)
        assert vault.run("odds", "sway", "Vampire", "Victim", "minutes=5").exit_code == 1
        for margin, penalty in ((3, 3), (2, 3), (9, 5)):
            do(vault, "refuse", "Victim", f"margin={margin}")
            assert vault.values("Victim")["social_penalty"] == penalty
        do(vault, "shake-off", "Victim")
        refused(vault, "shake-off", "Victim")
        do(vault, "comply", "Victim")
        values = vault.values("Victim")
        assert (values["social_penalty"], values["drama_points"]) == (0, 1)


class TestFourColor:
    BLOCK = (
        "Melee    20+    Dmg 80+                   Type: Robot\n"
        "Coord    20+    For 40+                   Origin: Built\n"
        "Brawn    20+   Rep Varies - 20 ave.  Weakness: Rust (See below)\n"
        "Fort       20+   Life Varies - 20 ave.   Effect: Seizes up\n"
        "Int         10+\nAware    20+\nWill       10+\n"
    )

    def test_a_stat_block_in_columns(self, make_vault):
        vault = make_vault({"Tin.md": f"---\ntype: npc\n---\n{self.BLOCK}"})
        values = vault.values("Tin")
        assert (values["damage"], values["fortune"]) == (80, 40)
        assert vault.rules() == []
        do(vault, "take-damage", "Tin", "amount=30")
        do(vault, "heal", "Tin", "amount=10")
        do(vault, "spend-fortune", "Tin", "amount=15")
        refused(vault, "spend-fortune", "Tin", "amount=26")
        values = vault.values("Tin")
        assert (values["damage_points"], values["fortune_points"]) == (60, 25)
        repute = vault.json("odds", "repute", "Tin")["distribution"]
        assert repute == approx({str(n): 0.03 for n in range(1, 34)} | {"34": 0.01})


class TestAsPeopleTypeIt:
    @pytest.mark.parametrize(
        "duty",
        ["- Duty (3) (opposes Love)", "- Duty (3), opposes Love", "- Duty (3)\n  - Opposes Love"],
    )
    def test_opposes_needs_no_colon_before_a_known_name(self, table, duty):
        body = f"## Principles\n{duty}\n- Love (3)\n  - Supports his mother\n"
        vault = table("social-hack", Bo=(LISTENER, body))
        assert vault.rules() == []
        do(vault, "erode", "Bo", "principle=Duty")

    @pytest.mark.parametrize("duty", ["Duty (opposes Love): 3", "Duty (opposes Love) (3)"])
    def test_opposes_is_read_before_the_rating_too(self, table, duty):
        vault = table("social-hack", Bo=(LISTENER, f"## Principles\n- {duty}\n- Love (3)\n"))
        assert vault.values("Bo")["principles"][0]["opposes"] == ["Love"]

    def test_a_universal_principle_can_back_an_erosion(self, table):
        vault = table(
            "social-hack",
            Bo=LISTENER + "principles: [{name: Pain, rating: 3, opposes: Comfort}]",
            Ana=SPEAKER,
        )
        assert vault.rules() == ["missing-trait"]
        assert vault.values("Bo")["principles"][0]["opposes"] == ["Comfort"]
        assert len(vault.json("plan", "Ana", "Bo", "erode=Pain")["steps"]) == 1

    def test_sleep_follows_an_amended_cap(self, table):
        vault = table(
            "social-hack", Bo="willpower: 1\nintegrity: 1\nprinciples: [A (1), B (2), C (3), D (4)]"
        )
        rule = "character:\n  checks:\n    principle-cap:\n      require: length(principles) <= 3"
        vault.write(
            "Ours.md", f"---\ntype: rules\nsystem: social-hack\n---\n```vaultkit\n{rule}\n```"
        )
        for _ in range(2):
            do(vault, "sleep", "Bo")
            assert list(ratings(vault, "Bo")) == ["B", "C", "D"]

    def test_an_intimacy_is_found_without_its_remark(self, table):
        vault = table("exalted-2e", Ana=EXALT + 'intimacies: ["[[Bo]] (love)"]', Bo=EXALT)
        refused(vault, "build-intimacy", "Ana", "intimacy=Bo")
        do(vault, "erode-intimacy", "Ana", "intimacy=Bo")
        assert [i["strength"] for i in vault.values("Ana")["intimacies"]] == [1]

    def test_levels_and_ranks_without_brackets(self, table):
        vault = table(
            ["unisystem", "4c"],
            Ana="drama_points: 1\nintelligence: 2\ndrawbacks: [Greedy (2-point)]",
            Tin="melee: 20\nbrawn: 20\nfortitude: 20\nwillpower: 30\npowers: [Flight 30, Luck]",
        )
        assert vault.values("Ana")["drawbacks"] == [{"name": "Greedy", "level": 2}]
        assert [power["rank"] for power in vault.values("Tin")["powers"]] == [30, None]
        assert "rates willpower differently" in vault.run("odds", "sway", "Ana", "Tin").stderr
