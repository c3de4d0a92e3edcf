import pytest

from tests.syntax.reading import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> ```Dataview\n> LIST\n> ```", [("dataview", "LIST\n", 1)]),
        ("````ad-note\n\n```dataviewjs\nx\n```\n````", [("dataviewjs", "x\n", 3)]),
        ("`= this.hp` and `INPUT[toggle:a]`", [("", "= this.hp", 1), ("", "INPUT[toggle:a]", 1)]),
        ("%% DATAVIEW_PUBLISHER: start\n```dataview\nLIST\n```\n%%", [("dataview", "LIST\n", 2)]),
        ("`a = b` %% `= x` %%\n\n```js\nx\n```\n\n%%\n```dataview\nLIST\n```\n%%", []),
    ],
)
def test_scripts(text, expected):
    assert [(s.language, s.text, s.span.line) for s in read(text).scripts] == expected
