import re

import pytest

from tests.query.asking import index_of
from vaultkit.query.answers import ListAnswer, Unanswered
from vaultkit.source import normalize
from vaultkit.syntax.note import read_note

SAVED = re.compile(
    r"PUBLISHER: start\n```dataview\n(.*?)```\n%%(.*?)%% DATAVIEW_PUBLISHER", re.DOTALL
)
LINK = re.compile(r"\[\[(?:[^\]|]*/)?([^\]|#]*?)(?:\.md)?(?:#[^\]|]*)?\|[^\]]*\]\]")
# Their notes were changed after Dataview last saved these tables.
OUT_OF_DATE = ["Creatures Overview.md", "Cultures & Species.md", "Humans.md"]


def texts_of(root):
    files = (file for file in root.rglob("*") if file.is_file())
    return {
        f.relative_to(root).as_posix(): normalize(f.read_text("utf-8", "replace")) for f in files
    }


@pytest.mark.parametrize("real_vault", ["kairos", "avasar", "starforged"], indirect=True)
def test_nearly_every_query_is_answered(real_vault):
    texts = texts_of(real_vault)
    index = index_of(texts)
    answers = [
        index.answer(path, script.text)
        for path, text in texts.items()
        for script in read_note(path, text).scripts
        if script.language == "dataview"
    ]
    answered = sum(not isinstance(answer, Unanswered) for answer in answers)
    print(f"{real_vault.name}: {answered} of {len(answers)}")
    assert len(answers) >= 70
    assert answered >= 0.95 * len(answers)


def as_saved(cell):
    items = "".join(f"<li>{as_saved(item)}</li>" for item in cell.items)
    return f"<ul>{items}</ul>" if items else cell.text


def comparable(rows, query):
    """A link is the name of its note, since Obsidian respells links when a note moves."""
    rows = [[LINK.sub(r"\1", cell.strip().replace("\\|", "|")) for cell in row] for row in rows]
    is_ordered = "SORT" in query and "SORT creature_type ASC" not in query  # All of these tie.
    return rows if is_ordered else sorted(rows)


@pytest.mark.parametrize("real_vault", ["avasar"], indirect=True)
def test_the_tables_that_dataview_saved(real_vault):
    texts = texts_of(real_vault)
    index, same, different = index_of(texts), 0, []
    for path, text in texts.items():
        for query, saved in SAVED.findall(text):
            if not (lines := saved.strip().splitlines()):
                continue
            answer = index.answer(path, query)
            if isinstance(answer, ListAnswer):
                ours, theirs = [[i.text] for i in answer.items], [[line[2:]] for line in lines]
            else:
                ours = [answer.headers, *([as_saved(c) for c in row] for row in answer.rows)]
                theirs = [re.split(r"(?<!\\)\|", line)[1:-1] for line in (lines[0], *lines[2:])]
            if comparable(ours, query) == comparable(theirs, query):
                same += 1
            else:
                different.append(path.rpartition("/")[2])
    assert (same, sorted(different)) == (25, OUT_OF_DATE)
