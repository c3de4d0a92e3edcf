import pytest

from tests.redact.redacting import public, redacted, redaction
from vaultkit.config import SecretSettings
from vaultkit.redact.words import secret_word_finder

HIDDEN_BLOCKS = [
    "%% ZZ %%",
    "%%\nZZ\n\n## ZZ\n```\nZZ\n%%",
    "%% 50% ZZ\nZZ %%",
    "<!-- ZZ\n\nZZ -->",
    "<!-- secret -->\nZZ\n<!-- secret -->\nZZ\n<!-- /secret -->\nZZ\n<!-- /secret -->",
    "<!-- secret -->\n## Secret ZZ\nZZ\n<!-- /secret -->",
    "%% GM only %%\nZZ\n%% end GM only %%",
    "<!--DM:start-->ZZ<!--DM:end-->",
    "<!-- secret: the duke -->\nZZ\n<!-- /secret -->",
    "<!-- secret -->\n`<!-- /secret -->`\n\nZZ\n<!-- /secret -->",
    "> [!secret]\n> ZZ\nZZ",
    ">[!note]- 🔮 **DM Notes**\n> ZZ",
    "> [!secret] ZZ\n- ZZ\n- ZZ",
    "> [!secret]\n> ZZ\n- ZZ\n> ZZ\n1. ZZ\n> ZZ",
    "- [[#GM Notes]]\n\t- [[#ZZ]]",
    "- [Secrets](#secrets)\n  - [ZZ](#zz)",
    "**Secret:** ZZ\n\n> ZZ",
    "> [!dminfo]\n> ZZ",
    "> [!note|gm]\n> ZZ",
    "> [!GM-only] ZZ\n\n^zz",
    "> [!secret]\n> ZZ\n<!-- c -->\n> ZZ",
    "> [!secret]ZZ\n> ZZ",
    "> **GM:** ZZ\n>\n> ZZ",
    "```ad-secret\nZZ\n```",
    "~~~ad-note\ncollapse: true\nTitle: For the GM\nZZ\n~~~",
    "```secret\nZZ\n```",
    "**Secret:** ZZ\nZZ",
    "🔮 **DM note** ZZ",
    "***Spoiler***: ZZ",
    "__Hidden truth__ - ZZ",
    "*Secret:* ZZ",
    "==Secret== ZZ",
    "![[plan.png|GM only]] ZZ",
    "<b>Secret</b>: ZZ",
    "GM note: ZZ",
    "Secret — ZZ",
    "secret:: ZZ",
    "ZZ lies (GM only)",
    "**Secret:** he has\n- ZZ\n- ZZ",
    "**Secret:** ZZ.\n\n- ZZ\n\n- ZZ",
    "**Secret:** as follows:\n\nZZ",
    "- **Secret:** ZZ\n  - ZZ\n\n  ZZ",
    "- [ ] Secret: ZZ",
    "- **Secrets**\n- ZZ",
    "1. **Secret:** ZZ\n  - ZZ\n  - ZZ\n    - ZZ",
    "- **Secret:** ZZ\n - ZZ\n\n ZZ",
    "10. Secret: ZZ\n\n   ZZ\n\n  > ZZ",
    "| Secret | ZZ |\n|-|-|\n| ZZ | ZZ |",
    "<details>\n<summary><b>GM</b></summary>\n\nZZ\n\n<details>ZZ</details>\n\nZZ\n</details>",
    "<details><summary>Spoiler</summary>ZZ</details>",
    '<div class="gm-only">\n\n<div>ZZ</div>\n\nZZ\n\n</div>',
    "<p hidden>ZZ</p>",
    '<span style="display: none">ZZ</span>',
    "<secret>ZZ</secret>",
    "<table>\n<tr><th>Secret</th></tr>\n<tr><td>ZZ</td></tr>\n</table>",
    "[^unused]: ZZ\n\n    ZZ",
    '[unused]: ZZ.png "ZZ"',
    "<!-- vaultkit:sheet -->\n\nZZ\n\n<!-- /vaultkit:sheet 0 -->",
]
HIDDEN_SECTIONS = [
    "## Secrets\nZZ\n### Deeper\nZZ",
    "## 🔮 **DM Notes**\n\nZZ\n\n---\n\nZZ",
    "## Hidden Truth (DM Only)\nZZ\n> ## Quoted\n> ZZ\n\nZZ",
    "Secrets\n-------\nZZ",
    "## Secrets\n\nZZ did it.\n---\nZZ",
    "## Secrets\n%%\n## Commented\n%%\nZZ",
    "## Secrets\nZZ %% a\n## Commented\nb %%\nZZ",
    "## Secrets\n```\n## Code\n```\nZZ",
    "## The plot %%GM only%%\nZZ",
    "##Secrets\nZZ\n\nZZ",
    "- ## Secrets\n- ZZ\n\nZZ",
    "<h2>Secrets</h2>\n\nZZ\n\nZZ",
    "<h2>\nSecrets\n</h2>\n\nZZ",
    "**Secrets**\n\nZZ\n\n**ZZ**\n\nZZ",
    "**GM Notes:**\nZZ\n\nZZ",
    "## Secrets\n<h2>ZZ</h2>\n\nZZ",
    "## G.M. Notes\nZZ\n##\nZZ",
    "## Story Teller notes\nZZ",
    "GM ONLY\n\nZZ",
    "> ## Secrets\n\nZZ",
    "## Se%%x%%crets\nZZ",
    "## GM\n<details>\n<summary>ZZ</summary>\n\n## ZZ\nZZ\n\n# ZZ\n\n</details>\n\nZZ",
    "## GM\n<div>\n\n<div>ZZ</div>\n\n## ZZ\n\n</div>\n\nZZ",
    "**Secrets** #plot\n\nZZ",
    "#plot/act-1 **Secrets** ^id\n\nZZ",
    "GM notes: #plot #later\n\nZZ\n\nZZ",
]


