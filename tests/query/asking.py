from vaultkit.query.answers import ListAnswer, TableAnswer, Unanswered
from vaultkit.query.index import QueryIndex
from vaultkit.syntax.note import read_note


def index_of(texts, for_players=False, stats=None):
    notes = {path: read_note(path, text) for path, text in texts.items() if path.endswith(".md")}
    return QueryIndex(notes, texts.__getitem__, texts.keys() - notes, for_players, stats)


def plain(answer):
    """A list's items or a table's rows, with a link as its words and a list as a list."""
    assert isinstance(answer, ListAnswer | TableAnswer), answer
    if isinstance(answer, ListAnswer):
        return [_plain(cell) for cell in answer.items]
    return [[_plain(cell) for cell in row] for row in answer.rows]


def _plain(cell):
    text = cell.text
    if text.startswith("[[") and "|" in text:
        text = text.partition("|")[2].replace("]]", "", 1)
    items = [_plain(item) for item in cell.items]
    return (text, items) if text and items else items or text


def reason(answer):
    assert isinstance(answer, Unanswered), answer
    return answer.reason
