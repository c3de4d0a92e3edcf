from tests.query.asking import plain
from tests.vaults import note
from vaultkit.compiler.in_memory import run_on
from vaultkit.query.index import QueryIndex
from vaultkit.redact.vault import redact_vault


def test_hidden_notes_are_dropped_before_sorting_limits_and_counts():
    run = run_on(
        {
            "vaultkit.toml": '[site]\nproperties = ["job"]',
            "NPC/Orla.md": note("job: baker"),
            "NPC/Agent.md": note("publish: false\njob: ZZHIDDEN"),
            "Cast.md": "",
        }
    )
    public = redact_vault(run.vault, run.settings, run.campaign, ["."])[0].notes
    facts = {path: each.facts for path, each in public.items()}
    index = QueryIndex(facts, lambda path: public[path].text, (), for_players=True)
    first = index.answer("Cast.md", 'TABLE job FROM "NPC" SORT file.name LIMIT 1')
    assert plain(first) == [["Orla", "baker"]]
    count = 'LIST WITHOUT ID length(rows) FROM "NPC" GROUP BY true'
    assert plain(index.answer("Cast.md", count)) == ["1"]
    assert index.inline("Cast.md", "[[Agent]].job").text == "\\-"