@pytest.mark.parametrize("hidden", HIDDEN_BLOCKS)
def test_a_hidden_block_leaves_no_trace(hidden):
    assert public(f"Before.\n\n{hidden}\n\nAfter.") == "Before.\n\nAfter."


@pytest.mark.parametrize("hidden", HIDDEN_SECTIONS)
def test_a_hidden_section_runs_to_the_next_heading(hidden):
    assert public(f"Before.\n\n{hidden}\n\n## Next\nAfter.") == "Before.\n\n## Next\nAfter."


@pytest.mark.parametrize("hidden", HIDDEN_BLOCKS + HIDDEN_SECTIONS)
@pytest.mark.parametrize("around", ["callout", "item", "fence", "deep"])
def test_it_is_hidden_at_any_depth(hidden, around):
    def inside(prefix, text):
        return "\n".join(prefix + line for line in text.split("\n"))

    text = {
        "callout": "> [!note] Shown\n>\n" + inside("> ", hidden),
        "item": "- Shown\n\n" + inside("  ", hidden),
        "fence": f"`````ad-note\nShown\n\n{hidden}\n`````",
        "deep": "> [!note] Shown\n"
        + inside("> ", f"``````ad-a\n`````ad-b\n{hidden}\n`````\n``````"),
    }[around]
    assert "zz" not in public(text).lower()
    assert "Shown" in public(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a %%ZZ%% b <!-- ZZ --> c %%ZZ%%", "a b c"),
        ("a %%ZZ\nZZ%% b", "a b"),
        ("a %%ZZ\n\nZZ", "a"),
        ("a\n\n<!-- ZZ\n\nZZ", "a"),
        ("a\n\n> %%\n> ZZ\n\nb", "a\n\nb"),
        ("a\n<!-- secret -->\nZZ\n\n## ZZ", "a"),
        ("ZZ\n<!-- /secret -->\na", "a"),
        ("a\n<details><summary>Secret</summary>\n\n## ZZ", "a"),
        ("a\n\n<!-- vaultkit:sheet -->\nZZ\n## ZZ", "a"),
        ("ZZ\n\n<!-- /vaultkit:sheet 0 -->\n\na", "a"),
        ("a %% b\n\n## Secrets\nc %% ZZ\n\nZZ", "a"),
        ("```\na\n\n## Secrets\nZZ", "```\na"),
        ("```js\na\n\n## Secrets\nZZ\n```js\nZZ\n```\nZZ", "```js\na"),
        ("$$\na\n\n## Secrets\nZZ", "$$\na"),
        ("a\n\n```ad-secret\n```js\nZZ\n```\nZZ\n```", "a"),
        ("<center>a</center>\n## Secrets\nZZ\n\nZZ", "<center>a</center>"),
        ("a %<!--x-->% ZZ %<!--x-->% b", "a b"),
        ("a <!%%x%%-- ZZ --> b", "a b"),
        ("[[A|b %%ZZ%%]] and $5 %%ZZ%% 6$", "[[A|b ]] and $5 6$"),
        ("```mermaid\ngraph TD\n%% ZZ\nA --> B\n```", "```mermaid\ngraph TD\nA --> B\n```"),
        ("```statblock\n# ZZ\nname: a %%ZZ%%\n```", "```statblock\nname: a\n```"),
        ("Tall<br>**Secret:** ZZ", "Tall<br>"),
        ("Tall^[Secret: ZZ] and thin.", "Tall and thin."),
        ("Tall. **Secret:** ZZ\nZZ", "Tall."),
        ("Tall (GM: ZZ (ZZ)) and [gm-note:: [[ZZ]]] thin.", "Tall and thin."),
        ("**Age:** 40\n**Secret:** ZZ", "**Age:** 40"),
        ("1. **Secret:** ZZ\n2. a\n3. b", "1. a\n3. b"),
        ("1. **Secret:** ZZ\n  - ZZ\n2. a\n  - b", "1. a\n  - b"),
        ("- a\n - Secret: ZZ\n  - ZZ\n - b\n- c", "- a\n - b\n- c"),
        ("1. a - Secret: ZZ\n  - ZZ\n2. b", "1. a\n2. b"),
        ("1. Secret: ZZ\n- ZZ\n- ZZ\n2. a\n\n- b", "1. a\n\n- b"),
        ("1. Secret: ZZ\n  > ZZ\n2. a", "1. a"),
        ("- [[A]]- Secret plan: ZZ\n- [[B]] -Secret: ZZ", "- [[A]]\n- [[B]]"),
        ("- Secret: ZZ\n\n> a", "> a"),
        ("- [[Bob]] - Secret: ZZ\n- **Ann** – GM note: ZZ", "- [[Bob]]\n- **Ann**"),
        ("- Bob—his secret plan: ZZ\n- Cy -- Secret - ZZ", "- Bob\n- Cy"),
        ("- [[Bob]] Secret: ZZ\n- Job: smith, GM note: ZZ", "- [[Bob]]\n- Job: smith"),
        ('"I saw nothing." GM note: ZZ', '"I saw nothing."'),
        ("“I saw nothing at all” Secret motive: ZZ", "“I saw nothing at all”"),
        ("*He says that he saw nothing.* GM note: ZZ", "*He says that he saw nothing.*"),
        ("a\n## GM\n<details>\n\n## ZZ", "a"),
        ("<div>\n\n## GM\nZZ\n## a\n\n</div>", "<div>\n\n## a\n\n</div>"),
        ("## GM\n`<details>` <div>\n\n## a", "## a"),
        ("```ad-secret\nZZ\n```\na", "a"),
        ("```ad-secret\nZZ\n```\n- ZZ\n\na", "a"),
        ("**a %%ZZ%%** and *b (GM: ZZ)* c", "**a** and *b* c"),
        ("==%%ZZ%% a== and ~~b <!-- ZZ -->~~, c (GM: ZZ).", "==a== and ~~b~~, c."),
        ("*Quiet. GM note: ZZ*", "*Quiet.*"),
        ("_Quiet\nand dark.\nGM note: ZZ_\n\nb", "_Quiet\nand dark._\n\nb"),
        ("- Inn: ***very** quiet, ==so `a`. GM: ZZ==*", "- Inn: ***very** quiet, ==so `a`.==*"),
        ("*Quiet. (GM: **ZZ) Secret: ZZ*", "*Quiet.*"),
        ("<i>Quiet. GM note: ZZ</i>", "<i>Quiet.</i>"),
        ("2 * 3, a_b, `*c` and [[d *e]]. GM: ZZ", "2 * 3, a_b, `*c` and [[d *e]]."),
        ("|A|B|\n|-|-|\n|a|*Quiet. GM: ZZ*|", "|A|B|\n|-|-|\n|a|*Quiet.* |"),
        ("- a\n- ZZ %%secret%%\n- ZZ", "- a"),
        ("|A|B|\n|-|-|\n|ZZ <!-- GM only -->|ZZ|", "|A|B|\n|-|-|"),
        ("a %%secret%% ZZ", "a"),
        ("a %%secret%%\nZZ\n%%/secret%%\nb", "a\nb"),
        ("- [[#Town]]\n- [[#Secrets]]\n- [[#Inn]]", "- [[#Town]]\n- [[#Inn]]"),
        ("a *(GM: ZZ)* b %%ZZ%%**c** **d**%%ZZ%% e", "a b **c** **d** e"),
        ("> [!note]\n> a\n> ## Secrets\n> ZZ\n\nb", "> [!note]\n> a\n\nb"),
        ("```ad-note\na\n\nZZ #secret\n```", "```ad-note\na\n\n```"),
        ("|A|B|\n|-|-|\n|Secret|ZZ|\n|a|b|", "|A|B|\n|-|-|\n|a|b|"),
        ("|A|DM notes|C|\n|-|-|-|\n|a|ZZ|c|", "|A |C|\n|- |-|\n|a |c|"),
        ("a[^1] %%b[^2]%%\n\n[^1]: c[^3]\n[^2]: ZZ[^4]\n[^3]: d\n[^4]: ZZ",
         "a[^1]\n\n[^1]: c[^3]\n[^3]: d"),
        ("[a][x]\n\n[x]: A.md\n[y]: ZZ.md\n\n## Secrets\n[b][y]", "[a][x]\n\n[x]: A.md"),
        ("Tall[^gm]\n\n[^gm]: ZZ", "Tall[^gm]"),
        ("%% DATAVIEW_PUBLISHER: start\nZZ\n```dataview\nLIST \"`5%`\"\n```\n%%\n\n- [[ZZ]]\n\n"
         "%% DATAVIEW_PUBLISHER: end %%\na", "```dataview\nLIST \"`5%`\"\n```\na"),
        ("a\n\n%% DATAVIEW_PUBLISHER: start\nLIST\n%%\n- [[ZZ]]", "a"),
    ],
)  # fmt: skip
def test_what_is_left(text, shown):
    assert public(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "The secret is out, and the GM knows it.",
        "## Secretary of St. Anne\nShe admits nothing.",
        "`%% a %%` and `<!-- b -->`\n\n```md\n%% c %%\n## Secrets\n```",
        "Ask the Game Master (GM) about [[Secrets]] or [the secret](https://example.org).",
        "The door — hidden — opens on one thing — a secret weapon: her voice.",
        "When you are in doubt about a rule, ask your GM: she decides.",
        "## THE 1ST AGE\nLong ago.\n\n**21ST LEGION**\n\nLost.",
        "| d6 | Theme |\n|-|-|\n| 1-2 | Hidden |",
        '<img src="a.png" alt="a secret door" aria-hidden="true">',
        "\n---\nA rule came first.\n\n---",
    ],
)
def test_public_text_stays_as_it_is(text):
    assert public(f"---\n---\n{text}") == text.strip()


