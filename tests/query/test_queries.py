import pytest

from tests.query.asking import index_of, plain, reason
from tests.vaults import note
from vaultkit.query.answers import Cell, Task, TaskGroup
from vaultkit.query.index import FileStat, QueryIndex
from vaultkit.syntax.note import read_note

NULL = "\\-"
TEXTS = {
    "People/Ash.md": note('tags: [npc/Major]\ncr: 3\nhome: "[[Mill]]"\nskills: [axe, bow]'),
    "People/Bo.md": note(
        "cr: 7\nskills: [bow]\nsees: near [[Mill]]", "#npc lives at (home:: [[Keep]])"
    ),
    "People/Old/Cy.md": note("skills: []", "#dead #npc [[Mill#Cellar]] and [[Nowhere]]"),
    "People2/Di.md": "cr:: 1\n",
    "Places/Keep.md": "![[map.png]] [[Mill]] [[Ash]]",
    "Places/Mill.md": "region:: North\n",
    "map.png": "",
}


def ask(query, here="Places/Mill.md"):
    return index_of(TEXTS).answer(here, query)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("LIST", "Ash Bo Cy Di Keep Mill"),
        ('list from "People"', "Ash Bo Cy"),
        ('LIST FROM "People/Bo" OR "People2/Di.md"', "Bo Di"),
        ('LIST FROM "people"', ""),
        ("LIST FROM #NPC", "Ash Bo Cy"),
        ("LIST FROM #npc/major", "Ash"),
        ("LIST FROM #np", ""),
        ("LIST FROM #npc AND -#dead", "Ash Bo"),
        ('LIST FROM !(#npc OR "Places")', "Di"),
        ('LIST FROM "Places" OR #npc AND #dead', "Cy"),
        ("LIST FROM [[]]", "Ash Cy Keep"),
        ('LIST FROM "People" AND [[#]]', "Ash Cy"),
        ("LIST FROM [[Nowhere]]", "Cy"),
        ("LIST FROM outgoing([[Keep]])", "Ash Mill"),
        ("LIST FROM #npc WHERE cr < 5", "Ash Cy"),
        ("LIST WHERE cr + 1 > 3", "Ash Bo"),
        ("LIST FROM #npc WHERE !cr OR (cr + 1 > 5)", "Bo"),
        ('LIST WHERE home.region = "North"', "Ash"),
        ("LIST WHERE home = this.file.link", "Ash"),
        ("LIST WHERE cr > 0 AND contains(home, [[keep]])", "Bo"),
        ("LIST WHERE contains(file.outlinks, this.file.link)", "Ash Keep"),
        ("LIST WHERE file.name = this.file.name", "Mill"),
        ('LIST FROM "People" WHERE contains(file.path, this.file.path)', ""),
        ('LIST FROM "Places" WHERE file != this.file', "Keep"),
        ('LIST WHERE row["cr"] = 7', "Bo"),
        ("LIST FROM #npc SORT cr", "Cy Ash Bo"),
        ("LIST FROM #npc SORT cr > 0 DESC, file.name DESCENDING", "Bo Ash Cy"),
        ("LIST FROM #npc SORT cr DESC LIMIT 2", "Bo Ash"),
        ("LIST FROM #npc LIMIT 1 SORT cr DESC", "Ash"),
        ("LIST FROM #npc FLATTEN skills", "Ash Ash Bo"),
        ("// the dead\nLIST // all of them\nFROM #dead", "Cy"),
    ],
)
def test_rows(query, names):
    assert plain(ask(query)) == names.split()


def test_a_table():
    answer = ask('TABLE cr *\n 2, skills AS "Good at", home as Home FROM "People/Ash"')
    assert answer.headers == ("File", "cr *2", "Good at", "Home")
    assert answer.rows == (
        (
            Cell("[[People/Ash.md|Ash]]"),
            Cell("6"),
            Cell("", (Cell("axe"), Cell("bow"))),
            Cell("[[Places/Mill.md|Mill]]"),
        ),
    )


def test_lists():
    assert plain(ask("LIST cr FROM #npc")) == ["Ash: 3", "Bo: 7", f"Cy: {NULL}"]
    assert plain(ask("LIST WITHOUT ID cr + 1 FROM #npc")) == ["4", "8"]
    assert plain(ask("LIST rows.file.link FLATTEN skills AS s WHERE s GROUP BY s")) == [
        ("axe:", ["Ash"]),
        ("bow:", ["Ash", "Bo"]),
    ]


def test_groups():
    answer = ask("TABLE sum(nonnull(rows.cr)) AS CR, key FROM #npc GROUP BY cr > 0 AS Rated")
    assert answer.headers == ("Rated", "CR", "key")
    assert plain(answer) == [["false", NULL, "false"], ["true", "10", "true"]]


