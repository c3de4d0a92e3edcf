"""The rows of a TASK query, and the lists that it shows."""

from dataclasses import dataclass

from vaultkit.formula.errors import TooMuchWorkError
from vaultkit.formula.values import Record, Value
from vaultkit.query.answers import Task, TaskGroup
from vaultkit.query.display import as_markdown
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.limits import MAX_ROWS
from vaultkit.query.list_items import ITEM_PARTS, ListItem
from vaultkit.query.pages import Page
from vaultkit.query.records import Fields, Flattened, Group
from vaultkit.syntax.body import BLOCK_ID


@dataclass(frozen=True, eq=False)
class TaskRow(Fields):
    """A task, with its note's fields behind its own."""

    item: ListItem
    task_fields: frozenset[str]
    """The names that any of the query's tasks has, which are plainly not hidden."""

    def member(self, name: str) -> Value:
        if name in ITEM_PARTS or self.item.key_for(name):
            return self.item.member(name)
        page = self.item.page
        return None if name in self.task_fields and name not in page.fields else page.member(name)


def task_rows(pages: list[Page], names: set[str]) -> list[TaskRow]:
    items = [item for page in pages for item in page.file.member("tasks")]
    found = frozenset(name for name in names if any(item.key_for(name) for item in items))
    return [TaskRow(item, found) for item in items]


class TaskLists:
    def __init__(self) -> None:
        self._room = MAX_ROWS

    def of(self, rows: list[Value]) -> tuple[Task | TaskGroup, ...]:
        """A task brings all that is below it, and so is not listed a second time there."""
        if rows and all(isinstance(row, Group) for row in rows):
            return tuple(TaskGroup(as_markdown(row.key), self.of(row.rows)) for row in rows)
        items = dict.fromkeys(map(_item_of, rows))
        return tuple(self._task(item) for item in items if not _is_below(item, items))

    def _task(self, item: ListItem) -> Task:
        self._room -= 1
        if self._room < 0:
            raise TooMuchWorkError(f"it has more than {MAX_ROWS:,} tasks; narrow it with FROM")
        text = BLOCK_ID.sub("", item.text).rstrip()
        return Task(text, item.status, item.page.path, tuple(map(self._task, item.children)))


def _item_of(row: Record) -> ListItem:
    while isinstance(row, Flattened):
        row = row.row
    if not isinstance(row, TaskRow):
        raise UnsupportedError("a TASK query cannot FLATTEN what it has grouped")
    return row.item


def _is_below(item: ListItem, items: dict[ListItem, None]) -> bool:
    return item.parent is not None and (item.parent in items or _is_below(item.parent, items))
