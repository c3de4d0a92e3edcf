"""The real watcher, as a process."""

import gc
import shutil
import signal
import subprocess
import sys
import threading
import time

import pytest

from tests.engine.game import BLOCK, RULES, block, npc
from vaultkit import watch
from vaultkit.disk.workspace import Workspace

PATIENCE_SECONDS = 60


class Watching:
    def __init__(self, vault):
        self.vault, self.lines = vault, []
        command = [sys.executable, "-m", "vaultkit", "watch", vault.root]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "".join(self.lines)
            time.sleep(0.02)

    def prints(self, *words):
        """Waits for a line with these words, and forgets it and those before it."""

        def found():
            return [n for n, line in enumerate(self.lines, 1) if all(w in line for w in words)]

        self.until(found)
        end = found()[0]
        printed, self.lines[:end] = "".join(self.lines[:end]), []
        return printed

    def shows(self, path, words, present=True):
        def shown():
            return "".join(BLOCK.findall(self.vault.read(path))).rpartition("<!--")[0]

        self.until(lambda: (words in shown()) == present)

    def catch_up(self):
        """What it prints up to the finding for a note that is saved now."""
        name = f"lost-{time.monotonic_ns()}.png"
        self.vault.write("Log.md", f"![[{name}]]")
        return self.prints("missing-attachment", name)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        code = self.process.wait(PATIENCE_SECONDS)
        self._reader.join()
        self.process.stdout.close()
        return code


@pytest.fixture()
def watching(compiled):
    watcher = Watching(compiled)
    try:
        watcher.prints("Watching")
        yield watcher
    finally:
        watcher.stop(signal.SIGKILL)


def test_it_follows_saves_renames_and_deletions(compiled, watching):
    compiled.edit("Ash.md", "grit: 3", "grit: 4")
    watching.shows("Ash.md", "74")
    watching.shows("Bo.md", "400")

    compiled.write(".Ash.swap", compiled.read("Ash.md").replace("grit: 4", "grit: 5"))
    (compiled.root / ".Ash.swap").replace(compiled.root / "Ash.md")
    watching.shows("Bo.md", "500")

    (compiled.root / "Bo.md").rename(compiled.root / "Cy.md")
    watching.shows("Ash.md", "[[Cy]]")
    (compiled.root / "Cy.md").unlink()
    watching.shows("Ash.md", "[[Cy]]", present=False)


def test_it_follows_folders_moved_in_and_out(compiled, watching, tmp_path):
    (tmp_path / "Folk" / "Deep").mkdir(parents=True)
    (tmp_path / "Folk" / "Deep" / "Cy.md").write_text(npc(1, "patron: Ash"))
    shutil.move(tmp_path / "Folk", compiled.root)
    watching.shows("Ash.md", "[[Cy]]")
    watching.shows("Folk/Deep/Cy.md", "71")
    compiled.edit("Folk/Deep/Cy.md", "grit: 1", "grit: 2")
    watching.shows("Folk/Deep/Cy.md", "72")
    shutil.move(compiled.root / "Folk", tmp_path)
    watching.shows("Ash.md", "[[Cy]]", present=False)


def test_it_follows_the_rules_and_the_settings(compiled, watching):
    compiled.write("Rules.md", RULES.replace("70", "80"))
    watching.shows("Ash.md", "83")
    compiled.write(".obsidian/app.json", '{"useMarkdownLinks": true}')
    watching.shows("Ash.md", "[Bo](Bo.md)")

    compiled.write("vaultkit.toml", 'system = "our"')
    watching.prints('did you mean "ours"?')
    compiled.edit("Ash.md", "grit: 3", "grit: 4")
    compiled.write("vaultkit.toml", 'system = "ours"')
    watching.prints("That is mended")
    watching.shows("Ash.md", "84")


def test_it_leaves_a_half_typed_note_and_tells_what_appeared_and_cleared(compiled, watching):
    compiled.edit("Ash.md", "grit: 3", 'grit: 4\nmotto: "Rye')
    typed = compiled.read("Ash.md")
    watching.prints("Ash.md", "bad-frontmatter")
    watching.catch_up()
    assert compiled.read("Ash.md") == typed
    compiled.edit("Ash.md", '"Rye', '"Rye"')
    watching.prints("Cleared", "bad-frontmatter")
    watching.shows("Ash.md", "74")


