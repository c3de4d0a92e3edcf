import io
from itertools import count

import pytest

from vaultkit.cli import output


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_for_terminals_and_wipes_itself(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr(output.time, "monotonic", count().__next__)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("PRE_COMMIT", raising=False)
    with output.progress_line() as progress:
        if progress:
            progress("Reading", 5, 2000)
    line = "Reading 5 of 2,000 notes"
    assert stream.getvalue() == (f"\r{line}\r{' ' * len(line)}\r" if is_terminal else "")