def test_a_row_without_the_date_sorts_last_when_descending():
    texts = {"S/A.md": "played:: 2024-02-03", "S/B.md": "Not run.", "S/C.md": "played:: 2024-04-06"}
    answer = index_of(texts, True).answer("List.md", 'TABLE played FROM "S" SORT played DESC')
    assert plain(answer) == [["C", "April 06, 2024"], ["A", "February 03, 2024"], ["B", NULL]]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", "starts with LIST, TABLE or TASK"),
        ("CALENDAR file.day", "CALENDAR is not supported"),
        ('TABLE a FROM csv("a.csv")', "CSV"),
        ("LIST FROM People", '"People" does not belong after "LIST FROM"'),
        ("LIST WHERE cr FROM #npc", '"FROM" does not belong'),
        ("TABLE cr,", "stops short"),
        ('LIST hash("a", 1) FROM #none', "hash() is not supported"),
        ("LIST chance(d6)", "chance() is not supported"),
        ("LIST 2d6", "cannot roll dice"),
        ("LIST WHERE file.day < date(today)", "today's date"),
        ('LIST date("to" + "day")', "today's date"),
        ("LIST region * 2 - 1", "LIST fails on every row"),
        ("LIST 1 / (cr - 3)", "division by zero"),
        ("LIST file", "whole note"),
        ('LIST WHERE contains(file, "day")', "whole note"),
        ("LIST file.starred", "not supported"),
        ('LIST dateformat(date(2024-01-01), "qq")', '"qq" is not supported'),
        ('LIST LIMIT "a"', "LIMIT needs a number"),
        ("LIST FROM outgoing([[Nowhere]])", "not there"),
        ("LIST" + " " * 10_000, "longer than"),
        ("LIST FROM " + "-" * 70 + "#a", "nested more than"),
        ('LIST "a" * 1000000000000', "too much work"),
        (
            'LIST FLATTEN split("a" * 99, "") AS a' + ' FLATTEN split("a" * 99, "")' * 2,
            "50,000 rows",
        ),
        ('LIST length("a" * 900000)', "too much work"),
    ],
)
def test_unanswered(query, words):
    assert words in reason(ask(query))


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("TABLE job FROM #none", "#none"),
        ("LIST FROM -#spy", "#spy"),
        ('TABLE job FROM "Empty"', '"job"'),
        ('LIST WHERE job != "spy"', '"job"'),
        ("LIST this.job", '"job"'),
        ("LIST home.job", '"job"'),
        ("LIST rows.job GROUP BY home", '"job"'),
        ("LIST file.frontmatter.job", '"job"'),
        ("LIST file.aliases", '"aliases"'),
        ("TASK WHERE !job", '"job"'),
    ],
)
def test_players_get_no_answer_from_a_name_that_may_be_hidden(query, name):
    texts = {"A.md": "#npc\nhome:: [[B]]\n- [ ] row", "B.md": ""}
    assert f"{name}, which no published" in reason(index_of(texts, True).answer("A.md", query))
    assert not hasattr(index_of(texts).answer("A.md", query), "reason")


def test_an_unused_tag_is_answered_where_tags_are_shown():
    assert plain(index_of(TEXTS, True).answer("", "LIST FROM #npc/major AND -#spy")) == ["Ash"]


def test_file_times_are_only_sorted_on_for_players():
    texts, stats = (
        {"A.md": "", "B.md": ""},
        {"A.md": FileStat(0, 0, 9), "B.md": FileStat(1, 86400, 5)},
    )
    gm, players = index_of(texts, False, stats), index_of(texts, True, stats)
    newest = "LIST SORT file.mtime DESC"
    assert plain(gm.answer("", newest)) == ["B", "A"]
    assert plain(players.answer("", newest)) == ["A", "B"]
    assert plain(gm.answer("", "TABLE file.mday, file.size"))[1] == ["B", "January 02, 1970", "5"]
    for query in ("LIST file.mtime", "LIST WHERE file.size > 6", "LIST GROUP BY file.cday"):
        assert "not published" in reason(players.answer("", query))


def test_from_reads_only_the_notes_that_it_names():
    class Watched(dict):
        def get(self, path):
            asked.add(path)
            return self[path]

    asked = set()
    notes = Watched({f"N/{n}.md": read_note(f"N/{n}.md", f"#all [[{n + 1}]]") for n in range(200)})
    index = QueryIndex(notes, str, (), False)
    assert plain(index.answer("N/7.md", 'LIST FROM "N" AND #all AND [[]]')) == ["6"]
    assert len(asked) < 5


TASKS = {
    "Log.md": "owner:: Ash\n## Act 1\n- [ ] Find the key [due:: 2024-05-01] #main ^key\n"
    "\t- [x] Ask [[Bo]] ✅ 2024-04-02\n\t- a hint\n- plain [mood:: grim]\n\n"
    "> [!todo]\n> - [?] Maybe\n\n```\n- [ ] code\n```\n%%\n- [ ] comment\n%%\n"
}
ASK = Task("Ask [[Bo]] ✅ 2024-04-02", "x", "Log.md")
FIND = Task(
    "Find the key [due:: 2024-05-01] #main", " ", "Log.md", (ASK, Task("a hint", None, "Log.md"))
)
MAYBE = Task("Maybe", "?", "Log.md")


@pytest.mark.parametrize(
    ("query", "items"),
    [
        ("TASK", (FIND, MAYBE)),
        ("TASK WHERE completed", (ASK,)),
        ("TASK WHERE checked SORT line DESC", (MAYBE, ASK)),
        ("TASK WHERE due = date(2024-05-01)", (FIND,)),
        ("TASK WHERE completion.month = 4", (ASK,)),
        ('TASK WHERE contains(tags, "#main") AND (owner = "Ash")', (FIND,)),
        ("TASK WHERE contains(outlinks, [[Bo]])", (ASK,)),
        (
            "TASK WHERE !parent GROUP BY section",
            (TaskGroup("[[Log.md#Act 1|Log > Act 1]]", (FIND, MAYBE)),),
        ),
    ],
)
def test_tasks(query, items):
    assert index_of(TASKS, True).answer("Log.md", query).items == items


def test_list_items_as_rows():
    query = "TABLE WITHOUT ID item.mood, due FLATTEN file.lists AS item WHERE item.mood"
    assert plain(index_of(TASKS).answer("Log.md", query)) == [["grim", NULL]]
