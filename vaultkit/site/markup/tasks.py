"""A list item with a box. The stylesheet draws the box, which a reader cannot tick."""

from markdown_it.common.utils import escapeHtml


def task_item(status: str, html: str) -> str:
    box = f'<span class="task-box" role="img" aria-label="{"To do" if status == " " else "Done"}">'
    return f'<li class="task-list-item" data-task="{escapeHtml(status)}">{box}</span>{html}</li>\n'