@pytest.mark.parametrize(
    "title",
    [
        "🔮 **DM Notes**",
        "_GM",
        "DMOnly",
        "DMONLY",
        "gm-only",
        "Game-Master",
        "ST",
        "ＧＭ",
        "Act1ST",
        "1ST ST",
    ],
)
def test_secret_words_are_found_whatever_surrounds_them(title):
    assert secret_word_finder(SecretSettings())(title)


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ("|a|ZZ [[ZZ|ZZ]] ZZ|c|", "|a |c|"),
        ("|[[A|a]]|ZZ|c|", "|[[A|a]] |c|"),
        ("|![a|9](a.png)|ZZ [[ZZ|ZZ]]|[[C|c]]|", "|![a|9](a.png) |[[C|c]]|"),
        ("|a|ZZ|ZZ|c|", "|a |c|"),
        ("|[a|ZZ]|ZZ|", "|[a |"),
    ],
)
def test_a_bar_in_a_cell_moves_nothing_out_of_a_secret_column(row, shown):
    left = public(f"|A|Secret|C|\n|-|-|-|\n{row}").split("\n")[-1]
    assert left.split() == shown.split()


def test_a_labelled_cell_goes_with_all_of_a_link_in_it():
    assert public("|A|B|C|\n|-|-|-|\n|a|GM: [[ZZ|ZZ]] ZZ|c|").endswith("\n|a| |c|")


