"""What is timed, and the targets. A job's name is `vault/what`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.bench import Bench
from tests.benchmarks.loops import idle_minute, new_page, reaction
from tests.benchmarks.processes import run, vaultkit
from tests.benchmarks.shapes import person


class Job(NamedTuple):
    command: list[str]
    before: tuple[Callable, ...] = (Bench.settle,)
    """Done to the bench before each run, and not timed."""
    measure: Callable | None = None
    """For a command that keeps running. It is started once."""
    after: tuple[Callable, ...] = ()
    only_weighed: bool = False
    """It is run once, for its memory."""


class Target(NamedTuple):
    job: str
    at_most: float
    of: str
    """Another job's wall time, or `s`, or `MB`."""


def _script(name, *arguments):
    return [sys.executable, str(Path(__file__).with_name(name)), *arguments]


def _first(*command):
    return lambda bench: run(command, bench.root)


def _undone(*arguments):
    return Job(vaultkit(*arguments), after=(_first(*vaultkit("undo")),))


_RUMDL = ["rumdl", "check", "--cache-dir", "../rumdl-cache", "."]
_WHOLE_SITE = "--publish", ".", "--out", "../site"
_PAIR = person(0), person(2)
_EVERYDAY = {
    "check-cold": Job(vaultkit("check", "--no-cache")),
    "check-unchanged": Job(vaultkit("check")),
    "check-one-changed": Job(vaultkit("check"), (Bench.settle, Bench.add_a_link)),
}
_PEERS = {
    "stock-parse": Job(_script("stock.py", "parse"), ()),
    "rumdl-cold": Job([*_RUMDL, "--no-cache"], ()),
}
_CAMPAIGN = {
    "compile-first": Job(vaultkit("compile", "--no-cache"), (Bench.restore,)),
    **_EVERYDAY,
    "watch": Job(vaultkit("watch"), measure=reaction(Bench.change_a_trait)),
}
_BY_VAULT = {
    "hub": {
        **_PEERS,
        "stock-render": Job(_script("stock.py", "render"), ()),
        "rumdl-cached": Job(_RUMDL, (_first(*_RUMDL),)),
        "markdownlint": Job(["markdownlint-cli2", "**/*.md"], ()),
        **_EVERYDAY,
        "watch": Job(vaultkit("watch"), measure=reaction(Bench.add_a_link)),
        "init": Job(vaultkit("init"), (Bench.restore,), after=(Bench.restore,)),
        "fix": _undone("fix", "--unsafe"),
        "rename": _undone("rename", "Zettelkasten", "Slip Box"),
        "unlinked": Job(vaultkit("unlinked")),
        "check-hook": Job(vaultkit("check", "--hook"), (Bench.commit, Bench.forget)),
        "compile-hook": Job(vaultkit("compile", "--hook"), (Bench.commit, Bench.forget)),
        "site-cold": Job(vaultkit("site", *_WHOLE_SITE, "--no-cache"), (Bench.remove_site,)),
        "serve": Job(vaultkit("serve", "--publish", ".", "--port", "0"), measure=new_page),
        "watch-idle-minute": Job(vaultkit("watch"), measure=idle_minute),
    },
    "500-sheets": _CAMPAIGN,
    "5000-sheets": {
        **_CAMPAIGN,
        "sheet": Job(vaultkit("sheet", person(0))),
        "odds": Job(vaultkit("odds", "influence", *_PAIR)),
        "do": Job(vaultkit("do", "erode", person(0), "principle=Mercy for All")),
        "plan": Job(vaultkit("plan", *_PAIR, "erode=The Harbour Is Mine")),
    },
    "sample": {
        **_EVERYDAY,
        "help": Job(vaultkit("--help"), ()),
        "1000-saves": Job(_script("saves.py", "1000"), only_weighed=True),
        "10000-saves": Job(_script("saves.py", "10000"), only_weighed=True),
    },
    **dict.fromkeys(("help", "kairos", "avasar", "starforged"), _EVERYDAY),
    "one-patron": _CAMPAIGN,
    "5000-notes": _EVERYDAY,
    "50000-notes": {**_EVERYDAY, "rumdl-cold": _PEERS["rumdl-cold"]},
    **dict.fromkeys(("500kB-note", "5MB-note", "all-link-to-one"), _EVERYDAY),
    **dict.fromkeys(("500-namesakes", "5000-namesakes"), _EVERYDAY),
}
JOBS = {f"{vault}/{what}": job for vault, jobs in _BY_VAULT.items() for what, job in jobs.items()}
USUAL = ("hub/*", "500-sheets/*", "5000-sheets/*")

_ABOUT_TENFOLD = 12
TARGETS = (
    Target("hub/check-cold", 0.5, "hub/stock-parse"),
    Target("hub/check-unchanged", 0.05, "hub/stock-parse"),
    Target("hub/check-cold", 400, "MB"),
    Target("hub/check-unchanged", 0.5, "hub/rumdl-cached"),
    Target("hub/check-one-changed", 1, "hub/rumdl-cached"),
    Target("hub/check-cold", 1.25, "hub/rumdl-cold"),
    Target("hub/check-cold", 0.1, "hub/markdownlint"),
    Target("hub/watch", 0.3, "hub/rumdl-cached"),
    *(
        Target(f"hub/{job}", 2, "hub/check-cold")
        for job in ("init", "fix", "rename", "unlinked", "check-hook", "compile-hook")
    ),
    Target("hub/site-cold", 0.8, "hub/stock-render"),
    Target("hub/site-cold", 800, "MB"),
    Target("hub/serve", 0.75, "hub/rumdl-cached"),
    Target("5000-sheets/watch", 1, "s"),
    Target("5000-sheets/check-cold", _ABOUT_TENFOLD, "500-sheets/check-cold"),
    Target("5000-sheets/compile-first", _ABOUT_TENFOLD, "500-sheets/compile-first"),
    *(
        Target(f"5000-sheets/{j}", 2, "5000-sheets/check-unchanged")
        for j in ("sheet", "odds", "do")
    ),
    Target("5000-sheets/plan", 5, "5000-sheets/check-unchanged"),
    Target("50000-notes/check-cold", _ABOUT_TENFOLD, "5000-notes/check-cold"),
    Target("50000-notes/check-cold", 1.25, "50000-notes/rumdl-cold"),
    Target("5MB-note/check-cold", _ABOUT_TENFOLD, "500kB-note/check-cold"),
    Target("5000-namesakes/check-cold", _ABOUT_TENFOLD, "500-namesakes/check-cold"),
)
