import pytest

from tests.redact.redacting import GAME, RULES, redacted, redaction
from tests.vaults import note
from vaultkit.compiler.in_memory import findings_of
from vaultkit.diagnostics import CannotRunError
from vaultkit.redact.unmarked import Candidate


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Lore/_GM/A.md", "a"),
        ("A (spoilers).md", "a"),
        ("Templates/A.md", "a"),
        ("A.excalidraw.md", "a"),
        ("z_Templates/A.md", "a"),
        ("DMs Corner/A.md", "a"),
        ("A (Ann's conflicted copy 2024-06-01).md", "a"),
        ("A.canvas", "{}"),
        ("A.md", "a #plot/secret"),
        ("A.md", "a %% #gm-only %%"),
        ("A.md", "publish:: false"),
        ("A.md", "# Title\n---\npublish: false\n---\na"),
        ("A.md", "\n---\ntags: [x]\n---\na"),
        *(
            ("A.md", note(properties))
            for properties in (
                "publish: false", "Publish: yes", "publish:", "draft: true", "draft: later",
                "tags: [Hidden]", "tags: [GM only]", "secret: true", "visibility: gm",
                "tags: npc #gm", "tags:\n  - #secret",
                "dg-publish: false", "a: [", "publish: true\npublish: true",
            )
        ),
    ],
)  # fmt: skip
def test_a_hidden_note_is_not_there(path, text):
    assert redacted({path: text, "B.md": f"[[{path}]]"}) == redacted({"B.md": f"[[{path}]]"})


def test_only_what_is_chosen_is_published():
    texts = {
        "Lore/A.md": note("draft: false"),
        "Lore/Deep/B.md": "",
        "Lorecraft/C.md": "",
        "D.md": note("publish: true"),
        "Secrets/E.md": note("publish: true"),
    }
    assert set(redacted(texts, ["./lore/"]).notes) == {"Lore/A.md", "Lore/Deep/B.md", "D.md"}
    assert set(redacted(texts, []).notes) == {"D.md"}


@pytest.mark.parametrize(("folder", "says"), [("Lor", 'did you mean "Lore"'), ("", '"." for all')])
def test_an_unknown_folder_is_refused(folder, says):
    with pytest.raises(CannotRunError, match=says):
        redacted({"Lore/A.md": ""}, [folder])


def test_the_rules_of_a_system_in_use_are_published():
    other = RULES.replace("ours", "theirs")
    assert set(redacted(GAME | {"Other.md": other}, []).notes) == {"Rules.md"}
    sheet = "system: theirs\ngrit: 2\npublish: true\ntype: "
    assert "Other.md" in redacted({"Other.md": other, "A.md": note(sheet + "pc")}, []).notes
    assert "Other.md" not in redacted({"Other.md": other, "A.md": note(sheet + "npc")}, []).notes


def test_only_listed_properties_are_shown():
    properties = """
Region: "[[North]] %%ZZ%%"
aliases: [ZZ]
tag: [town]
patron: "[[ZZ]]"
gm_notes: ZZ
rumours: [a, "Secret: ZZ", {who: b, secret: ZZ}]
"""
    settings = '[site]\nproperties = ["region", "tags", "rumours", "gm_notes"]'
    facts = redacted({"vaultkit.toml": settings, "A.md": note(properties)}).notes["A.md"].facts
    assert facts.properties == {
        "Region": "[[North]]",
        "tag": ["town"],
        "rumours": ["a", {"who": "b"}],
    }
    assert [link.target for link in facts.links] == ["North"]
    assert ([tag.name for tag in facts.tags], facts.aliases) == (["town"], ())


def test_only_attachments_that_public_text_uses_are_published():
    body = """![[a.png]] [b](b.pdf) <img src="c%20d.png"> ![[Secrets/x.png]] ![[map-gm.png]]
![[link.png]] ![[Web.canvas]] [[vaultkit.toml]] %% ![[comment.png]] %% `![[code.png]]`

```leaflet
image: [[e.png]]
```
```ad-note
![[f.png]]
```
## Secrets
![[section.png]]
"""
    shown = ["a.png", "b.pdf", "Art/c d.png", "e.png", "f.png", "cover.png"]
    others = "Secrets/x map-gm link comment code section property unused".split()
    texts = dict.fromkeys([*shown, *(f"{name}.png" for name in others), "Web.canvas"], "")
    texts["vaultkit.toml"] = '[site]\nproperties = "cover"'
    texts["A.md"] = note('cover: "[[cover.png]]"\nback: "[[property.png]]"', body)
    assert redacted(texts, symlinks={"link.png"}).attachments == set(shown)


def test_a_hidden_attachment_gives_way_to_no_namesake():
    texts = {"A.md": "![[map.png]]", "GM/map.png": "", "Next Act/map.png": ""}
    assert not redacted(texts).attachments


def test_a_memo_redoes_only_the_notes_that_changed():
    memo, done = {}, []

    def map_tasks(work, tasks):
        done.extend(task.body if isinstance(task, Candidate) else task.path for task in tasks)
        return map(work, tasks)

    texts = GAME | {"A.md": note("type: pc\ngrit: 2"), "B.md": "b"}
    redaction(texts, memo=memo)
    texts["B.md"] = "c %%ZZ%%"
    assert redaction(texts, memo=memo, map_tasks=map_tasks) == redaction(texts)
    assert done == ["B.md", "c\n"]


def private_links(text, settings='[site]\npublish = "Town"'):
    texts = {
        "vaultkit.toml": settings,
        "Town/Inn.md": text,
        "Town/Mill.md": "## Wheel\na ^open\n## Secrets\n### Cellar\nb ^shut",
        "Town/Cult.md": note("publish: false"),
        "Town/gm-map.png": "",
        "Plans/Act 2.md": "",
    }
    return [f for f in findings_of(texts) if f.rule == "private-link"]


@pytest.mark.parametrize(
    "link",
    ["[[Cult]]", "![[Cult]]", "[[Mill#Cellar]]", "![[Mill#^shut]]", "![[gm-map.png]]", "[[Act 2]]"],
)
def test_a_public_link_to_something_hidden_is_warned_of(link):
    assert [f.span.line for f in private_links(f"a\n\n{link}\n## GM\n{link}")] == [3]
    assert not private_links(link, settings="")


def test_other_links_are_not():
    assert not private_links(note('a: "[[Cult]]"', "[[Mill#Wheel]] ![[Mill#^open]] %%[[Cult]]%%"))


def test_a_link_in_a_shown_property_is():
    assert private_links(note('a: "[[Cult]]"'), '[site]\npublish = "Town"\nproperties = "a"')


def test_before_a_vault_is_set_up_only_what_is_hidden_on_purpose_is():
    inn = note("publish: true", "[[Cult]]\n[[Hidden files]]\n[[Plain]]")
    texts = {
        "Inn.md": inn,
        "Cult.md": note("publish: false"),
        "Hidden files.md": "",
        "Plain.md": "",
    }
    assert [f.span.line for f in findings_of(texts) if f.rule == "private-link"] == [4]
