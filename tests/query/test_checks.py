import pytest

from tests.vaults import note
from vaultkit.checks.queries import RULES
from vaultkit.compiler.in_memory import findings_of, run_on
from vaultkit.config import read_settings
from vaultkit.query import properties_needed
from vaultkit.vault.index import vault_of_texts

IDS = {rule.id for rule in RULES} | {"internal-error"}
ORLA = note('tags: [baker]\njob: baker\nhome: "[[Cast]]"\nage: 40\nsecret_aim: gold', "rank:: 2")


def fence(query):
    return f"```dataview\n{query}\n```\n"


def vault(body, properties="", publish='"."'):
    settings = f"[site]\npublish = [{publish}]\nproperties = [{properties}]"
    spy = note("publish: false\ncover: clerk\njob: spy\ntags: [spy]")
    return {"vaultkit.toml": settings, "Cast.md": body, "Town/Orla.md": ORLA, "Town/Spy.md": spy}


def found(texts):
    return [finding for finding in findings_of(texts) if finding.rule in IDS]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_examples(rule):
    assert [finding.rule for finding in found(rule.example)] == [rule.id]


@pytest.mark.parametrize(
    ("body", "listed", "setting"),
    [
        (fence("TABLE job"), "", '["job"]'),
        (fence("TABLE job, age"), '"Job"', '["Job", "age"]'),
        (fence('LIST WHERE job != "spy"'), "", '["job"]'),
        (fence("LIST FROM #baker"), "", '["tags"]'),
        (fence("LIST file.etags"), "", '["tags"]'),
        (fence("LIST FROM [[]]"), "", '["home"]'),
        (fence("LIST length(file.inlinks)"), "", '["home"]'),
        ("> [!note]\n> `= [[Orla]].age`", "", '["age"]'),
    ],
)
def test_hidden_property_gives_a_setting_that_settles_it(body, listed, setting):
    (finding,) = found(vault(body, listed))
    assert finding.rule == "hidden-property"
    assert f"properties = {setting} under [site]" in finding.advice
    assert found(vault(body, setting[1:-1])) == []


@pytest.mark.parametrize(
    "texts",
    [
        vault(fence("TABLE rank, file.name SORT file.mtime")),
        vault(fence("LIST FROM [[Orla]]")),
        vault(fence("TABLE job"), publish='"Town"'),
        vault("## GM Notes\n" + fence("TABLE job")),
        vault("%%\n" + fence("TABLE (") + "%%"),
        vault("`==marked==` and `=`"),
    ],
)
def test_nothing_to_say(texts):
    assert found(texts) == []


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (vault("\n" + fence("LIST WHERE"), publish=""), "stops short"),
        (vault("\n" + fence("LIST job - 1"), publish=""), "fails on every row"),
        (vault("\n`= this.age + 1`", publish=""), "does not work on nothing"),
        (vault("\n" + fence("TABLE cover")), 'for players: it reads "cover"'),
        (vault("\n" + fence("TABLE secret_aim")), 'for players: it reads "secret_aim"'),
        (vault("\n" + fence("TABLE plan") + "## Secrets\nplan:: x"), 'it reads "plan"'),
        (vault("\n" + fence("TABLE file.mtime")), "for players: file.mtime is not published"),
    ],
)
def test_unsupported_query(texts, words):
    (finding,) = found(texts)
    assert (finding.rule, finding.severity, finding.span.line) == (
        "unsupported-query",
        "warning",
        2,
    )
    assert words in finding.message


def test_a_plugin_is_told_of_once_a_note():
    findings = found({"A.md": "`INPUT[text:a]` `VIEW[{a}]`\n\n`$= dv.current()`"})
    assert [(f.severity, f.span.line, f.message.split(" is")[0]) for f in findings] == [
        ("info", 1, "Meta Bind"),
        ("info", 3, "DataviewJS"),
    ]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("LIST FROM #smith", "#smith"),
        ("LIST FROM [[Orla]]", note('friend: "[[Orla]]"')),
        ('TABLE trade FROM "Nowhere"', "trade:: smith"),
        ('LIST size + 1 FROM "Town"', "size:: 1"),
        ("LIST WHERE size + 1", "size:: 1"),
    ],
)
def test_the_cache_follows_a_note_into_and_out_of_a_query(make_vault, query, text):
    disk = make_vault(vault(fence(query)))
    seen = []
    for content in (None, text, "Nothing.", text, None):
        if content is None:
            (disk.root / "Town/New.md").unlink(missing_ok=True)
        else:
            disk.write("Town/New.md", content)
        seen.append(disk.findings())
        assert seen[-1] == disk.findings("--no-cache")
    assert seen[0] != seen[1]


def test_a_query_does_not_rest_on_notes_that_cannot_enter_it():
    texts = vault(fence("TABLE job FROM #baker")) | {"Zed.md": note("tags: [other]\njob: cook")}
    questions = run_on(texts).results.outcomes["Cast.md"].questions
    assert "Town/Orla.md" in questions
    assert "Zed.md" not in questions


def test_properties_needed():
    public = fence("TABLE job, rank, cover, secret_aim FROM #baker AND [[]]")
    texts = vault(public + "## DM Notes\n" + fence("TABLE age"), publish="")
    assert properties_needed(vault_of_texts(texts), read_settings(texts)) == ["home", "job", "tags"]


def test_a_property_is_needed_even_where_it_changes_no_answer():
    texts = vault("`= choice([[Orla]].age > 90, 1, 2)`", publish="")
    assert properties_needed(vault_of_texts(texts), read_settings(texts)) == ["age"]
