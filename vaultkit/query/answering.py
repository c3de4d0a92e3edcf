"""From a query's text to its answer."""

from vaultkit.formula.errors import FormulaError, TooMuchWorkError
from vaultkit.query.answers import (
    Answer,
    InlineAnswer,
    ListAnswer,
    TableAnswer,
    TaskAnswer,
    Unanswered,
)
from vaultkit.query.display import as_cell, as_markdown, labelled
from vaultkit.query.pages import Pages
from vaultkit.query.parser import parse_inline, parse_query
from vaultkit.query.reading import fields_read, words_used
from vaultkit.query.rows import Row, Rows
from vaultkit.query.sources import starting_pages
from vaultkit.query.tasks import TaskLists, task_rows
from vaultkit.query.tree import Query
from vaultkit.syntax.limits import TooLargeError


def read_query(text: str, inline: bool) -> Query | Unanswered:
    try:
        return parse_inline(text) if inline else parse_query(text)
    except FormulaError as error:
        return Unanswered(str(error))


def answer_to(query: Query | Unanswered, pages: Pages, here: str) -> Answer | InlineAnswer:
    if isinstance(query, Unanswered):
        return query
    try:
        return _answer(query, pages, here)
    except FormulaError as error:
        return Unanswered(str(error), gave_up=isinstance(error, TooMuchWorkError))
    except (TooLargeError, RecursionError):
        return Unanswered("it takes too much work", gave_up=True)


def _answer(query: Query, pages: Pages, here: str) -> Answer | InlineAnswer:
    if query.kind == "inline":
        return InlineAnswer(as_markdown(Rows(pages, here, []).value(query.columns[0])))
    starting = starting_pages(query, pages, here)
    if query.kind == "task":
        rows = Rows(pages, here, [Row(None, t) for t in task_rows(starting, words_used(query))])
    else:
        for name in fields_read(query):
            pages.require(name)
        rows = Rows(pages, here, [Row(page.link, page) for page in starting])
    for step in query.steps:
        rows.take(step)
    if query.kind == "task":
        return TaskAnswer(TaskLists().of([row.data for row in rows.rows]))
    return _list(query, rows) if query.kind == "list" else _table(query, rows)


def _list(query: Query, rows: Rows) -> ListAnswer:
    if not query.columns:
        return ListAnswer(tuple(as_cell(row.id) for row in rows.rows))
    valued = rows.with_values(query.columns, "LIST")
    if query.with_id:
        return ListAnswer(tuple(labelled(row.id, value) for row, (value,) in valued))
    return ListAnswer(tuple(as_cell(value) for _, (value,) in valued))


def _table(query: Query, rows: Rows) -> TableAnswer:
    headers = [column.name for column in query.columns]
    if query.with_id:
        headers.insert(0, rows.groupings[-1] if rows.groupings else "File")
    cells = (
        tuple(map(as_cell, [row.id, *values] if query.with_id else values))
        for row, values in rows.with_values(query.columns, "TABLE")
    )
    return TableAnswer(tuple(headers), tuple(cells))
