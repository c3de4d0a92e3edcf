from random import Random

import pytest

from tests.formula.generated import ATOMS, formula, mangled
from tests.query.asking import index_of
from tests.vaults import note
from vaultkit.query.answers import InlineAnswer, Unanswered
from vaultkit.query.functions import FUNCTIONS
from vaultkit.query.scripts import is_inline_query

HERE = "Log/2024-06-01 Raid.md"
TEXTS = {
    HERE: note(
        'Hit Points: 7\nborn: 1402-03-09\nmoon: 1402-14-01\nrest: 2 days\nmap: "[[map.png]]"\n'
        "aliases: [The Raid]\nstats: {str: 0.1}\nd6: 4\nloot: rope\nfile: none",
        "#war/raid\nloot:: gold\n**Time**:: 90m\nrolls:: 1, 2\nfoes:: orc, elf\nempty::\n"
        'names:: "a, b", "c"\nSaw [who:: [[Mill#Cellar|below]]] and (far:: 3 miles).',
    ),
    "Mill.md": note("date: 2020-01-02", "[[2024-06-01 Raid]]"),
    "Art/map.png": "",
}


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("= this.hit-points + this[\"Hit Points\"]", "14"),
        ("this.nothing", "\\-"),
        ("hit-points", "\\-"),
        ("this.loot", "rope, gold"),
        ("this.stats.str * 3 + this.d6", "4.3"),
        ("1 / 3", "0.3333333333333333"),
        ("[this.born, this.moon]", "March 09, 1402, 1402-14-01"),
        ("this.time", "1 hour, 30 minutes"),
        ("map([this.rolls, this.foes, this.empty, this.far, this.rest], (v) => typeof(v))",
         "array, string, null, string, duration"),
        ("this.names[0]", "a, b"),
        ("this.who", "[[Mill.md#Cellar|below]]"),
        ("[this.file.name, this.file.folder, this.file.ext]", "2024-06-01 Raid, Log, md"),
        ("[this.file.tags, this.file.etags]", "[#war/raid, #war], [#war/raid]"),
        ("this.file.aliases", "The Raid"),
        ("[this.file.day, date([[Mill]])]", "June 01, 2024, January 02, 2020"),
        ("this.file.inlinks", "[[Mill.md|Mill]]"),
        ("this.file.frontmatter.born", "1402-03-09"),
        ('embed(link(meta(this.map).path, "350"))', "![[Art/map.png|350]]"),
        ("![[map.png]]", "![[Art/map.png]]"),
        ('link(["Mill", "Lost"])', "[[Mill.md|Mill]], [[Lost|Lost]]"),
        ("[[mill|x]] = [[Mill.md]]", "true"),
        ('elink("https://example.org/a b", "a")', "[a](<https://example.org/a%20b>)"),
        ("date(2024-01-31) + dur(1 month)", "February 29, 2024"),
        ("date(2024-03-10T18:30) - dur(1 w)", "6:30 PM - March 03, 2024"),
        ("date(2024-03-10) - date(2024-03-01)", "1 week, 2 days"),
        ("(date(2024-03-01) - date(2024-03-10)).days", "-9"),
        ("dur(1 day) = dur(24 hours)", "true"),
        ("sum([dur(1h), dur(30 min)]) / 2", "45 minutes"),
        ("dateformat(date(2024-06-01), \"EEEE d MMM yy 'at' HH\")", "Saturday 1 Jun 24 at 00"),
        ("[null + null, date(2024-01-01) - null]", "\\-, \\-"),
        ('"a" + null + true + [1, [2]] + "●" * 2', "a\\-true1, [2]●●"),
        ("{a: 1} + {b: 2}", "{ a: 1, b: 2 }"),
        ('["a", {b: 1}].b', "1"),
        ("typeof(filter(null, (x) => x))", "null"),
        ('contains("ab", ["a", "c"])', "true, false"),
        ("choice([1, 0], 2, 3) + default([null, 1], 5)", "2, 3, 5, 1"),
        ('reduce([8, 2], "/") + average([1, 2])', "5.5"),
        ('extract(this.file, "ext")', "{ ext: md }"),
        ("TRUE", "\\-"),
    ],
)  # fmt: skip
def test_inline(expression, shown):
    assert index_of(TEXTS).inline(HERE, expression) == InlineAnswer(shown)


def test_a_name_that_no_wikilink_can_hold_is_shown_as_text():
    path = "C# [[x]].md"
    assert index_of({path: ""}).inline(path, "this.file.link").text == r"C\# \[\[x\]\]"


def test_which_code_is_a_query():
    codes = ["=this.a", "= 1", "=", "==a==", "=> x", "a = 1"]
    assert [is_inline_query(code) for code in codes] == [True, True, False, False, False, False]


def test_any_query_is_answered_or_refused():
    random, index = Random(2), index_of(TEXTS | {"T.md": "- [ ] a [b:: 1]\n\t- c"})
    atoms = (*ATOMS, "this", "row", "file", "rows", "file.tasks", "file.lists", "file.frontmatter",
             "file.link", "[[Lost]]", "born", "rest", "loot", "stats", "date(9999-12-31)",
             "dur(1.5 years)", "file.mtime", "children")  # fmt: skip
    answered = 0
    for _ in range(3000):
        a, b = (formula(random, atoms, [*FUNCTIONS, "link"], random.randint(0, 2)) for _ in "ab")
        step = random.choice(("WHERE", "SORT", "GROUP BY", "FLATTEN", "LIMIT"))
        query = f"{random.choice((f'LIST {a}', f'TABLE {a}', f'TASK GROUP BY {a}'))} {step} {b}"
        answer = index.answer(HERE, mangled(random, query) if random.random() < 0.1 else query)
        answered += not isinstance(answer, Unanswered)
    assert 300 < answered < 2700
