"""Leaks that other tools have had, and the promise that rules them out."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.redact.redacting import CANARY, GAME, built, redacted, redaction
from tests.redact.test_stats import STATS
from tests.redact.test_text import HIDDEN_BLOCKS, HIDDEN_SECTIONS
from tests.vaults import DiskVault, note
from vaultkit.config import SecretSettings
from vaultkit.disk.workspace import Workspace
from vaultkit.redact.comments import comment_cuts, whole_line_comment_cuts
from vaultkit.redact.note import Task, redact_note
from vaultkit.redact.vault import redact_vault
from vaultkit.redact.words import secret_words
from vaultkit.syntax.outline import Outline
from vaultkit.syntax.positions import Ranges

CULT = {"GM/ZZHIDDEN.md": "They meet below."}
LEAKS = {
    "an excluded folder": {
        "vaultkit.toml": 'exclude = ["Archive/"]',
        "Archive/Plot.md": "ZZHIDDEN owns the mill.",
    },
    "a backlink": {"ZZHIDDEN Cult.md": note("publish: false", "Meets at [[Town]].")},
    "an embed": {
        "Inn.md": "Warm beds.\n\n![[Cellar]]",
        "Cellar.md": note("publish: false", CANARY),
    },
    "a query": {
        "vaultkit.toml": '[site]\nproperties = ["job"]',
        "NPC/Orla.md": note("job: baker"),
        "NPC/Agent.md": note("publish: false\njob: ZZHIDDEN"),
        "Cast.md": '~~~dataview\nTABLE job FROM "NPC" SORT file.name LIMIT 1\n~~~',
    },
    "nested pairs": {
        "Duke.md": "Tall.\n<!-- secret -->\nOne.\n<!-- secret -->\nTwo.\n<!-- /secret -->\n"
        "ZZHIDDEN\n<!-- /secret -->\nRich."
    },
    "a property": {"Brann.md": note('class: ranger\npatron: "[[ZZHIDDEN]]"', "A scout.")},
    "a comment": {"Well.md": "Deep water. <!-- ZZHIDDEN -->"},
    "an embed of hidden text": {
        "Inn.md": "![[Mill#Cellar]]\n\n![[Mill#^b]]\n\n![[Mill#Wheel]]",
        "Mill.md": "## Wheel\nWet.\n### Secrets\n#### Cellar\nZZHIDDEN ^b",
    },
    "a heading's id": CULT | {"Inn.md": "## Of [[ZZHIDDEN|one]]\nA.\n## [Two](ZZHIDDEN.md)\nB."},
    "an Obsidian address": CULT
    | {
        "Inn.md": '[a](obsidian://open?file=ZZHIDDEN) <a href="obsidian://open?file=ZZHIDDEN">b</a>'
    },
    "a file's address": CULT
    | {"Inn.md": "[a](file:///C:/GM/ZZHIDDEN.md) ![b](<file:///C:/G M/ZZHIDDEN.png>)"},
    "an unanswered query": CULT
    | {
        "Inn.md": "~~~dataview\nLIST FROM [[ZZHIDDEN]] ZZHIDDEN(\n~~~\n\n`= ZZHIDDEN([[ZZHIDDEN]])`"
    },
    "a broken statblock": CULT
    | {"Inn.md": "~~~statblock\nextends: ZZHIDDEN\ndesc: [[ZZHIDDEN|someone]] x\n~~~"},
    "an attachment": {"Inn.md": "%% ![[ZZHIDDEN.png]] %%", "ZZHIDDEN.png": CANARY},
}


def has_canary(files):
    canary = CANARY.lower()
    return [
        n for n, data in files.items() if canary in n.lower() or canary.encode() in data.lower()
    ]


@pytest.mark.parametrize("texts", LEAKS.values(), ids=LEAKS)
def test_a_known_leak(texts, make_vault):
    texts = texts | {"Town.md": "A quiet place."}
    # Links are left as typed, so there it is the site that must keep a hidden note's name back.
    assert CULT.keys() <= texts.keys() or CANARY not in repr(redacted(texts))
    files = built(make_vault(texts))
    assert not has_canary(files)
    assert any(b"A quiet place." in data for data in files.values())


def test_a_footnote_marker_goes_whether_its_text_is_hidden_or_missing(make_vault):
    text = "## Past[^1]\nFounded[^1] long ago, by [[Ash]].[^1]\n"
    vault = make_vault({"Town.md": text, "Ash.md": "A miller."})
    missing = built(vault, name="missing")
    vault.write("Town.md", f"{text}\n## GM Notes\n\n[^1]: {CANARY}")
    assert built(vault) == missing
    assert any(b"Founded long ago" in data for data in missing.values())
    assert not [name for name, data in missing.items() if b"[^1]" in data]


def test_hidden_notes_are_dropped_before_a_query_is_limited(make_vault):
    files = built(make_vault(LEAKS["a query"]))
    assert any(b"baker" in data for name, data in files.items() if "cast" in name.lower())


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_rebuild_removes_what_is_no_longer_public(is_deleted, make_vault):
    vault = make_vault({"Rumour.md": CANARY, "Town.md": "Quiet."})
    assert has_canary(built(vault))
    vault.write("Rumour.md", note("publish: false", CANARY))
    if is_deleted:
        (vault.root / "Rumour.md").unlink()
    assert not has_canary(built(vault))


def test_a_file_that_links_into_a_secret_folder_is_not_published(make_vault):
    vault = make_vault({"Secrets/A.md": CANARY, "Secrets/a.png": CANARY, "Town.md": "![[b.png]]"})
    (vault.root / "B.md").symlink_to("Secrets/A.md")
    (vault.root / "b.png").symlink_to("Secrets/a.png")
    assert not has_canary(built(vault))


PUBLIC = [
    "See [[Bo]], [[Plot]] and [[Town#Secrets]]. #open",
    "![[Plot]]\n\n![[Town]]\n\n![[map.png]]",
    "> [!note] Aside\n> Rye. ^rye",
    "Rye.[^1]\n\n[^1]: And oats.",
    "Jobs\n====\n\n```dataview\nTABLE job, file.inlinks, file.tags, file.size\n```",
    "To do.\n\n- [ ] Mend the wheel\n\n```dataview\nTASK WHERE line > 3\n```",
]
SECRETS = st.sampled_from(["ZZ", "ZZ [[Town]] #zz", "ZZ ![[plan.png]]", "ZZ [job:: spy] [[Ash]]"])
HEADS = {"Town.md": "job: market", "Ash.md": "type: pc\ngrit: 2", "Bo.md": "type: npc"}


@st.composite
def hidden_text(draw, is_npc):
    blocks = draw(st.lists(st.sampled_from(HIDDEN_BLOCKS[:-2]), max_size=2))
    blocks += draw(st.lists(st.sampled_from(STATS if is_npc else HIDDEN_SECTIONS), max_size=1))
    return "".join(f"{block.replace('ZZ', draw(SECRETS))}\n\n" for block in blocks)


@st.composite
def two_vaults(draw):
    """The same public content, without and with hidden content."""
    plain = GAME | {"map.png": "map"}
    plain["vaultkit.toml"] += 'exclude = "Old"\n[site]\nproperties = "job"\nurl = "https://a.org"'
    full = plain | {"plan.png": draw(SECRETS)}
    for path, head in HEADS.items():
        parts = draw(st.lists(st.sampled_from(PUBLIC), min_size=1, max_size=3, unique=True))
        parts = [f"# Part {number}\n\n{part}\n\n" for number, part in enumerate(parts)]
        plain[path] = note(head, "".join(parts))
        more = draw(
            st.sampled_from(["", "\naliases: [ZZ]\ntags: [zz]", "\ndoom: 7", '\nz: "[[Town]]"'])
        )
        full[path] = note(
            head + more, "".join(p + draw(hidden_text(path == "Bo.md")) for p in parts)
        )
    for path in draw(st.sets(st.sampled_from(["GM/Plot.md", "Old/Town.md", "Secret.md"]))):
        full[path] = note("type: pc\ngrit: 3\njob: spy", draw(SECRETS))
    if draw(st.booleans()):
        full["Plot.md"] = note("publish: false\naliases: [Bo]", draw(SECRETS))
    return plain, full


@settings(max_examples=30)
@given(two_vaults())
def test_hidden_content_changes_nothing_in_the_redacted_vault(vaults):
    plain, full = vaults
    assert redacted(full) == redacted(plain)


@settings(max_examples=8)
@given(two_vaults())
def test_hidden_content_changes_no_byte_of_the_players_site(vaults):
    sites = []
    with tempfile.TemporaryDirectory() as folder:
        for texts in vaults:
            sites.append(built(DiskVault(Path(folder, "vault"), texts), name=f"site{len(sites)}"))
            shutil.rmtree(Path(folder, "vault"))
    assert sites[0] == sites[1]


PIECES = [
    *("\n", "\n\n", " ", "\t", "a", "> ", "- ", "1. ", "## ", "---", "|", "|-|-|", "`", "```"),
    *("%%", "%", "<!--", "-->", "<!-- secret -->", "<!-- /secret -->", "```ad-note\n", "[!gm]"),
    *("Secret", "**", ":", "::", "(", ")", "[", "]", "[^1]", "[^1]: ", "[a]: b", "^id", "$$"),
    *("<summary>", "</summary>", "<h2>", "Grit: 2", "Doom 3", "Allies", "[[Bo]] (3)", "Stats"),
    *("<details>", "## Stats\n", "## Secrets\n", "|Grit|2|", "Vows:\n"),
    *("<!-- vaultkit:sheet -->", "<!-- /vaultkit:sheet -->", "%% DATAVIEW_PUBLISHER: start"),
]  # fmt: skip
SOUP = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(SOUP, st.sampled_from(["place", "pc", "npc", "npc\nreveal: grit"]), st.booleans())
def test_any_text_is_redacted_without_a_fault(text, kind, for_gm):
    vault = redacted(GAME | {"A.md": note(f"type: {kind}", text)}, for_gm=for_gm)
    kept = vault.notes["A.md"]
    assert all(span.end_line <= kept.text.count("\n") + 1 for span in kept.secrets)
    if not for_gm:
        again = redacted(GAME | {"A.md": note(f"type: {kind}", kept.text)})
        assert again.notes["A.md"].text == kept.text


@given(st.lists(SOUP | st.sampled_from(["%% a %%", "%%\n> a\n%%", "<!--\n\na\n-->"]), max_size=5))
def test_the_quick_way_hides_all_that_the_parser_would(lines):
    text, words = "\n".join(["", *lines, ""]), secret_words(SecretSettings())
    if (quick := whole_line_comment_cuts(text, words)) is not None:
        hidden = [cut[:2] for cut in quick]
        parsed = [cut[:2] for cut in comment_cuts(Outline(text), words)]
        assert list(Ranges(hidden + parsed)) == list(Ranges(hidden))


def test_fences_too_deep_to_read_are_hidden():
    fences = ["`" * length for length in range(20, 3, -1)]
    text = "".join(
        [*(f"{fence}ad-note\n" for fence in fences), "%%ZZ%%\n", *(f"{f}\n" for f in fences[::-1])]
    )
    assert not redacted({"A.md": text}).notes


def test_a_note_that_keeps_spelling_new_comments_is_withheld():
    text = "a " + "<!" * 30 + "%%x%%" + "-- y -->" * 30
    assert redact_note(Task("A.md", text, SecretSettings())).note is None
    assert [each.line for each in redaction({"A.md": text})[1]] == [0]


def test_a_real_vault_keeps_no_comment_or_secret_heading(real_vault):
    workspace = Workspace(real_vault, use_cache=False)
    workspace.refresh(check=False)
    run = workspace.run
    notes = redact_vault(run.vault, run.settings, run.campaign, ["."])[0].notes
    assert len(notes) > len(workspace.results.profiles) / 2
    for each in notes.values():
        assert not any(secret_words(SecretSettings()).find(h.text) for h in each.facts.headings)
        if "%%" in each.text:
            assert not list(Outline(each.text).body.comments.obsidian)