def test_one_save_makes_one_write_which_undo_leaves_out(compiled, watching):
    compiled.read("Bo.md")
    compiled.edit("Bo.md", "grit: 2", "grit: 4")
    assert (watching.prints("Wrote Bo.md") + watching.catch_up()).count("Wrote") == 1
    written = (compiled.root / "Bo.md").stat()
    assert "Wrote" not in watching.catch_up()
    assert (compiled.root / "Bo.md").stat().st_mtime_ns == written.st_mtime_ns
    assert "Skipped Bo.md" in compiled.run("undo").stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly(watching, how):
    assert watching.stop(how) == 0
    assert watching.lines == ["Stopped.\n"]


INTERRUPTED_IN_A_FINALIZER = """
import gc, signal
from vaultkit.cli import main
class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
gc.collect = Doomed
main()
"""


def test_a_ctrl_c_that_lands_in_a_finalizer_still_stops_it(compiled):
    command = [sys.executable, "-c", INTERRUPTED_IN_A_FINALIZER, "watch", compiled.root]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert (done.returncode, done.stderr) == (0, "Stopped.\n")


def test_reading_stirs_nothing_and_saving_does(compiled):
    with watch._observing(compiled.root) as waker:
        Workspace(compiled.root, use_cache=False).refresh()
        compiled.write(".obsidian/workspace.json", "{}")
        assert not waker.stirred.wait(0.2)
        compiled.write("Log.md", "Rain.")
        assert waker.stirred.wait(PATIENCE_SECONDS)


def test_an_observer_that_takes_no_filter_as_on_macos(compiled, monkeypatch):
    class Plain(watch.Observer):
        def schedule(self, event_handler, path, recursive=False):
            return super().schedule(event_handler, path, recursive)

    monkeypatch.setattr(watch, "Observer", Plain)
    with watch._observing(compiled.root) as waker:
        compiled.write("Log.md", "Rain.")
        assert waker.stirred.wait(PATIENCE_SECONDS)


def test_without_events_the_timer_still_wakes_it(compiled, monkeypatch):
    def out_of_watches(_):
        raise OSError("inotify watch limit reached")

    monkeypatch.setattr(watch.Observer, "start", out_of_watches)
    monkeypatch.setattr(watch, "RESCAN_SECONDS", 0.01)
    watcher = watch.Watcher(Workspace(compiled.root), bool)
    for turn, _ in zip(range(3), watch.wakings(compiled.root), strict=False):
        watcher.step()
        compiled.edit("Bo.md", f"grit: {turn + 2}", f"grit: {turn + 3}")
    assert "74" in block(compiled.read("Bo.md"))


def test_a_save_in_two_parts_loses_neither(compiled, monkeypatch):
    watcher = watch.Watcher(Workspace(compiled.root), bool)
    watcher.step()
    monkeypatch.setattr(watch, "_SETTLING_SECONDS", PATIENCE_SECONDS)
    with (compiled.root / "Ash.md").open("wb", buffering=0) as editor:
        editor.write(npc(4).encode())
        rest = iter([b"The second half.\n"])
        monkeypatch.setattr(time, "sleep", lambda _: editor.write(next(rest, b"")))
        watcher.step()
        editor.write(next(rest, b""))
    assert "A miller.\nThe second half.\n" in compiled.read("Ash.md")
    assert "74" in block(compiled.read("Ash.md"))


def test_saves_leave_no_objects_behind(sample):
    watcher = watch.Watcher(Workspace(sample.root), bool)
    text = sample.read("People/Lucan Pomfret.md")

    def objects_after(saves):
        for number in saves:
            sample.write("People/Lucan Pomfret.md", f"{text}\n[[Unwritten {number}]]\n")
            watcher.step()
        gc.collect()
        return sum(isinstance(each, dict | set) for each in gc.get_objects())

    warm = objects_after(range(3))
    assert objects_after(range(3, 13)) - warm < 10