def test_words_can_be_added_and_names_cleared():
    notes = redacted(
        {
            "vaultkit.toml": '[secrets]\nmore_words = "sealed"\ncleared = ["hidden valley"]',
            "Hidden Valley.md": "# Hidden Valley\na\n## Sealed\nZZ\n## Hidden Valley secrets\nZZ",
            "Hidden Door.md": "ZZ",
        }
    ).notes
    assert {path: note.text for path, note in notes.items()} == {
        "Hidden Valley.md": "# Hidden Valley\na\n"
    }


def test_facts_come_from_public_text_alone():
    text = "---\na: 1\n---\n[[A]] #a %%[[ZZ]] #zz [zz:: 1]%%\n\nb:: 2\n## Secrets\nZZ ^zz"
    facts = redacted({"N.md": text}).notes["N.md"].facts
    assert [(link.target, link.span.line) for link in facts.links] == [("A", 1)]
    assert [tag.name for tag in facts.tags] == ["a"]
    assert [field.key for field in facts.fields] == ["b"]
    assert not facts.headings + facts.block_ids


def test_the_report_gives_each_cut_its_line_and_reason():
    _, withheld = redaction({"N.md": "---\na: 1\n---\n%%\nx\n%%\na\n\n## GM notes\n%%c%% b"})
    assert [(each.line, each.why) for each in withheld] == [
        (4, "a comment"),
        (9, 'a section titled with "GM"'),
    ]


def test_the_gms_copy_keeps_everything_and_marks_it():
    texts = {"N.md": "---\na: 1\n---\nx %%y%% z\n\n## Secrets\nw", "GM/Plot.md": "p"}
    vault = redacted(texts, for_gm=True)
    note = vault.notes["N.md"]
    assert (note.text, note.facts.properties) == ("x %%y%% z\n\n## Secrets\nw\n", {"a": 1})
    spans = [(s.line, s.column, s.end_line, s.end_column) for s in note.secrets]
    assert spans == [(1, 3, 1, 8), (3, 1, 4, 2)]
    assert (note.why_hidden, vault.for_gm) == ("", True)
    assert "GM" in vault.notes["GM/Plot.md"].why_hidden


def test_backticks_typed_for_apostrophes_do_not_make_a_comment_code():
    assert public("It`s %%ZZ%% cold, isn`t it") == "It`s cold, isn`t it"
    assert public("Type `%%a%%` or `b`s") == "Type `%%a%%` or `b`s"
