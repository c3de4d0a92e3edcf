import compileall
import os
import platform
import shutil
import tempfile
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path
from statistics import median

import click

import vaultkit
from tests.benchmarks.bench import Bench
from tests.benchmarks.jobs import JOBS, USUAL
from tests.benchmarks.processes import Cost, FailedError, run
from tests.benchmarks.tables import costs_table, targets_table


def _once(job, bench, weigh):
    if not shutil.which(job.command[0]):
        raise FailedError(f"{job.command[0]} is not on PATH")
    for step in job.before:
        step(bench)
    cost = job.measure(job.command, bench) if job.measure else run(job.command, bench.root, weigh)
    for step in job.after:
        step(bench)
    return cost


def _runs_once(job):
    return job.measure or job.only_weighed


def _measure(names, bench, rounds):
    """Jobs take turns, so that a busy spell slows all alike. Round 0 warms up and weighs."""
    samples = {name: [] for name in names}
    for turn in range(rounds + 1):
        for name in [name for name in samples if not (turn and _runs_once(JOBS[name]))]:
            click.echo(f"{name}, round {turn} of {rounds}", err=True)
            try:
                samples[name].append(_once(JOBS[name], bench, weigh=not turn))
            except FailedError as failure:
                click.echo(f"Skipped `{name}`: {failure}\n")
                del samples[name]
    return {name: _summary(*costs) for name, costs in samples.items()}


def _summary(weighed, *timed):
    if not timed:
        return weighed
    return Cost(median(c.wall for c in timed), median(c.cpu for c in timed), weighed.megabytes)


@click.command()
@click.argument("patterns", metavar="[JOB]...", nargs=-1)
@click.option("--rounds", default=3, show_default=True, help="Timed runs of each job.")
@click.option("--list", "only_list", is_flag=True, help="Name the jobs, and run none.")
def main(patterns, rounds, only_list):
    """Time vaultkit and its peers, and print Markdown tables.

    JOB is a name or a pattern, such as 'hub/check-*', or '*' for all. With none, the jobs on
    hub and on the two campaigns are run.
    """
    patterns = patterns or (("*",) if only_list else USUAL)
    names = [name for name in JOBS if any(fnmatch(name, pattern) for pattern in patterns)]
    if not names:
        raise click.UsageError("no job has such a name; --list shows them")
    if only_list:
        click.echo("\n".join(names))
        return
    # An install does this, but in a checkout Python may have been told not to.
    compileall.compile_dir(Path(vaultkit.__file__).parent, quiet=1)
    costs = {}
    for vault, its_names in groupby(names, lambda name: name.partition("/")[0]):
        with tempfile.TemporaryDirectory(prefix="vaultkit-bench-") as home:
            os.environ.update(XDG_CACHE_HOME=f"{home}/cache", XDG_STATE_HOME=f"{home}/state")
            try:
                costs |= _measure(list(its_names), Bench(vault, Path(home)), rounds)
            except FailedError as failure:
                click.echo(f"Skipped `{vault}`: {failure}\n")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    click.echo(f"{machine}, Python {platform.python_version()}; medians of {rounds}.\n")
    click.echo(f"{targets_table(costs)}\n\n{costs_table(costs)}")


main()
