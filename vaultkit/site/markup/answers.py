"""What queries give. It is no part of the note's own text, so it makes no backlink."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from markdown_it.common.utils import escapeHtml

from vaultkit.query.answers import (
    Answer,
    Cell,
    InlineAnswer,
    ListAnswer,
    TableAnswer,
    Task,
    TaskGroup,
    Unanswered,
)
from vaultkit.site.markup.tasks import task_item

if TYPE_CHECKING:
    from vaultkit.site.markup.rendering import Rendering

MAX_CELLS = 60_000
"""In all the answers on one page."""
_LEAST_CELLS = 100
_VALUE_CELLS = 5
_NO_ROOM = Unanswered("the queries on this page ask for too much")
_CELL_COST = 15


def missing(words: str) -> str:
    return f'<p class="vk-missing">{escapeHtml(words)}</p>\n'


def missing_value(words: str) -> str:
    return f'<span class="vk-missing" title="{escapeHtml(words)}">…</span>'


def _excuse(r: Rendering, what: str, answer: Unanswered) -> str:
    """The reason may quote the query, which no reader would see in Obsidian."""
    return f"This {what} cannot be shown here{f': {answer.reason}' if r.for_gm else '.'}"


def render_answer(r: Rendering, query: str) -> str:
    answer = r.library.queries().answer(r.path, query) if r.page.cells < MAX_CELLS else _NO_ROOM
    if not _fits(r, answer, _LEAST_CELLS):
        answer = _NO_ROOM
    if isinstance(answer, Unanswered):
        html = missing(_excuse(r, "list", answer))
    elif not (answer.rows if isinstance(answer, TableAnswer) else answer.items):
        html = '<p class="vk-empty">Nothing here yet.</p>\n'
    elif isinstance(answer, TableAnswer):
        html = _table(r, answer)
    elif isinstance(answer, ListAnswer):
        html = _list(r, answer.items)
    else:
        html = _tasks(r, answer.items)
    return r.slot(f'<div class="dataview">\n{html}</div>\n')


def render_inline_answer(r: Rendering, code: str) -> str:
    is_due = r.page.cells < MAX_CELLS and not r.too_deep
    found = r.library.queries().inline(r.path, code) if is_due else _NO_ROOM
    if not _fits(r, found, _VALUE_CELLS):
        found = _NO_ROOM
    if isinstance(found, Unanswered):
        return r.slot(missing_value(_excuse(r, "value", found)))
    return r.slot(_line(r, found.text))


def _fits(r: Rendering, answer: Answer | InlineAnswer, least: int) -> bool:
    """Counts the answer against its page."""
    r.page.cells += max(_size(answer), least)
    if r.page.cells > MAX_CELLS:
        r.page.warnings["its queries ask for too much, so the later ones are not answered"] = None
    return r.page.cells <= MAX_CELLS


def _size(part: Answer | InlineAnswer | Cell | Task | TaskGroup) -> int:
    match part:
        case Unanswered():
            return MAX_CELLS // 2 if part.gave_up else 1
        case InlineAnswer():
            return 1
        case TableAnswer():
            return sum(_size(cell) for row in part.rows for cell in row)
        case Task():
            return 1 + sum(map(_size, part.children))
        case _:
            return 1 + sum(map(_size, part.items))


def _line(r: Rendering, text: str, path: str = "") -> str:
    r.page.budget.spend(_CELL_COST + len(text) // 20, 1)
    return r.within(path or r.path).line(text)


def _cell(r: Rendering, cell: Cell) -> str:
    return _line(r, cell.text) + (_list(r, cell.items) if cell.items else "")


def _list(r: Rendering, items: Iterable[Cell]) -> str:
    return f"<ul>{''.join([f'<li>{_cell(r, item)}</li>\n' for item in items])}</ul>"


def _table(r: Rendering, table: TableAnswer) -> str:
    head = "".join([f"<th>{_line(r, header)}</th>" for header in table.headers])
    rows = ["".join([f"<td>{_cell(r, cell)}</td>" for cell in row]) for row in table.rows]
    body = "".join([f"<tr>{row}</tr>\n" for row in rows])
    return f'<div class="table-wrap"><table><thead><tr>{head}</tr></thead>\n{body}</table></div>'


def _tasks(r: Rendering, items: Iterable[Task | TaskGroup]) -> str:
    parts = []
    for item in items:
        if isinstance(item, TaskGroup):
            parts.append(f"<li><b>{_line(r, item.title)}</b>{_tasks(r, item.items)}</li>\n")
            continue
        html = _line(r, item.text, item.path) + (_tasks(r, item.children) if item.children else "")
        parts.append(f"<li>{html}</li>\n" if item.status is None else task_item(item.status, html))
    return f"<ul>{''.join(parts)}</ul>"
